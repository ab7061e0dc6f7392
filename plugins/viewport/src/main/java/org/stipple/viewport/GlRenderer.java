package org.stipple.viewport;

import java.util.List;
import org.joml.Matrix4d;
import org.stipple.scene.Camera;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Services;
import org.stipple.scene.StillRenderer;

/** {@code stipple render --renderer gl}: the viewport's own path, with no window. */
public final class GlRenderer implements StillRenderer {
  @Override
  public String name() {
    return "gl";
  }

  @Override
  public boolean draws(Layer layer) {
    return Services.all(LayerRenderer.class).stream().anyMatch(renderer -> renderer.draws(layer));
  }

  @Override
  public Picture render(List<Layer> layers, Camera camera) {
    double near =
        layers.stream()
            .mapToDouble(
                layer ->
                    layer instanceof PointLayer points
                        ? points.nearPlane(camera.pose().centre())
                        : 0.01)
            .min()
            .orElse(0.01);
    try (Engine engine = new Engine()) {
      return engine.draw(
          layers.stream().map(layer -> new Placed(layer, new Matrix4d(), null)).toList(),
          camera,
          new Engine.Look(near, 0, 3));
    }
  }
}
