package org.stipple.gs.training;

import org.stipple.kernels.api.DeviceException;
import org.stipple.scene.StippleException;

/** A fit's device ran out of memory or was lost. The last good state is still on the host. */
public final class DeviceFailure extends StippleException {
  private final transient Course course;

  DeviceFailure(String message, DeviceException cause, Course course) {
    super(message, cause);
    this.course = course;
  }

  /** How many steps the last good state has had. */
  public int goodSteps() {
    return course.goodSteps();
  }

  /** The fit as it was in that state. */
  public Fit goodFit() {
    return course.goodFit();
  }

  /** Goes on from that state on the CPU, with the same progress and listener. */
  public Fit goOn() {
    return course.goOn(this);
  }
}
