package org.stipple.gs.commands;

import java.util.Map;
import org.stipple.gs.training.Backends;
import org.stipple.kernels.api.Backend;
import org.stipple.scene.Probe;
import org.stipple.scene.StippleException;

/** The CPU back end's threads and vector width. */
public final class CpuProbe implements Probe {
  @Override
  public String name() {
    return "cpu";
  }

  @Override
  public Result run() {
    try {
      Backend backend = Backends.named("cpu");
      return new Result(true, backend.description(), backend.facts());
    } catch (StippleException e) {
      return new Result(false, String.valueOf(e.getMessage()), Map.of());
    }
  }
}
