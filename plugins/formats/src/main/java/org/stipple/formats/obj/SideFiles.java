package org.stipple.formats.obj;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stipple.formats.Formats;
import org.stipple.formats.OutputFile;

/**
 * The files that go beside a model. Another model may use any file that is there already, so none
 * is ever replaced: one with the same content is shared, and otherwise the name gets a number.
 */
final class SideFiles {
  private static final int MAX_STEM = 50;

  private final Path model;
  private final String stem;
  private final Map<Path, byte[]> wanted = new LinkedHashMap<>();
  private final List<Path> made = new ArrayList<>();

  /** Many programs end a name at a space or a #, and take a leading hyphen for an option. */
  SideFiles(Path model) {
    this.model = model;
    stem =
        Formats.nameOf(model)
            .replaceFirst("\\.[^.]*$", "")
            .replaceAll("^$|^[-.]|[^-.\\p{L}\\p{N}]", "_")
            .replaceFirst("^(.{" + MAX_STEM + "}).+", "$1");
  }

  /** Gives the name that this content will have. */
  String add(String extension, byte[] content) throws IOException {
    for (int number = 1; ; number++) {
      String name = stem + (number == 1 ? "" : "_" + number) + "." + extension;
      Path file = model.resolveSibling(name);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
          ? holds(file, content)
          : wanted.putIfAbsent(file, content) == null) {
        return name;
      }
    }
  }

  void write() {
    wanted.forEach(
        (file, content) -> {
          OutputFile.write(file, out -> out.write(content));
          made.add(file);
        });
  }

  /** Takes back what {@link #write} has made. */
  void undo() {
    made.forEach(file -> file.toFile().delete());
  }

  private static boolean holds(Path file, byte[] content) throws IOException {
    return Files.isRegularFile(file)
        && Files.isReadable(file)
        && Files.size(file) == content.length
        && Arrays.equals(Files.readAllBytes(file), content);
  }
}
