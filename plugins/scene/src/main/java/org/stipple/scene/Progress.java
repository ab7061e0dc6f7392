package org.stipple.scene;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * Long work's way to say how far it is, and to learn that it should stop. Any thread may call it.
 */
public interface Progress {
  Progress NONE = (_, _) -> {};

  /** Says what is being done, and how much of the whole job is finished, in 0..1. */
  void report(String activity, double fraction);

  default boolean isCancelled() {
    return false;
  }

  /** Reports, and throws {@link CancellationException} if the user has asked to stop. */
  default void advance(String activity, double fraction) {
    if (isCancelled()) {
      throw new CancellationException(activity);
    }
    report(activity, fraction);
  }

  /** A handle for one part of the job, whose 0..1 is {@code from..to} of this one. */
  default Progress part(double from, double to) {
    Progress whole = this;
    return new Progress() {
      @Override
      public void report(String activity, double fraction) {
        whole.report(activity, from + fraction * (to - from));
      }

      @Override
      public boolean isCancelled() {
        return whole.isCancelled();
      }
    };
  }

  /** A handle that only learns whether to stop. */
  default Progress silent() {
    return NONE.until(this::isCancelled);
  }

  /** The same handle, which also stops once a test holds. */
  default Progress until(BooleanSupplier stop) {
    Progress whole = this;
    return new Progress() {
      @Override
      public void report(String activity, double fraction) {
        whole.report(activity, fraction);
      }

      @Override
      public boolean isCancelled() {
        return whole.isCancelled() || stop.getAsBoolean();
      }
    };
  }
}
