package org.stipple.formats;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.stipple.scene.Layer;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Services;
import org.stipple.scene.StippleException;

/** Writes files with whichever writers are installed. Failures are {@link StippleException}s. */
public final class Writers {
  private Writers() {}

  /** The writer of whole scenes that a name asks for, if it asks for one. */
  public static Optional<SceneWriter> ofScene(Path target) {
    return Services.all(SceneWriter.class).stream()
        .filter(writer -> writer.claims(target))
        .findFirst();
  }

  /** Replaces the target whole or not at all. Its extension picks the format. */
  public static List<Note> write(Layer layer, Path target, Progress progress) {
    return write(writerOf(layer.getClass(), target), layer, target, progress);
  }

  static List<Note> write(LayerWriter writer, Layer layer, Path target, Progress progress) {
    Layer exported =
        layer instanceof PointLayer points && !writer.readsWorking()
            ? points.withTable(points.table().withoutWorking())
            : layer;
    return writer.write(exported, target, progress);
  }

  /** Fails now, before long work, if such a layer could not be written there. */
  public static void checkWritable(Class<? extends Layer> kind, Path target) {
    writerOf(kind, target);
    OutputFile.check(target);
  }

  /** The extensions under which a kind of layer can be written. */
  public static List<String> extensions(Class<? extends Layer> kind) {
    return of(kind).stream().map(LayerWriter::extension).toList();
  }

  /** The formats of a kind of layer: PLY, which every kind has, and then the others by name. */
  public static List<LayerWriter> of(Class<? extends Layer> kind) {
    return Services.all(LayerWriter.class).stream()
        .filter(writer -> writer.writes(kind))
        .sorted(
            Comparator.comparing((LayerWriter writer) -> !writer.extension().equals("ply"))
                .thenComparing(LayerWriter::extension))
        .toList();
  }

  /** The format that a name asks for. */
  public static LayerWriter writerOf(Class<? extends Layer> kind, Path target) {
    String name = Formats.nameOf(target).toLowerCase(Locale.ROOT);
    return of(kind).stream()
        .filter(writer -> name.endsWith("." + writer.extension()))
        .max(Comparator.comparingInt(writer -> writer.extension().length()))
        .orElseThrow(
            () ->
                new StippleException(
                    target,
                    "cannot write this format; end the name in ."
                        + String.join(" or .", extensions(kind))));
  }
}
