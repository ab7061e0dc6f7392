package org.stipple.gs.training;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.stipple.formats.Reducer;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.SharedHarmonics;
import org.stipple.scene.Camera;
import org.stipple.scene.Layer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;

/** Applies a {@link Reduction}, and measures a loss, on the CPU so that results repeat. */
public final class SplatReducer implements Reducer {
  @Override
  public boolean reduces(Class<? extends Layer> kind) {
    return kind == SplatLayer.class;
  }

  @Override
  public Record settings() {
    return Reduction.NONE;
  }

  @Override
  public SplatLayer reduce(Layer layer, Record settings, List<Camera> cameras, Progress progress) {
    SplatLayer original = (SplatLayer) layer;
    Reduction how = ((Reduction) settings).spelledOut(!cameras.isEmpty());
    SplatLayer splats = original.upToDegree(how.shDegree());
    boolean shares = how.palette() > 0 && splats.shDegree() > 0;
    if (splats.count() == 0 || (how.prune() == 0 && how.refit() == 0 && !shares)) {
      return splats;
    }
    Viewpoints viewpoints = new Viewpoints(original, cameras);
    double measured = how.refit() > 0 ? 0.2 : 0.8;
    double shared = how.refit() > 0 ? 0.25 : 1;
    if (how.prune() > 0 || shares) {
      Contribution contribution =
          new Contribution(original, viewpoints, progress.part(0, measured));
      Rows kept = contribution.without(how.prune());
      splats = (SplatLayer) splats.only(kept);
      if (shares) {
        splats =
            SharedHarmonics.fit(
                    splats,
                    contribution.colourWeights(kept),
                    how.palette(),
                    progress.part(measured, shared))
                .applyTo(splats);
      }
    }
    return how.refit() == 0
        ? splats
        : new Refit(original, viewpoints)
            .run(splats, how.refit(), !shares, progress.part(shared, 1));
  }

  @Override
  public Loss loss(Layer original, Layer written, List<Camera> cameras, Progress progress) {
    Viewpoints viewpoints = new Viewpoints((SplatLayer) original, cameras);
    List<Camera> judges = viewpoints.judges();
    DoubleSummaryStatistics scores = new DoubleSummaryStatistics();
    try (SplatDrawer before = new SplatDrawer((SplatLayer) original);
        SplatDrawer after = new SplatDrawer((SplatLayer) written)) {
      for (Camera camera : judges) {
        progress.advance("Measuring the loss", (double) scores.getCount() / judges.size());
        scores.accept(
            Metrics.psnr(
                Plane.colours(after.draw(camera, false)),
                Plane.colours(before.draw(camera, false))));
      }
    }
    return new Loss(scores.getAverage(), scores.getMin(), viewpoints.describeJudges());
  }
}
