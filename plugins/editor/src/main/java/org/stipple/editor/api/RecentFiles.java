package org.stipple.editor.api;

import java.nio.file.Path;
import java.util.List;
import java.util.prefs.Preferences;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openide.util.NbPreferences;

/** The files and folders that were last opened, newest first. */
public final class RecentFiles {
  private static final int KEPT = 8;

  private RecentFiles() {}

  public static List<Path> list() {
    return IntStream.range(0, KEPT)
        .mapToObj(rank -> preferences().get("file" + rank, ""))
        .filter(name -> !name.isEmpty())
        .map(Path::of)
        .toList();
  }

  static void add(Path path) {
    List<Path> next =
        Stream.concat(Stream.of(path.toAbsolutePath().normalize()), list().stream())
            .distinct()
            .limit(KEPT)
            .toList();
    for (int rank = 0; rank < next.size(); rank++) {
      preferences().put("file" + rank, next.get(rank).toString());
    }
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(RecentFiles.class).node("recent");
  }
}
