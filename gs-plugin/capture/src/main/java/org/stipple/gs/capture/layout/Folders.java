package org.stipple.gs.capture.layout;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;

/** Looks around in folders. */
final class Folders {
  /** Folders that lie inside a capture, and that tools give the same names. */
  private static final Pattern INNER =
      Pattern.compile(
          "(?i)\\d+|(sparse|images|imgs|masks?|overlapping_masks|iteration|ours)(_\\d+)?|input|photos|rgb|frames|train|test|val"
              + "|colmap|distorted|reconstruction|exports|(mini_)?npz|keyframes|pointmaps|point_cloud|pose");

  private static final int MAX_CLIMB = 4;

  private Folders() {}

  /** What a folder holds, in the order of the names; nothing if it is not one that can be read. */
  static List<Path> list(Path folder) {
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return List.of();
    }
    return FileErrors.naming(
        folder,
        () -> {
          try (Stream<Path> children = Files.list(folder)) {
            return children
                .filter(child -> !Formats.nameOf(child).startsWith("."))
                .sorted()
                .toList();
          }
        });
  }

  /** Those whose whole name fits a pattern. */
  static List<Path> named(Path folder, String pattern) {
    return list(folder).stream().filter(child -> Formats.nameOf(child).matches(pattern)).toList();
  }

  /** The same for a pattern with one number in it, from the lowest number up. */
  static List<Path> numbered(Path folder, String pattern) {
    return named(folder, pattern).stream()
        .sorted(
            Comparator.comparing(
                child -> new BigInteger(Formats.nameOf(child).replaceAll("\\D", ""))))
        .toList();
  }

  /** Keeps a relative path relative, for messages. */
  static Path parent(Path path) {
    Path parent = path.resolve("..").normalize();
    return parent.toString().isEmpty() ? Path.of(".") : parent;
  }

  /** A folder, and those above it while it seems to be a capture's inner one. */
  static List<Path> outwards(Path folder) {
    List<Path> folders = new ArrayList<>(List.of(folder));
    while (folders.size() <= MAX_CLIMB
        && (isInner(folders.getLast()) || isInner(parent(folders.getLast())))) {
      folders.add(parent(folders.getLast()));
    }
    return folders;
  }

  /**
   * A name from a file, under a folder. One that names another machine, or that no file could have,
   * gives nothing.
   */
  static Optional<Path> resolve(Path folder, String written) {
    String name = written.replace('\\', '/');
    try {
      return name.startsWith("//")
          ? Optional.empty()
          : Optional.of(folder.resolve(name).normalize());
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  /**
   * Where a folder that the tool knew by a path may be now: there, or under the path's end near the
   * capture.
   */
  static List<Path> moved(Path root, String written) {
    List<String> steps = List.of(written.split("[/\\\\]+", -1));
    return Stream.concat(
            resolve(root, written).stream(),
            IntStream.range(Math.max(0, steps.size() - 8), steps.size())
                .mapToObj(from -> String.join("/", steps.subList(from, steps.size())))
                .flatMap(
                    end ->
                        Stream.iterate(root, Folders::parent)
                            .limit(MAX_CLIMB + 2)
                            .flatMap(above -> resolve(above, end).stream())))
        .filter(Files::isDirectory)
        .distinct()
        .toList();
  }

  private static boolean isInner(Path folder) {
    return INNER.matcher(Formats.nameOf(folder)).matches();
  }
}
