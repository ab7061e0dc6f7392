package org.stipple.cli;

import picocli.CommandLine.Model.CommandSpec;

/**
 * A subcommand: a service, annotated for picocli. It fails by throwing a {@link StippleException}.
 */
public interface Subcommand {
  void run(Terminal terminal);

  /** Adds the options that annotations cannot describe. */
  default void describe(CommandSpec spec) {}
}
