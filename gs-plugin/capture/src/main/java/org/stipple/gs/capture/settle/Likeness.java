package org.stipple.gs.capture.settle;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.stipple.formats.Formats;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Photo;
import org.stipple.gs.capture.layout.Shot;
import org.stipple.gs.capture.layout.Sizing;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** Knows the photo that a network's picture was made from. */
final class Likeness {
  /** Pictures are compared at this size, where their resampling no longer shows. */
  private static final int SIDE = 96;

  /** The mean difference of a picture and its photo is under this. */
  private static final double SAME = 5 / 255.0;

  private record Match(int view, Pair pair, double difference) {}

  private Likeness() {}

  /** Each pair with its photo, if one of the files is that and is no smaller. */
  static List<Pair> replace(List<Pair> own, List<Path> files, Progress progress) {
    List<Picture> pictures = own.parallelStream().map(pair -> small(pair.photo().read())).toList();
    AtomicInteger done = new AtomicInteger();
    List<Match> matches =
        files.parallelStream()
            .flatMap(
                file -> {
                  progress.advance(
                      "Looking for the full-size photos",
                      (double) done.getAndIncrement() / files.size());
                  return matches(own, pictures, file).stream();
                })
            .sorted(Comparator.comparingDouble(Match::difference))
            .toList();
    List<Pair> taken = new ArrayList<>(own);
    for (Match match : matches) {
      if (taken.get(match.view).equals(own.get(match.view))
          && taken.stream()
              .noneMatch(other -> other.photo().file().equals(match.pair.photo().file()))) {
        taken.set(match.view, match.pair);
      }
    }
    return taken;
  }

  /** A file that cannot be read is nobody's photo. */
  private static List<Match> matches(List<Pair> own, List<Picture> pictures, Path file) {
    List<Match> matches = new ArrayList<>();
    try {
      Pair bare = Pair.of(Formats.nameOf(file), own.getFirst().shot(), new Photo(file, 1));
      Picture stored = small(bare.preview());
      for (Photo photo : bare.readings()) {
        Picture turned = photo.from(stored);
        Pictures.Size size = photo.turned(bare.size());
        for (int view = 0; view < own.size(); view++) {
          Shot shot = own.get(view).shot();
          for (Sizing sizing : Sizing.of(shot.camera(), size)) {
            Camera camera = sizing.apply(shot.camera(), size);
            double difference = difference(shot.camera(), pictures.get(view), camera, turned);
            if (difference < SAME && camera.fx() > 0.98 * shot.camera().fx()) {
              matches.add(
                  new Match(
                      view,
                      new Pair(bare.name(), shot.withCamera(camera), photo, bare.size()),
                      difference));
            }
          }
        }
      }
      return matches;
    } catch (StippleException _) {
      return List.of();
    }
  }

  private static double difference(Camera network, Picture picture, Camera full, Picture photo) {
    Camera from = network.resized(picture.width(), picture.height());
    Camera to = full.resized(photo.width(), photo.height());
    double limit = SAME * picture.rgb().length;
    double sum = 0;
    for (int y = 0; y < picture.height() && sum < limit; y++) {
      for (int x = 0; x < picture.width(); x++) {
        sum +=
            Picture.difference(
                picture.rgb()[y * picture.width() + x],
                photo.sample(
                    (x + 0.5 - from.cx()) / from.fx() * to.fx() + to.cx(),
                    (y + 0.5 - from.cy()) / from.fy() * to.fy() + to.cy()));
      }
    }
    return sum / picture.rgb().length;
  }

  private static Picture small(Picture picture) {
    double scale = Math.min(1, (double) SIDE / Math.max(picture.width(), picture.height()));
    return picture.shrunk(
        (int) Math.max(1, Math.round(scale * picture.width())),
        (int) Math.max(1, Math.round(scale * picture.height())));
  }
}
