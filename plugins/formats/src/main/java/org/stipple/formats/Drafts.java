package org.stipple.formats;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names for files and folders that are being written. Each has its writer's process number, so that
 * one which a killed writer left can be cleared.
 */
public final class Drafts {
  private static final Pattern NAME = Pattern.compile("\\.stipple-(\\d{1,18})-[0-9a-f-]{36}\\.tmp");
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

  static Path in(Path folder) {
    return folder.resolve(
        ".stipple-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID() + ".tmp");
  }

  /** What cannot be listed or deleted is somebody else's. */
  private static void clear(Path folder) {
    for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      Matcher name = NAME.matcher(file.getName());
      if (name.matches()
          && !Files.isSymbolicLink(file.toPath())
          && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
        Arrays.stream(Objects.requireNonNullElse(file.listFiles(), new File[0]))
            .forEach(File::delete);
        var _ = file.delete();
      }
    }
  }
}
