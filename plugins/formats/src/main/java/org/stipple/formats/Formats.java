package org.stipple.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stipple.scene.Layer;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Services;
import org.stipple.scene.StippleException;

/**
 * Opens and writes files with whichever readers and writers are installed. Failures are {@link
 * StippleException}s.
 */
public final class Formats {
  private static final int HEAD_BYTES = 1 << 14;

  private Formats() {}

  public static Imported read(Path source, Progress progress) {
    return FileErrors.naming(source, () -> readerOf(source).read(source, progress));
  }

  /** Replaces the target whole or not at all. Its extension picks the format. */
  public static List<Note> write(Layer layer, Path target, Progress progress) {
    LayerWriter writer = writerOf(layer.getClass(), target);
    Layer exported =
        layer instanceof PointLayer points
            ? points.withTable(points.table().withoutWorking())
            : layer;
    List<Note> notes = new ArrayList<>();
    OutputFile.write(target, out -> notes.addAll(writer.write(exported, out, progress)));
    return notes;
  }

  /** Fails now, before long work, if such a layer could not be written there. */
  public static void checkWritable(Class<? extends Layer> kind, Path target) {
    writerOf(kind, target);
    OutputFile.check(target);
  }

  /** The extensions under which a kind of layer can be written. */
  public static List<String> extensions(Class<? extends Layer> kind) {
    return writers(kind).map(LayerWriter::extension).toList();
  }

  /** A file's or a folder's own name, also where the path is "." or ends in "..". */
  public static String nameOf(Path path) {
    Path whole = path.toAbsolutePath().normalize();
    return Objects.requireNonNullElse(whole.getFileName(), whole).toString();
  }

  /** The start of a file, a character for each byte. */
  public static String head(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    }
  }

  private static Stream<LayerWriter> writers(Class<? extends Layer> kind) {
    return Services.all(LayerWriter.class).stream().filter(writer -> writer.writes(kind));
  }

  private static LayerWriter writerOf(Class<? extends Layer> kind, Path target) {
    String name = nameOf(target).toLowerCase(Locale.ROOT);
    return writers(kind)
        .filter(writer -> name.endsWith("." + writer.extension()))
        .findFirst()
        .orElseThrow(
            () ->
                new StippleException(
                    target,
                    "cannot write this format; end the name in ."
                        + String.join(" or .", extensions(kind))));
  }

  private static LayerReader readerOf(Path source) throws IOException {
    boolean folder = Files.isDirectory(source);
    String head = folder ? "" : head(source);
    List<LayerReader> readers = Services.all(LayerReader.class);
    for (LayerReader.Match wanted :
        List.of(LayerReader.Match.SPECIFIC, LayerReader.Match.GENERAL)) {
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
