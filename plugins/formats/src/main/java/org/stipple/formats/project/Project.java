package org.stipple.formats.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.view.Orbit;

/**
 * A whole document.
 *
 * @param view the viewport's camera, if it was made in the editor
 * @param active the place of the active layer among all items, or -1
 */
public record Project(Scene scene, @Nullable Orbit view, int active) {
  public static final String EXTENSION = "stipple";

  /** The version of the manifest. Each part has its own besides. */
  public static final int FORMAT = 1;

  public static Project of(Scene scene) {
    return new Project(scene, null, -1);
  }

  public static boolean isNamed(Path file) {
    return Formats.nameOf(file).toLowerCase(Locale.ROOT).endsWith("." + EXTENSION);
  }

  /** Whether a file is one, by its content or, since that may be damaged, by its name. */
  public static boolean is(Path file) {
    return Files.isRegularFile(file)
        && (isNamed(file)
            || FileErrors.naming(file, () -> Formats.head(file))
                .startsWith(Manifest.NAME, Archive.FIRST_NAME));
  }

  /** Throws {@link DamagedProject} if only some of it can be read. */
  public static Project read(Path file, Progress progress) {
    return read(file, _ -> true, progress);
  }

  /** Reads only the layers of some kinds. */
  public static Project read(Path file, Predicate<Class<?>> kinds, Progress progress) {
    return FileErrors.naming(file, () -> new ProjectReader(file, kinds).read(progress));
  }

  /** Replaces the target whole or not at all, and returns what users should know. */
  public List<Note> write(Path target, Progress progress) {
    return new ProjectWriter().write(this, target, progress);
  }
}
