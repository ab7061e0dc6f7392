package org.stipple.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code stipple completion}. */
@Command(
    name = "completion",
    description = "Print completion for Bash and Zsh. Use it as: eval \"$(stipple completion)\"")
@SuppressWarnings("NullAway.Init") // picocli sets the field.
public final class CompletionCommand implements Subcommand {
  @Spec CommandSpec spec;

  @Override
  public void run(Terminal terminal) {
    AutoComplete.bash("stipple", spec.root().commandLine())
        .lines()
        .forEach(line -> terminal.print("%s", line));
  }
}
