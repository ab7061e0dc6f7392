package org.stipple.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.stipple.scene.Services;
import org.stipple.scene.StippleException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The root command. It exits with 0 on success, 2 for wrong usage and 1 for any other failure. */
@Command(
    name = "stipple",
    description =
        "Edits point clouds, and does what its plugins add. With no command, opens the editor.",
    synopsisSubcommandLabel = "[COMMAND]")
public final class Stipple {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--debug",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show a stack trace on failure.")
  boolean debug;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Stipple() {}

  public static void main(String[] args) {
    boolean interactive = Boolean.getBoolean("stipple.terminal");
    System.exit(
        run(
            new Terminal(
                new PrintWriter(System.out, true, System.out.charset()),
                new PrintWriter(System.err, true, System.err.charset()),
                interactive),
            args));
  }

  /** Runs one command line, and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    Stipple root = new Stipple();
    CommandLine line = new CommandLine(root);
    line.getCommandSpec()
        .version(
            "Stipple "
                + Objects.requireNonNullElse(
                    Stipple.class.getPackage().getImplementationVersion(), "(unpackaged)"));
    for (Subcommand command : commandsFor(args)) {
      CommandSpec spec = CommandSpec.forAnnotatedObject(command);
      spec.usageMessage().sortOptions(false).abbreviateSynopsis(true);
      command.describe(spec);
      line.addSubcommand(spec);
    }
    line.setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28);
    try {
      ParseResult parsed = line.parseArgs(args.length == 0 ? new String[] {"open"} : args);
      if (!CommandLine.printHelpIfRequested(parsed)) {
        if (!parsed.hasSubcommand()) {
          throw new ParameterException(line, "Name a command.");
        }
        ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(terminal);
      }
      terminal.clearProgress();
      return 0;
    } catch (ParameterException e) {
      terminal.say("stipple: " + e.getMessage());
      CommandLine.UnmatchedArgumentException.printSuggestions(e, terminal.err());
      terminal.say("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return 2;
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      terminal.say(
          "stipple: " + StippleException.explain(e, "run again with --debug to see where"));
      if (root.debug) {
        e.printStackTrace(terminal.err());
      }
      return 1;
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  /** Describing every command takes longer than a small job, so a named one stands alone. */
  private static List<Subcommand> commandsFor(String[] args) {
    List<Subcommand> named =
        Services.all(
            Subcommand.class,
            type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]));
    return named.isEmpty() || named.getFirst() instanceof CompletionCommand
        ? Services.all(Subcommand.class)
        : named;
  }
}
