package org.stipple.gs.stereo;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;

/**
 * Finds the depth of every part of every photo, from small pictures to large, and adjusts the
 * cameras on the way.
 */
final class Matching {
  /** The longer side of the largest pictures that are matched. */
  private static final int SIZE = 1024;

  private static final int PARTNERS = 4;

  /** Tracks and sight lines are checked in this many photos. */
  private static final int WITNESSES = 16;

  /** The bundle's equations are dense. So many photos come with good cameras anyway. */
  private static final int MOST_ADJUSTED = 200;

  private final List<Picture> photos;
  private final CloudView cloud;
  private final Progress progress;
  private List<Camera> cameras;
  private List<Relief> reliefs = List.of();
  private List<float[]> seen = List.of();
  private List<List<Integer>> partners = List.of();

  private Matching(
      List<Camera> cameras, List<Picture> photos, PointCloud points, Progress progress) {
    this.cameras = cameras;
    this.photos = photos;
    this.progress = progress;
    cloud = new CloudView(points);
  }

  static Stereo run(
      List<Camera> cameras,
      List<Picture> photos,
      PointCloud points,
      StereoSettings settings,
      Progress progress) {
    Matching matching = new Matching(cameras, photos, points, progress);
    Bundle bundle = new Bundle(cameras, settings.adjustFocals());
    int size =
        Math.min(
            SIZE,
            photos.stream()
                .mapToInt(photo -> Math.max(photo.width(), photo.height()))
                .max()
                .orElseThrow());
    for (int level = 2; level >= 0; level--) {
      double done = 1.0 / (4 << (2 * level));
      matching.resize(Math.max(1, size >> level), done);
      for (int round = 0; round < (level == 0 ? 1 : 2); round++) {

        matching.search(level == 2 ? 3 : 2, level > 0, 2L * level + round, done);

        if (settings.adjustCameras() && cameras.size() <= MOST_ADJUSTED) {
          matching.adjust(bundle, done);
        }

        if (level == 0) {
          matching.forEach(
              done, view -> Blanks.sendAway(matching.reliefs.get(view), matching.seen.get(view)));
        }
        matching.complete(done);
      }
    }
    Clearing clearing = new Clearing(matching.reliefs);
    matching.forEach(
        1,
        view ->
            Completion.clearSightLines(
                matching.reliefs.get(view),
                matching.partners.get(view).stream().map(matching.reliefs::get).toList(),
                clearing));

    return new Stereo(matching.cameras, matching.reliefs, points, matching.cloud);
  }

  private void resize(int size, double done) {
    List<Relief> coarse = reliefs;
    reliefs =
        map(
            done,
            view -> {
              Sight sight = new Sight(cameras.get(view), photos.get(view), size);
              return coarse.isEmpty() ? new Relief(sight) : coarse.get(view).on(sight);
            });
    seen = map(done, view -> cloud.nearness(reliefs.get(view).sight));
    if (coarse.isEmpty()) {
      complete(done);
    }
    partners = map(done, view -> Partners.of(view, reliefs, WITNESSES));
  }

  private void search(int sweeps, boolean wide, long key, double done) {
    List<float[]> precisions =
        map(
            done,
            view -> {
              List<Sight> sights =
                  partners.get(view).stream()
                      .limit(PARTNERS)
                      .map(other -> reliefs.get(other).sight)
                      .toList();
              PatchMatch match =
                  new PatchMatch(reliefs.get(view), sights, seen.get(view), (key << 32) | view);
              for (int sweep = 0; sweep < sweeps; sweep++) {
                match.sweep(sweep, wide);
              }
              return match.precision();
            });
    forEach(done, view -> Agreement.mark(view, reliefs, partners.get(view), precisions));
  }

  private void adjust(Bundle bundle, double done) {
    List<List<Track>> tracks =
        map(
            done,
            view -> Tracker.tracks(view, reliefs, partners.get(view).stream().limit(8).toList()));
    bundle.adjust(
        tracks.stream().flatMap(List::stream).toList(),
        reliefs.stream().map(relief -> relief.sight).toList());
    cameras = bundle.cameras();
    reliefs =
        map(
            done,
            view -> {
              Relief old = reliefs.get(view);
              Relief moved = old.on(old.sight.with(cameras.get(view)));
              System.arraycopy(old.slack, 0, moved.slack, 0, old.slack.length);
              return moved;
            });
  }

  private void complete(double done) {
    forEach(
        done,
        view -> {
          Agreement.trustCloud(reliefs.get(view), seen.get(view));
          Completion.apply(reliefs.get(view));
        });
  }

  private void forEach(double done, IntConsumer work) {
    map(
        done,
        view -> {
          work.accept(view);
          return view;
        });
  }

  private <T> List<T> map(double done, IntFunction<T> work) {
    return IntStream.range(0, photos.size())
        .parallel()
        .mapToObj(
            view -> {
              progress.advance("Matching the photos", done);
              return work.apply(view);
            })
        .toList();
  }
}
