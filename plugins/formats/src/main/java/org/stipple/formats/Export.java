package org.stipple.formats;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.stipple.scene.Camera;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.Setting;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Upright;

/** One layer on its way into a file: made smaller, written and, on request, compared. */
public final class Export {
  /** The settings record of an export: a {@link LayerWriter}'s and a {@link Reducer}'s. */
  public record Options(@Setting("Format") Record format, @Setting("Smaller") Record reduction) {
    public static Options of(LayerWriter writer, Class<? extends Layer> kind) {
      Record reduction = Reducer.of(kind).map(Reducer::settings).orElseGet(None::new);
      return new Options(new None(), reduction).in(writer);
    }

    /** The same reduction, and another format's defaults. */
    public Options in(LayerWriter writer) {
      return new Options(writer.settings().orElseGet(None::new), reduction);
    }
  }

  /** The settings of what has none. */
  public record None() {}

  /** What was written, and what the format could not hold. */
  public record Result(String counted, long bytes, List<Note> notes, Optional<Reducer.Loss> loss) {}

  private record Reduced(Record settings, Layer layer) {}

  private final Layer layer;
  private final List<Camera> cameras;
  private final Optional<Reducer> reducer;

  /** The way up that the layer's own file stated, where that is now not the usual one. */
  private final Optional<Vector3d> up;

  /** Reducing can take a minute, so a trial's result is kept for the export itself. */
  private Reduced last;

  /** The cameras are in the world. Only those that have the layer in view are used. */
  public Export(Placed placed, List<Camera> cameras) {
    layer = placed.baked();
    up =
        placed
            .item()
            .attachment(Upright.class)
            .map(stated -> placed.toWorld().rotation().transform(stated.up(), new Vector3d()))
            .filter(way -> way.distance(Orbit.START.up()) > 0.1);
    reducer = Reducer.of(layer.getClass());
    List<Vector3d> subject =
        cameras.isEmpty() || reducer.isEmpty()
            ? List.of()
            : Framing.subject(List.of(Placed.alone(layer)));
    this.cameras = cameras.stream().filter(each -> Framing.depthFrom(each, subject) > 0).toList();
    last = new Reduced(reducer.map(Reducer::settings).orElseGet(None::new), layer);
  }

  /** Those of the groups that some items are in, shown or not, in the world. */
  public static List<Camera> camerasOf(Scene scene, List<Item> items) {
    return Framing.cameras(
        scene
            .items()
            .filter(other -> items.stream().anyMatch(item -> scene.movesWith(item, other)))
            .map(scene::place)
            .toList());
  }

  public boolean hasCameras() {
    return !cameras.isEmpty();
  }

  /** Replaces the target whole or not at all. The loss is that of the file as it is read back. */
  public Result write(
      LayerWriter writer, Options options, Path target, boolean measure, Progress progress) {
    double start = options.reduction().equals(last.settings()) ? 0 : 0.7;
    double end = measure ? 0.9 : 1;
    Layer reduced = reduced(options.reduction(), progress.part(0, start));
    LayerWriter chosen = writer.with(options.format());
    Optional<LayerWriter> upright = up.flatMap(chosen::stating);
    List<Note> notes =
        new ArrayList<>(
            Writers.write(upright.orElse(chosen), reduced, target, progress.part(start, end)));
    if (up.isPresent() && upright.isEmpty()) {
      notes.add(
          Note.warning(
              writer.title()
                  + " does not keep the way up that the source states, so viewers will show the scene tilted. Turn it first, until its y points down."));
    }
    Optional<Reducer.Loss> loss =
        reducer
            .filter(_ -> measure)
            .map(
                judge ->
                    judge.loss(
                        layer,
                        Formats.read(target, progress.silent()).content().getFirst(),
                        cameras,
                        progress.part(end, 1)));
    return new Result(reduced.counted(), bytesOf(target), notes, loss);
  }

  /** What {@link #write} would give, with any files that go beside it. It leaves no file. */
  public Result trial(LayerWriter writer, Options options, boolean measure, Progress progress) {
    return FileErrors.naming(
        Path.of(System.getProperty("java.io.tmpdir")),
        () -> {
          Path folder = Drafts.scratch();
          try {
            Path file = folder.resolve("export." + writer.extension());
            Result result = write(writer, options, file, measure, progress);
            return new Result(result.counted(), bytesOf(folder), result.notes(), result.loss());
          } finally {
            Drafts.delete(folder);
          }
        });
  }

  /** The size of a file, or of all in a folder. */
  public static long bytesOf(Path path) {
    return FileErrors.naming(
        path,
        () -> {
          try (Stream<Path> all = Files.walk(path.toRealPath())) {
            return all.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
          }
        });
  }

  /** A size as users are told it, in powers of 1,000. */
  public static String size(long bytes) {
    int power = bytes < 1000 ? 0 : Math.min(3, (int) Math.log10((double) bytes) / 3);
    return power == 0
        ? bytes + " bytes"
        : String.format(
            Locale.ROOT,
            "%.2f %cB",
            (double) bytes / Math.pow(1000, power),
            "kMG".charAt(power - 1));
  }

  private synchronized Layer reduced(Record settings, Progress progress) {
    if (!settings.equals(last.settings())) {
      last =
          new Reduced(settings, reducer.orElseThrow().reduce(layer, settings, cameras, progress));
    }
    return last.layer();
  }
}
