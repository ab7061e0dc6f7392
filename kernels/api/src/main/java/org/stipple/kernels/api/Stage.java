package org.stipple.kernels.api;

/** The parts of a step, in order. The CPU sorts by depth as it blends, and CUDA as it bins. */
public enum Stage {
  PROJECT("project and shade"),
  BIN("bin into tiles"),
  BLEND("blend"),
  LOSS("L1 and SSIM, both ways"),
  BLEND_BACKWARD("blend, backward"),
  UPDATE("project backward, Adam, filter");

  private final String label;

  Stage(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
