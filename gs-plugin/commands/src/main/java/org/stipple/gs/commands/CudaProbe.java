package org.stipple.gs.commands;

import java.util.Map;
import org.stipple.gs.training.Backends;
import org.stipple.scene.Probe;
import org.stipple.scene.StippleException;

/** Whether training can run on CUDA. */
public final class CudaProbe implements Probe {
  @Override
  public String name() {
    return "cuda";
  }

  @Override
  public Result run() {
    try {
      return new Result(true, Backends.named("cuda").description(), Map.of("kernels", true));
    } catch (StippleException e) {
      return new Result(false, String.valueOf(e.getMessage()), Map.of("kernels", false));
    }
  }
}
