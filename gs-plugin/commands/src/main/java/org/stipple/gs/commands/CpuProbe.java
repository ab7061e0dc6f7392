package org.stipple.gs.commands;

import org.stipple.gs.training.Backends;

/** The CPU back end's threads and vector width. */
public final class CpuProbe extends BackendProbe {
  public CpuProbe() {
    super(Backends.CPU);
  }
}
