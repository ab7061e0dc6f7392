package org.stipple.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names for files and folders that are being written. Each has its writer's process number, so that
 * one which a killed writer left can be cleared.
 */
public final class Drafts {
  private static final Pattern NAME = Pattern.compile("\\.stipple-(\\d{1,18})-[0-9a-f-]+(\\.tmp)?");
  private static final Set<Path> CLEARED = ConcurrentHashMap.newKeySet();

  private Drafts() {}

  /**
   * A new name in the target's folder, which is made if need be. What has that name goes when the
   * program ends.
   */
  public static Path beside(Path target) throws IOException {
    Path folder =
        Files.createDirectories(Objects.requireNonNull(target.toAbsolutePath().getParent()));
    if (CLEARED.add(folder)) {
      clear(folder);
    }
    Path draft = in(folder);
    draft.toFile().deleteOnExit();
    return draft;
  }

  /**
   * A new folder among the system's temporary files, which only this user can enter. It goes when
   * the program ends.
   */
  public static Path scratch() throws IOException {
    Path folder = Files.createTempDirectory(prefix());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder)));
    Path parent = Objects.requireNonNull(folder.getParent());
    if (CLEARED.add(parent)) {
      clear(parent);
    }
    return folder;
  }

  /** Deletes as much of a draft as it can, and follows no link. */
  public static void delete(Path draft) {
    if (Files.isDirectory(draft, LinkOption.NOFOLLOW_LINKS)) {
      children(draft).forEach(Drafts::delete);
    }
    var _ = draft.toFile().delete();
  }

  static Path in(Path folder) {
    return folder.resolve(prefix() + UUID.randomUUID() + ".tmp");
  }

  private static String prefix() {
    return ".stipple-" + ProcessHandle.current().pid() + "-";
  }

  /** What cannot be listed or deleted is somebody else's. */
  private static void clear(Path folder) {
    for (Path file : children(folder)) {
      Matcher name = NAME.matcher(Formats.nameOf(file));
      if (name.matches()
          && !Files.isSymbolicLink(file)
          && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
        delete(file);
      }
    }
  }

  private static List<Path> children(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }
}
