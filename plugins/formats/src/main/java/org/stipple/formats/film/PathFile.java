package org.stipple.formats.film;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.formats.Json;
import org.stipple.scene.Pose;
import org.stipple.scene.StippleException;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Keyframe;

/** A camera path as JSON. */
public record PathFile(boolean loops, List<Key> keyframes) {
  /**
   * A keyframe.
   *
   * @param down the picture's way down, which need not be at a right angle to the view
   * @param fieldOfView degrees, across the picture's shorter side
   */
  public record Key(
      double seconds,
      List<Double> position,
      List<Double> target,
      List<Double> down,
      double fieldOfView,
      boolean orthographic) {
    static Key of(Keyframe key) {
      return new Key(
          key.seconds(),
          numbers(key.pose().centre()),
          numbers(key.target()),
          numbers(key.pose().rotation().transformInverse(new Vector3d(0, 1, 0))),
          Math.toDegrees(2 * Math.atan(0.5 / key.focal())),
          key.orthographic());
    }

    /** Empty if it makes no sense. */
    Optional<Keyframe> keyframe() {
      Vector3d from = vector(position);
      Keyframe key =
          new Keyframe(
              seconds,
              Pose.lookingAt(from, vector(target), vector(down).negate()),
              0.5 / Math.tan(Math.toRadians(fieldOfView) / 2),
              from.distance(vector(target)),
              orthographic);
      return Optional.of(key)
          .filter(
              _ ->
                  seconds >= 0
                      && seconds <= Film.LONGEST
                      && fieldOfView > 0
                      && fieldOfView < 180
                      && key.pose().centre().isFinite());
    }
  }

  public static PathFile of(CameraPath path) {
    return new PathFile(path.loops(), path.keys().stream().map(Key::of).toList());
  }

  public static CameraPath read(Path file) {
    return Json.read(file, PathFile.class).path(file);
  }

  /** The file is named in failures. */
  public CameraPath path(Path file) {
    List<Keyframe> keys =
        IntStream.range(0, keyframes.size())
            .mapToObj(
                k ->
                    Optional.ofNullable(keyframes.get(k))
                        .flatMap(Key::keyframe)
                        .orElseThrow(
                            () ->
                                new StippleException(
                                    file,
                                    "keyframe "
                                        + (k + 1)
                                        + " needs 0 to 3,600 seconds, a field of view between 0 and 180, a target apart from its position, and a way down across that line")))
            .toList();
    if (keys.stream().mapToDouble(Keyframe::seconds).distinct().count() < keys.size()) {
      throw new StippleException(file, "two keyframes have the same time");
    }
    return new CameraPath(keys, loops);
  }

  private static List<Double> numbers(Vector3dc vector) {
    return List.of(vector.x(), vector.y(), vector.z());
  }

  private static Vector3d vector(List<Double> numbers) {
    return numbers.size() == 3 && numbers.stream().allMatch(Objects::nonNull)
        ? new Vector3d(numbers.get(0), numbers.get(1), numbers.get(2))
        : new Vector3d(Double.NaN);
  }
}
