package org.stipple.kernels.api;

import java.util.List;
import java.util.Map;

/** A kind of device that trains and renders splats. Back ends are services. */
public interface Backend {
  /** The name by which users choose it. */
  String name();

  /** The hardware that it uses on this machine, in a few words. */
  String description();

  /** The same as named numbers and words, for programs. */
  Map<String, Object> facts();

  /**
   * Makes room for splats, with every plane and pose zero.
   *
   * @param targets the views to train on; none for a session that only renders
   */
  Session open(Layout layout, int count, List<Target> targets);
}
