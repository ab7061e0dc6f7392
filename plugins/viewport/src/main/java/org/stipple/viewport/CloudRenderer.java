package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Parallel;
import org.stipple.scene.Picture;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;

/**
 * Draws rows as points. They are dealt out to several meshes like cards, so that any few show the
 * whole.
 */
public final class CloudRenderer implements LayerRenderer {
  private static final int PART_ROWS = 1 << 16;
  private static final int FEW = 30;

  /** A prime, which cannot fall in with the lines of a scan. */
  private static final int MAX_PARTS = 67;

  private record Parts(Node spatial, Vector3dc origin, List<GeometryDrawing> parts)
      implements Drawing {
    @Override
    public void dress(Item item) {
      IntUnaryOperator own = item.points().colours();
      IntUnaryOperator tints = Tint.of(item);
      // A few selected points would be lost among the others, so they are drawn larger.
      Rows few =
          item.selected().count() <= item.layer().count() / FEW ? item.selected() : Rows.NONE;
      List<VertexBuffer> buffers =
          parts.stream()
              .map(part -> part.spatial().getMesh().getBuffer(VertexBuffer.Type.Color))
              .toList();
      ByteBuffer[] colours =
          buffers.stream().map(buffer -> (ByteBuffer) buffer.getData()).toArray(ByteBuffer[]::new);
      Parallel.forBlocks(
          item.layer().count(),
          "",
          Progress.NONE,
          (from, to) -> {
            for (int row = from; row < to; row++) {
              int tint = tints.applyAsInt(row);
              int share = tint >>> 24;
              int rgb =
                  share >= Tint.WHOLE
                      ? tint
                      : Picture.mix(own.applyAsInt(row), tint, share / (float) Tint.WHOLE);
              Tint.put(
                  colours[row % colours.length],
                  row / colours.length,
                  ((share == Tint.HIDDEN ? 0 : few.has(row) ? 0xfe : 0xff) << 24)
                      | (rgb & 0xffffff));
            }
          });
      buffers.forEach(VertexBuffer::setUpdateNeeded);
    }

    @Override
    public void showPass(int pass, int passes, boolean last) {
      for (int part = 0; part < parts.size(); part++) {
        parts.get(part).showPass(pass, passes, part % passes == pass);
      }
    }

    @Override
    public void free() {
      parts.forEach(GeometryDrawing::free);
    }
  }

  @Override
  public boolean draws(Item item) {
    return item.layer() instanceof PointLayer points
        && points.count() > 0
        && points.blobs(item.look().style()).isEmpty();
  }

  @Override
  public Drawing create(Layer layer, AssetManager assets) {
    PointLayer cloud = (PointLayer) layer;
    int count = Math.min(MAX_PARTS, Math.ceilDiv(cloud.count(), PART_ROWS) | 1);
    FloatBuffer[] positions =
        IntStream.range(0, count)
            .mapToObj(
                part ->
                    BufferUtils.createFloatBuffer(3 * Math.ceilDiv(cloud.count() - part, count)))
            .toArray(FloatBuffer[]::new);
    Column[] xyz = PointLayer.XYZ.stream().map(cloud.table()::column).toArray(Column[]::new);
    Parallel.forBlocks(
        cloud.count(),
        "",
        Progress.NONE,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            for (int axis = 0; axis < 3; axis++) {
              positions[row % count].put(row / count * 3 + axis, xyz[axis].getFloat(row));
            }
          }
        });
    Parts drawing =
        new Parts(
            new Node("cloud"),
            cloud.origin(),
            Arrays.stream(positions)
                .map(
                    part ->
                        GeometryDrawing.of(
                            Mesh.Mode.Points,
                            part,
                            BufferUtils.createByteBuffer(part.capacity() / 3 * 4),
                            cloud.origin(),
                            assets))
                .toList());
    drawing.parts().forEach(part -> drawing.spatial().attachChild(part.spatial()));
    return drawing;
  }
}
