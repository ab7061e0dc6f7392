package org.stipple.gs.commands;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.gs.training.Backends;
import org.stipple.kernels.api.Device;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that choose where to train. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class BackendOption {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description =
          "auto, cpu or cuda. auto takes a GPU if one works, and the CPU if it fails. Default: auto.")
  String name = Backends.AUTO;

  @Option(
      names = "--device",
      paramLabel = "N",
      description = "Which GPU, by its number in 'stipple doctor'. Default: the fastest.")
  @Nullable Integer number;

  /** Whether the CPU may take over. */
  boolean isAutomatic() {
    return name.equals(Backends.AUTO);
  }

  /** The device to use comes first. */
  Backends.Survey survey() {
    if (!isAutomatic() && !Backends.NAMES.contains(name)) {
      throw new ParameterException(
          spec.commandLine(),
          "--backend must be auto, "
              + String.join(" or ", Backends.NAMES.reversed())
              + ", not "
              + name);
    }
    if (number != null && name.equals(Backends.CPU)) {
      throw new ParameterException(
          spec.commandLine(), "--device chooses a GPU, so it does not go with --backend cpu");
    }
    return number == null
        ? Backends.survey(name)
        : new Backends.Survey(List.of(Backends.numbered(Backends.CUDA, number)), List.of());
  }

  Device device() {
    return survey().best();
  }
}
