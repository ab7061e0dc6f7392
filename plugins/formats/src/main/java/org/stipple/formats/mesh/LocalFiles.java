package org.stipple.formats.mesh;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a model names. Every such name comes through here. */
public final class LocalFiles {
  /** A scheme, but not a drive's one letter; or a host, which Windows would connect to. */
  private static final Pattern REMOTE = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:|//");

  private LocalFiles() {}

  /**
   * The regular file that {@code owner} means by a name, in any letter case and with either slash.
   * Names are often paths on the author's machine, so the bare name is tried too.
   */
  public static Path find(Path owner, String written) throws IOException {
    String name = written.strip().replace('\\', '/').replaceFirst("^\"(.*)\"$", "$1");
    if (REMOTE.matcher(name).lookingAt()) {
      throw new IOException("it is not a local file, and Stipple fetches nothing");
    }
    for (String candidate : List.of(name, name.substring(name.lastIndexOf('/') + 1))) {
      Path found;
      try {
        found = inAnyCase(owner.toAbsolutePath().resolveSibling(candidate));
      } catch (InvalidPathException e) {
        continue;
      }
      if (Files.exists(found)) {
        if (!Files.isRegularFile(found)) {
          throw new IOException("it is not a regular file");
        }
        // The kernel's endless files claim to be regular and empty.
        if (Files.size(found) == 0) {
          throw new IOException("the file is empty");
        }
        return found;
      }
    }
    throw new NoSuchFileException(name);
  }

  private static Path inAnyCase(Path path) throws IOException {
    Path found = path.getRoot();
    if (found == null || Files.exists(path)) {
      return path;
    }
    for (Path step : path) {
      Path next = found.resolve(step);
      if (!Files.exists(next) && Files.isDirectory(found) && Files.isReadable(found)) {
        String wanted = next.toString();
        try (Stream<Path> entries = Files.list(found)) {
          next =
              entries
                  .filter(entry -> entry.toString().equalsIgnoreCase(wanted))
                  .min(Path::compareTo)
                  .orElse(next);
        }
      }
      found = next;
    }
    return found;
  }
}
