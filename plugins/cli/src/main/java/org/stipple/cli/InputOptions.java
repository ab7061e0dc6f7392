package org.stipple.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.text.Decimal;
import org.stipple.formats.text.TextOptions;
import picocli.CommandLine.Option;

/** How a command reads the files that it is given: a picocli mixin. */
public final class InputOptions {
  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "NAME",
      description = "What a text cloud's columns are, as in id,y,x,z,_,r,g,b. _ leaves one out.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      description = "The mark before a text cloud's decimals.")
  @Nullable Decimal decimal;

  /** Reads a file or folder, and tells the user what was assumed or left out. */
  public Imported read(Path source, Terminal terminal) {
    Imported imported = Formats.read(source, new TextOptions(columns, decimal), terminal);
    terminal.say(imported.notes());
    return imported;
  }
}
