package org.stipple.kernels.api;

import java.util.List;

/** A processor that trains and renders splats. */
public interface Device {
  /** The {@link Backend#name} of its back end. */
  String backend();

  /** The hardware, in a few words. */
  String description();

  /**
   * Looks quickly for a reason why it cannot work, and throws that as a {@link DeviceException}.
   */
  default void check() {}

  /** Whether it can run out of memory, or be lost, while the program lives on. */
  default boolean canFail() {
    return false;
  }

  /**
   * Makes room for splats, with every plane and pose zero.
   *
   * @param targets the views to train on; none for a session that only renders
   */
  Session open(Layout layout, int count, List<Target> targets);
}
