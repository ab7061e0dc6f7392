package org.stipple.gs.training;

import java.util.List;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatMerge;
import org.stipple.scene.Camera;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.StillRenderer;

/**
 * {@code stipple render --renderer cpu}: the trainer's own rasteriser. All layers are sorted
 * together.
 */
public final class CpuRenderer implements StillRenderer {
  @Override
  public String name() {
    return "cpu";
  }

  @Override
  public boolean draws(Layer layer) {
    return layer instanceof SplatLayer;
  }

  @Override
  public Picture render(List<Layer> layers, Camera camera) {
    try (SplatDrawer drawer =
        new SplatDrawer(SplatMerge.of(layers.stream().map(SplatLayer.class::cast).toList()))) {
      return SplatDrawer.picture(drawer.draw(camera, false));
    }
  }
}
