package org.stipple.gs.training;

import java.util.Optional;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.SplatMerge;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;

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
  public boolean isComplete() {
    return false;
  }

  @Override
  public Studio open(Setup setup) {
    SplatDrawer drawer =
        new SplatDrawer(
            SplatMerge.of(
                setup.layers().stream()
                    .map(
                        placed ->
                            placed
                                .item()
                                .points()
                                .only(placed.item().hidden().complement(placed.layer().count()))
                                .mapped(placed.toWorld()))
                    .map(SplatLayer.class::cast)
                    .toList()));
    return new Studio() {
      @Override
      public Still take(Eye eye, boolean withDepth, Progress progress) {
        return new Still(SplatDrawer.picture(drawer.draw(eye.camera(), false)), Optional.empty());
      }

      @Override
      public void close() {
        drawer.close();
      }
    };
  }
}
