package org.stipple.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.stipple.formats.text.TextCloud;
import org.stipple.formats.text.TextOptions;
import org.stipple.scene.Progress;
import org.stipple.scene.Services;
import org.stipple.scene.StippleException;

/** Opens files with whichever readers are installed. Failures are {@link StippleException}s. */
public final class Formats {
  private static final int HEAD_BYTES = 1 << 14;

  private Formats() {}

  public static Imported read(Path source, Progress progress) {
    return read(source, TextOptions.NONE, progress);
  }

  /** The options count if the source is a text cloud. */
  public static Imported read(Path source, TextOptions options, Progress progress) {
    return FileErrors.naming(source, () -> readerOf(source, options).read(source, progress));
  }

  /** A file's or a folder's own name, also where the path is "." or ends in "..". */
  public static String nameOf(Path path) {
    Path whole = path.toAbsolutePath().normalize();
    return Objects.requireNonNullElse(whole.getFileName(), whole).toString();
  }

  /** A name without its extension. */
  public static String stem(String name) {
    return name.replaceFirst("\\.\\w+$", "");
  }

  /** The start of a file, a character for each byte. */
  public static String head(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    }
  }

  private static LayerReader readerOf(Path source, TextOptions options) throws IOException {
    boolean folder = Files.isDirectory(source);
    String head = folder ? "" : head(source);
    List<LayerReader> readers =
        Services.all(LayerReader.class).stream()
            .map(reader -> reader instanceof TextCloud ? new TextCloud(options) : reader)
            .toList();
    for (LayerReader.Match wanted :
        List.of(
            LayerReader.Match.SPECIFIC, LayerReader.Match.GENERAL, LayerReader.Match.LAST_RESORT)) {
      for (LayerReader reader : readers) {
        if (reader.match(source, head) == wanted) {
          return reader;
        }
      }
    }
    String known = readers.stream().map(LayerReader::description).collect(Collectors.joining("; "));
    throw new StippleException(
        source,
        !folder && head.isEmpty()
            ? "the file is empty"
            : "not in a format that Stipple opens (" + known + ")");
  }
}
