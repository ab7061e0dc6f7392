package org.stipple.gs.capture;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Note;
import org.stipple.formats.project.Project;
import org.stipple.gs.capture.layout.CaptureFiles;
import org.stipple.gs.capture.layout.ColmapModel;
import org.stipple.gs.capture.layout.ColmapPoints;
import org.stipple.gs.capture.layout.Reconstruction;
import org.stipple.gs.capture.settle.Settling;
import org.stipple.scene.Column;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;

/**
 * Divides a capture into photos to train on and photos to score on. Both are evenly spaced over the
 * sorted names. Training gets no point that only the other photos gave.
 */
public final class Split {
  private static final int MOST_HELD_OUT = 12;

  private final Capture capture;
  private final Views training;

  /** For each point, how many photos gave it, and how many of those are trained on. */
  private final int[] givers;

  private final int[] trainedGivers;

  private Split(Capture capture, int count) {
    this.capture = capture;
    training = capture.views().withList(evenly(capture.views().list(), count));
    givers = new int[capture.points().count()];
    trainedGivers = new int[givers.length];
  }

  /**
   * Reads {@code count} of a capture's photos, with the points that one gave or that two of them
   * see.
   */
  public static Capture training(Path source, int count, List<Note> notes, Progress progress) {
    return training(source, null, count, notes, progress);
  }

  /** The same with the user's own folder of photos. */
  public static Capture training(
      Path source, @Nullable Path photos, int count, List<Note> notes, Progress progress) {
    if (Project.is(source)) {
      throw new StippleException(
          source,
          "a project cannot be split, because it does not record which photos gave each point");
    }
    Reconstruction files = CaptureFiles.find(source, progress.silent()).read(photos, notes);
    Capture whole = CaptureReader.withIds(files, Settling.Care.THOROUGH, notes, progress);
    Path model = whole.points().table().has(ColmapPoints.ID) ? files.model() : null;
    whole.requirePhotosAndPoints();
    if (count > whole.views().count()) {
      notes.add(
          Note.warning(
              source + " has only " + whole.views().count() + " photos, so all are trained on"));
    }
    Table table = whole.points().table();
    Split split = new Split(whole, count);
    if ((model != null && split.countObservations(model)) || split.countDepthMaps()) {
      table = table.keep(row -> split.trainedGivers[row] >= Math.clamp(split.givers[row], 1, 2));
    } else if (count < whole.views().count()) {
      throw new StippleException(
          source, "it cannot be split, because it does not record which photos gave each point");
    }
    if (table.rows() == 0) {
      throw new StippleException(
          source, "no point is left with " + count + " of its photos; train on more");
    }
    return new Capture(
        split.training,
        whole
            .points()
            .withTable(model == null ? table : table.gather(byId(table)).without(ColmapPoints.ID)));
  }

  /** Up to 12 of the photos that are not among the {@code count} to train on. */
  public static Views heldOut(Views all, int count) {
    all.requirePhotos();
    List<View> others = new ArrayList<>(all.list());
    others.removeAll(evenly(all.list(), count));
    if (others.isEmpty()) {
      throw new StippleException(
          all.source(),
          "it has "
              + all.count()
              + " photos, so training on "
              + count
              + " leaves none to score on");
    }
    return all.withList(evenly(others, MOST_HELD_OUT));
  }

  /** Up to so many, evenly spaced. A place halfway between two goes to the even one. */
  public static <T> List<T> evenly(List<T> items, int wanted) {
    int count = Math.min(wanted, items.size());
    return IntStream.range(0, count)
        .mapToObj(
            k ->
                items.get(
                    (int) Math.rint((double) k * (items.size() - 1) / Math.max(count - 1, 1))))
        .toList();
  }

  private static int[] byId(Table table) {
    Column ids = table.column(ColmapPoints.ID);
    return IntStream.range(0, table.rows())
        .boxed()
        .sorted(Comparator.comparingDouble(ids::get))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** COLMAP and VGGT list the points that each image sees. Says whether this model does. */
  private boolean countObservations(Path model) {
    Column column = capture.points().table().column(ColmapPoints.ID);
    int[] rows = byId(capture.points().table());
    long[] ids = Arrays.stream(rows).mapToLong(row -> (long) column.get(row)).toArray();
    ColmapModel.read(
        model,
        new ArrayList<>(),
        (shot, seen) ->
            count(
                shot.name(),
                Arrays.stream(seen)
                    .distinct()
                    .mapToInt(id -> Arrays.binarySearch(ids, id))
                    .filter(at -> at >= 0)
                    .map(at -> rows[at])));
    return anyGiven();
  }

  /** MASt3R's points are the pixels of its depth maps. Says whether this capture's are. */
  private boolean countDepthMaps() {
    float[][] positions = capture.points().positions();
    for (View view : capture.views().list()) {
      DepthMap map = view.depth();
      if (map != null) {
        Projector projector = new Projector(capture.local(map.camera()));
        count(
            view.name(),
            IntStream.range(0, givers.length)
                .filter(row -> projector.project(positions, row) && map.gave(projector)));
      }
    }
    return anyGiven();
  }

  private void count(String name, IntStream rows) {
    int trained = training.list().stream().anyMatch(view -> view.name().equals(name)) ? 1 : 0;
    rows.forEach(
        row -> {
          givers[row]++;
          trainedGivers[row] += trained;
        });
  }

  private boolean anyGiven() {
    return Arrays.stream(givers).anyMatch(count -> count > 0);
  }
}
