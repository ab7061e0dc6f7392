package org.stipple.kernels.cpu;

import java.util.List;
import java.util.Map;
import org.stipple.kernels.api.Backend;
import org.stipple.kernels.api.Device;

/** The back end that every machine has. */
public final class CpuBackend implements Backend {
  static final String NAME = "cpu";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Device> devices() {
    return List.of(new CpuDevice());
  }

  @Override
  public Map<String, Object> facts() {
    return new CpuDevice().facts();
  }
}
