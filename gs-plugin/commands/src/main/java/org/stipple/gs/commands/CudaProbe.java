package org.stipple.gs.commands;

import org.stipple.gs.training.Backends;

/** Whether training can run on CUDA. */
public final class CudaProbe extends BackendProbe {
  public CudaProbe() {
    super(Backends.CUDA);
  }
}
