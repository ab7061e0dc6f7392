package org.stipple.formats;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;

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

  public Path path() {
    return path;
  }

  public Optional<Column> kept() {
    return Optional.ofNullable(bytes);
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
