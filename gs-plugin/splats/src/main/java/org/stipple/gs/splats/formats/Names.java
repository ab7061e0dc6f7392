package org.stipple.gs.splats.formats;

import java.nio.file.Path;
import java.util.Locale;
import org.stipple.formats.Formats;

/** A file's name, for when its content does not tell its format. */
final class Names {
  private Names() {}

  static boolean endsIn(Path file, String extension) {
    return Formats.nameOf(file).toLowerCase(Locale.ROOT).endsWith("." + extension);
  }
}
