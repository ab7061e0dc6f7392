package org.stipple.scene;

import java.util.Map;

/**
 * A check of something that Stipple uses on this machine, for {@code stipple doctor}; found through
 * {@link Services}.
 */
public interface Probe {
  /** The key of the result in the JSON report. */
  String name();

  /** Never throws: a part that does not work is a result. */
  Result run();

  /** What was found: a line for people, and named facts for programs. */
  record Result(boolean works, String summary, Map<String, Object> facts) {}
}
