package org.stipple.viewport;

import com.jme3.asset.AssetManager;
import com.jme3.scene.Mesh;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.joml.Vector3d;
import org.stipple.scene.Bounds;
import org.stipple.scene.Camera;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;

/** Draws each camera as a small pyramid, with a peak on the top of its picture. */
public final class FrustumRenderer implements LayerRenderer {
  private static final int COLOUR = 0xffffb454;

  /**
   * The corners of the picture and the peak, as shares of its width and height; then the lines
   * between them.
   */
  private static final double[][] CORNERS = {
    {0, 0}, {1, 0}, {1, 1}, {0, 1}, {0.35, 0}, {0.5, -0.18}, {0.65, 0}
  };

  private static final int EYE = -1;
  private static final int[] LINES = {
    EYE, 0, EYE, 1, EYE, 2, EYE, 3, 0, 1, 1, 2, 2, 3, 3, 0, 4, 5, 5, 6
  };

  @Override
  public boolean draws(Item item) {
    return item.layer() instanceof CameraLayer && item.layer().count() > 0;
  }

  @Override
  public Drawing create(Layer cameras, AssetManager assets) {
    CameraLayer layer = (CameraLayer) cameras;
    Bounds bounds = layer.bounds().orElseThrow();
    double depth =
        bounds.diagonal() > 0
            ? bounds.diagonal() / Math.max(24, 4 * Math.sqrt(layer.count()))
            : 0.1;
    FloatBuffer positions = BufferUtils.createFloatBuffer(3 * LINES.length * layer.count());
    ByteBuffer colours = BufferUtils.createByteBuffer(4 * LINES.length * layer.count());
    for (Camera camera : layer.cameras()) {
      for (int corner : LINES) {
        Vector3d point =
            corner == EYE
                ? new Vector3d()
                : new Vector3d(
                    (CORNERS[corner][0] * camera.width() - camera.cx()) / camera.fx(),
                    (CORNERS[corner][1] * camera.height() - camera.cy()) / camera.fy(),
                    1);
        camera
            .pose()
            .rotation()
            .transformInverse(point.mul(depth))
            .add(camera.pose().centre())
            .sub(bounds.centre());
        positions.put((float) point.x).put((float) point.y).put((float) point.z);
        Tint.put(colours, positions.position() / 3 - 1, COLOUR);
      }
    }
    return GeometryDrawing.of(Mesh.Mode.Lines, positions, colours, bounds.centre(), assets);
  }
}
