package org.stipple.gs.commands;

import org.stipple.gs.training.Backends;
import org.stipple.kernels.api.Backend;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option that chooses where to train. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class BackendOption {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto, cpu or cuda. Default: auto.")
  String name = Backends.AUTO;

  Backend backend() {
    if (!name.equals(Backends.AUTO) && !Backends.NAMES.contains(name)) {
      throw new ParameterException(
          spec.commandLine(), "--backend must be auto, cpu or cuda, not " + name);
    }
    return Backends.named(name);
  }
}
