package org.stipple.gs.training;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Frame;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;

/**
 * How well splats match a capture's photos, each at its own size: the means, and every view's
 * score.
 */
public record Evaluation(
    double psnr, double ssim, int views, int splats, boolean aligned, List<Score> scores) {
  /** One view's score. */
  public record Score(String name, double psnr, double ssim) {}

  /**
   * Scores the splats, on the CPU, so that a score is the same on every machine.
   *
   * @param align whether each pose is first fitted to its photo
   * @param renders is given each view's render, as it was scored
   */
  public static Evaluation of(
      SplatLayer splats,
      Views views,
      boolean align,
      Progress progress,
      BiConsumer<View, Frame> renders) {
    views.requirePhotos();
    List<Score> scores = new ArrayList<>();
    try (SplatDrawer drawer = new SplatDrawer(splats)) {
      for (View view : views.list()) {
        progress.advance("Scoring " + view.name(), (double) scores.size() / views.count());
        Picture picture = view.photo().read();
        List<Plane> photo = Plane.colours(picture);
        Frame frame =
            align
                ? Alignment.align(drawer, view.camera(), picture)
                : drawer.draw(view.camera(), false);
        List<Plane> render = Plane.colours(frame, picture);
        scores.add(
            new Score(view.name(), Metrics.psnr(render, photo), Metrics.ssim(render, photo)));
        renders.accept(view, frame);
      }
    }
    return new Evaluation(
        mean(scores, Score::psnr),
        mean(scores, Score::ssim),
        scores.size(),
        splats.count(),
        align,
        List.copyOf(scores));
  }

  private static double mean(List<Score> scores, ToDoubleFunction<Score> figure) {
    return scores.stream().mapToDouble(figure).average().orElseThrow();
  }
}
