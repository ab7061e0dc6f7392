package org.stipple.viewport;

import java.util.List;
import org.stipple.scene.Camera;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.Placed;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Services;
import org.stipple.scene.StillRenderer;
import org.stipple.scene.select.Eye;

/** {@code stipple render --renderer gl}: the viewport's own path, with no window. */
public final class GlRenderer implements StillRenderer {
  @Override
  public String name() {
    return "gl";
  }

  @Override
  public boolean draws(Layer layer) {
    return Services.all(LayerRenderer.class).stream()
        .anyMatch(renderer -> renderer.draws(Item.of("", layer)));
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
      engine.show(layers.stream().map(Placed::alone).toList());
      return engine.draw(new Eye(camera, 100 * near, false), new Engine.Look(3, false, null));
    }
  }
}
