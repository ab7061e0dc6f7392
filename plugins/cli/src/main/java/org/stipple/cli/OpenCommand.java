package org.stipple.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code stipple open}. */
@Command(name = "open", description = "Open the editor.")
public final class OpenCommand implements Subcommand {
  @Parameters(paramLabel = "PATH", description = "Files and folders to open.")
  List<Path> paths = new ArrayList<>();

  @Override
  public void run(Terminal terminal) {
    Editor.open(paths);
  }
}
