package org.stipple.gs.training;

import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.kernels.api.Device;

/** What a fit tells whoever started it, on the fit's own thread. */
public sealed interface TrainingEvent {
  /**
   * The points and photos are on a device. The size is that of the largest photo as it is trained
   * on.
   */
  record Started(Device device, int splats, int views, int width, int height)
      implements TrainingEvent {}

  /**
   * A few more steps are done. {@code preview} and {@code state} may be called only during the
   * event. Photos that are held out are scored now and then.
   */
  record Stepped(
      int step,
      double loss,
      int splats,
      OptionalDouble heldOutPsnr,
      Supplier<Preview> preview,
      Supplier<Supplier<Paused>> state)
      implements TrainingEvent {}

  /** The splats at some step. Any thread may ask for them, at any time. */
  interface Preview {
    /** In the capture's own frame and units. */
    SplatLayer splats();
  }
}
