package org.stipple.formats;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;
import org.stipple.scene.StippleException;

/**
 * A file whose bytes are kept once a project has had them, so that a later save has them too,
 * whatever has become of the file.
 */
public final class KeptFile {
  private final Path path;
  private volatile @Nullable Column bytes;

  public KeptFile(Path path, @Nullable Column bytes) {
    this.path = path;
    this.bytes = bytes;
  }

  /** One that a project was saved without, or has lost. */
  public static KeptFile missing(Path name) {
    return new KeptFile(name, Column.of(new byte[0]));
  }

  public Path path() {
    return path;
  }

  /** Fails for one that is missing. */
  public Optional<Column> kept() {
    Column now = bytes;
    if (now != null && now.size() == 0) {
      throw new StippleException(
          path, "the file was gone, empty or damaged when the project took it in");
    }
    return Optional.ofNullable(now);
  }

  /** Reads the file, unless its bytes are kept already. */
  public synchronized Column keep() {
    Column now =
        kept()
            .orElseGet(
                () ->
                    FileErrors.naming(
                        path,
                        () -> {
                          try (InputStream in = Files.newInputStream(path)) {
                            return Column.read(
                                ScalarType.UINT8, Math.toIntExact(Files.size(path)), in);
                          }
                        }));
    bytes = now;
    return now;
  }
}
