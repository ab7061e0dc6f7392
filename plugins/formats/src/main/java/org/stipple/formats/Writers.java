package org.stipple.formats;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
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
    LayerWriter writer = writerOf(layer.getClass(), target);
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
    return writers(kind).map(LayerWriter::extension).toList();
  }

  private static Stream<LayerWriter> writers(Class<? extends Layer> kind) {
    return Services.all(LayerWriter.class).stream().filter(writer -> writer.writes(kind));
  }

  private static LayerWriter writerOf(Class<? extends Layer> kind, Path target) {
    String name = Formats.nameOf(target).toLowerCase(Locale.ROOT);
    return writers(kind)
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
