package org.stipple.editor.api;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.stipple.formats.FileErrors;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.formats.project.Project;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** Unsaved work on the disk, and beside it a note of the project that it belongs to. */
record RecoveryFile(Path path) {
  private static final Path FOLDER = Path.of(System.getProperty("netbeans.user"), "recovery");

  static RecoveryFile fresh() {
    return new RecoveryFile(FOLDER.resolve(UUID.randomUUID() + "." + Project.EXTENSION));
  }

  /** From the newest on. */
  static List<RecoveryFile> all() {
    return Arrays.stream(Objects.requireNonNullElse(FOLDER.toFile().listFiles(), new File[0]))
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .map(File::toPath)
        .filter(Project::isNamed)
        .map(RecoveryFile::new)
        .toList();
  }

  void write(Snapshot snapshot, Optional<Home> home, Progress progress) {
    var _ = snapshot.write(path, progress);
    home.ifPresentOrElse(
        known -> Json.write(known, note()),
        () -> FileErrors.naming(path, () -> Files.deleteIfExists(note())));
  }

  /** Without its note, the work is still worth having. */
  Optional<Home> home() {
    try {
      return Optional.of(Json.read(note(), Home.class));
    } catch (StippleException _) {
      return Optional.empty();
    }
  }

  void delete() {
    Stream.of(path, note()).map(Path::toFile).forEach(File::delete);
  }

  private Path note() {
    return path.resolveSibling(Formats.nameOf(path) + ".json");
  }
}
