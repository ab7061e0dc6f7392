package org.stipple.kernels.api;

import java.util.List;
import java.util.Map;

/** A kind of device that trains and renders splats. Back ends are services. */
public interface Backend {
  /** The name by which users choose it. */
  String name();

  /**
   * This machine's devices, fastest first. If there is none, a {@link DeviceException} says why.
   */
  List<Device> devices();

  /** Named numbers and words for programs, whether or not there is a device. */
  Map<String, Object> facts();
}
