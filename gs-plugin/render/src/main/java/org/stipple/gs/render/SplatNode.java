package org.stipple.gs.render;

import com.jme3.asset.AssetManager;
import com.jme3.bounding.BoundingBox;
import com.jme3.material.Material;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Texture2D;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Bounds;
import org.stipple.scene.Parallel;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.viewport.Tint;

/**
 * Gaussian splats in a scene graph, with positions relative to their layer's origin. Opaque things
 * hide them. They blend as sRGB values, so the target should have float channels and no gamma
 * correction.
 */
public final class SplatNode extends Geometry {
  /** Alpha counts out to this many standard deviations at most. */
  private static final double REACH = 3.33;

  private final FarToNear sorter;
  private final Texture2D order;
  private final List<Texture2D> textures = new ArrayList<>();
  private final int count;
  private @Nullable Texture2D marks;
  private final Vector3f sortedAlong = new Vector3f();

  /**
   * One row of quads, drawn once for each row of the textures. An instance for each splat is far
   * slower.
   */
  private static final class Quads extends Mesh {
    private final int instances;

    Quads(int instances) {
      this.instances = instances;
      FloatBuffer corners = BufferUtils.createFloatBuffer(12 * SplatTextures.ROW);
      ShortBuffer triangles = BufferUtils.createShortBuffer(6 * SplatTextures.ROW);
      for (int quad = 0; quad < SplatTextures.ROW; quad++) {
        corners.put(new float[] {-1, -1, quad, 1, -1, quad, 1, 1, quad, -1, 1, quad});
        for (int corner : new int[] {0, 1, 2, 0, 2, 3}) {
          triangles.put((short) (4 * quad + corner));
        }
      }
      setBuffer(VertexBuffer.Type.Position, 3, corners.flip());
      setBuffer(VertexBuffer.Type.Index, 3, triangles.flip());
    }

    @Override
    public int getInstanceCount() {
      return instances;
    }

    /** The bound is the splats', not the quads'. */
    @Override
    public void updateBound() {}
  }

  public SplatNode(SplatLayer splats, AssetManager assets) {
    super("splats", new Quads(SplatTextures.rows(splats.count())));
    if (splats.count() > SplatTextures.MAX_SPLATS) {
      throw new StippleException(
          String.format(
              Locale.ROOT,
              "OpenGL draws at most %,d splats at once, and there are %,d.",
              SplatTextures.MAX_SPLATS,
              splats.count()));
    }
    float[][] positions = splats.positions();
    count = splats.count();
    sorter = new FarToNear(positions);
    order = SplatTextures.order(splats.count());
    setMaterial(new Material(assets, "org/stipple/gs/render/Splat.j3md"));
    material.setInt("Count", splats.count());
    material.setInt("Degree", splats.shDegree());
    bind("Order", order);
    bind("Shapes", SplatTextures.shapes(splats, positions));
    if (splats.shDegree() > 0) {
      bind("Harmonics", SplatTextures.harmonics(splats));
    }
    setQueueBucket(RenderQueue.Bucket.Transparent);
    splats.bounds().ifPresent(bounds -> setModelBound(box(splats, bounds)));
  }

  /** Draws each splat as the outline of its ellipse. */
  public void setRings(boolean rings) {
    material.setBoolean("Rings", rings);
  }

  /** Tints or hides some splats in a row, by the values that {@link Tint#of} gives. */
  public void mark(int first, int splats, IntUnaryOperator tints) {
    if (marks == null) {
      marks = SplatTextures.marks(count);
      bind("Marks", marks);
    }
    ByteBuffer data = marks.getImage().getData(0).clear();
    Parallel.forBlocks(
        splats,
        "",
        Progress.NONE,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            Tint.put(data, first + row, tints.applyAsInt(row));
          }
        });
    marks.getImage().setUpdateNeeded();
  }

  /**
   * Sorts again if the view's direction has changed. Moving the eye alone leaves the order as it
   * is.
   */
  @Override
  public void runControlRender(RenderManager manager, ViewPort port) {
    super.runControlRender(manager, port);
    Matrix4f toView = port.getCamera().getViewMatrix().mult(getWorldMatrix());
    Vector3f along = new Vector3f(-toView.m20, -toView.m21, -toView.m22);
    if (!along.equals(sortedAlong)) {
      sortedAlong.set(along);
      sorter.sort(along.x, along.y, along.z, order.getImage().getData(0).clear().asFloatBuffer());
      order.getImage().setUpdateNeeded();
    }
  }

  /**
   * Frees its buffers now, and its GPU memory after the next frame. It must not be drawn
   * afterwards.
   */
  public void free() {
    for (Texture2D texture : textures) {
      texture.getImage().dispose();
      BufferUtils.destroyDirectBuffer(texture.getImage().getData(0));
    }
    for (VertexBuffer buffer : mesh.getBufferList()) {
      buffer.dispose();
      BufferUtils.destroyDirectBuffer(buffer.getData());
    }
  }

  private void bind(String name, Texture2D texture) {
    textures.add(texture);
    material.setTexture(name, texture);
  }

  private static BoundingBox box(SplatLayer splats, Bounds centres) {
    double largest =
        SplatLayer.SCALE.stream()
            .map(splats.table()::column)
            .flatMapToDouble(column -> IntStream.range(0, column.size()).mapToDouble(column::get))
            .max()
            .orElseThrow();
    double margin = REACH * Math.exp(largest);
    Vector3d middle = centres.centre().sub(splats.origin());
    Vector3d half = centres.max().sub(centres.centre(), new Vector3d()).add(margin, margin, margin);
    return new BoundingBox(
        new Vector3f((float) middle.x, (float) middle.y, (float) middle.z),
        (float) half.x,
        (float) half.y,
        (float) half.z);
  }
}
