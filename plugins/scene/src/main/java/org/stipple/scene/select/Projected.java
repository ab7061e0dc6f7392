package org.stipple.scene.select;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;

/** A block of a layer's rows on the screen. A row that is too near has a NaN for its place. */
final class Projected {
  final float[] u = new float[Parallel.BLOCK];
  final float[] v = new float[Parallel.BLOCK];
  final float[] depth = new float[Parallel.BLOCK];
  int first;
  int count;

  /** Visits every block, on several threads. */
  static void forBlocks(Placed placed, Eye eye, Consumer<Projected> visit) {
    PointLayer layer = placed.item().points();
    Matrix4d toCamera =
        eye.camera().pose().matrix().mul(placed.toWorld().matrix()).translate(layer.origin());
    List<Column> xyz = PointLayer.XYZ.stream().map(layer.table()::column).toList();
    // Soft rows behind the eye are not drawn, even without perspective.
    float near =
        (float)
            (layer.blobs(placed.item().look().style()).isPresent()
                ? Math.max(0, eye.near())
                : eye.near());
    int blocks = Math.ceilDiv(layer.count(), Parallel.BLOCK);
    int shares = 4 * Runtime.getRuntime().availableProcessors();
    IntStream.range(0, Math.min(shares, blocks))
        .parallel()
        .forEach(
            share -> {
              Projected block = new Projected();
              for (int index = share; index < blocks; index += shares) {
                block.first = index * Parallel.BLOCK;
                block.count = Math.min(Parallel.BLOCK, layer.count() - block.first);
                xyz.get(0).copyTo(block.first, block.count, block.u);
                xyz.get(1).copyTo(block.first, block.count, block.v);
                xyz.get(2).copyTo(block.first, block.count, block.depth);
                block.project(new Matrix4f(toCamera), eye, near);
                visit.accept(block);
              }
            });
  }

  private void project(Matrix4f m, Eye eye, float near) {
    float fx = (float) eye.camera().fx();
    float fy = (float) eye.camera().fy();
    float cx = (float) eye.camera().cx();
    float cy = (float) eye.camera().cy();

    float flat = eye.orthographic() ? (float) eye.focus() : 0;
    float deep = eye.orthographic() ? 0 : 1;
    for (int i = 0; i < count; i++) {
      float x = u[i];
      float y = v[i];
      float z = depth[i];
      depth[i] = m.m02() * x + m.m12() * y + m.m22() * z + m.m32();
      float inverse = depth[i] > near ? 1 / (deep * depth[i] + flat) : Float.NaN;
      u[i] = (m.m00() * x + m.m10() * y + m.m20() * z + m.m30()) * fx * inverse + cx;
      v[i] = (m.m01() * x + m.m11() * y + m.m21() * z + m.m31()) * fy * inverse + cy;
    }
  }
}
