package org.stipple.gs.training;

import java.util.function.Supplier;
import org.stipple.gs.splats.SplatLayer;

/** What a fit tells whoever started it, on the fit's own thread. */
public sealed interface TrainingEvent {
  /** The points and photos are ready. The size is that of the largest photo as it is trained on. */
  record Started(int splats, int views, int width, int height) implements TrainingEvent {}

  /**
   * A few more steps are done. {@code preview} copies the splats, and may be called only during the
   * event.
   */
  record Stepped(int step, double loss, int splats, Supplier<SplatLayer> preview)
      implements TrainingEvent {}
}
