package org.stipple.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.stipple.scene.StippleException;

/**
 * Fills a folder beside its target and then moves it into place, so the target is never partly
 * written.
 */
public final class OutputFolder {
  private OutputFolder() {}

  /**
   * Fails unless the target is new or empty, and can be written. What a folder holds is never
   * replaced.
   */
  public static void check(Path target) {
    if (Files.exists(target) && !Files.isDirectory(target)) {
      throw new StippleException(target, "is not a folder");
    }
    if (Files.exists(target) && !FileErrors.naming(target, () -> children(target)).isEmpty()) {
      throw new StippleException(target, "the folder is not empty; name a new one");
    }
    OutputFile.check(target.resolve("file"));
  }

  public static void write(Path target, OutputFile.Filling filling) {
    check(target);
    FileErrors.naming(
        target,
        () -> {
          Path real =
              Files.exists(target) ? target.toRealPath() : target.toAbsolutePath().normalize();
          Path draft = Files.createDirectory(Drafts.beside(real));
          try (OnExit _ = new OnExit(() -> Drafts.delete(draft))) {
            filling.fill(draft);
            check(target);
            if (!Files.exists(real)) {
              return Files.move(draft, real);
            }
            // The folder itself stays, since a shell or another program may be in it.
            for (Path child : children(draft)) {
              Files.move(child, real.resolve(child.getFileName()));
            }
            return real;
          } finally {
            Drafts.delete(draft);
          }
        });
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
