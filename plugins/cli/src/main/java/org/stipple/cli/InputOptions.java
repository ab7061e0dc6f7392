package org.stipple.cli;

import java.nio.file.Path;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;

/** How a command reads the files that it is given. */
public final class InputOptions {
  /** Reads a file or folder, and tells the user what was assumed or left out. */
  public Imported read(Path source, Terminal terminal) {
    Imported imported = Formats.read(source, terminal);
    terminal.say(imported.notes());
    return imported;
  }
}
