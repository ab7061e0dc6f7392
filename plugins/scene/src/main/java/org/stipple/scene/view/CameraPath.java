package org.stipple.scene.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.Pose;
import org.stipple.scene.Similarity;
import org.stipple.scene.select.Eye;

/**
 * A smooth way through keyframes, which are in the order of their times.
 *
 * @param loops whether it goes on from the last to the first, in the mean time between two
 */
public record CameraPath(List<Keyframe> keys, boolean loops) {
  public static final CameraPath NONE = new CameraPath(List.of(), false);

  /** The usual seconds from one keyframe to the next. */
  public static final double GAP = 2;

  private static final int TURNTABLE_KEYS = 12;

  public CameraPath {
    keys = keys.stream().sorted(Comparator.comparingDouble(Keyframe::seconds)).toList();
  }

  /** Once around a view's target, about its way up. */
  public static CameraPath turntable(Eye start, Vector3dc up) {
    Keyframe first = Keyframe.of(0, start);
    return new CameraPath(
        IntStream.range(0, TURNTABLE_KEYS)
            .mapToObj(
                k ->
                    new Keyframe(
                        k,
                        Similarity.about(
                                first.target(),
                                1,
                                new Quaterniond()
                                    .fromAxisAngleRad(up, 2 * Math.PI * k / TURNTABLE_KEYS))
                            .apply(first.pose()),
                        first.focal(),
                        first.focus(),
                        first.orthographic()))
            .toList(),
        true);
  }

  /** Through cameras in their order, at an even pace. The subject is where the scene lies. */
  public static CameraPath through(List<Camera> cameras, List<Vector3d> subject) {
    List<Keyframe> keys = new ArrayList<>();
    for (Camera camera : cameras) {
      double depth = Framing.depthFrom(camera, subject);
      Keyframe key =
          Keyframe.of(
              0,
              new Eye(
                  camera, depth > 0 ? depth : keys.isEmpty() ? 1 : keys.getLast().focus(), false));
      // Going round something moves the camera and turns it, and is counted once.
      keys.add(
          keys.isEmpty()
              ? key
              : key.at(
                  keys.getLast().seconds()
                      + 1e-3
                      + Math.max(
                          key.pose().angleTo(keys.getLast().pose()),
                          key.pose().centre().distance(keys.getLast().pose().centre())
                              / key.focus())));
    }
    CameraPath path = new CameraPath(keys, false);
    return path.lasting(Math.clamp(3 * path.seconds(), 4, 60));
  }

  public double seconds() {
    return keys.isEmpty()
        ? 0
        : keys.getLast().seconds()
            + (loops && keys.size() > 1
                ? (keys.getLast().seconds() - keys.getFirst().seconds()) / (keys.size() - 1)
                : 0);
  }

  /** The same way, faster or slower. */
  public CameraPath lasting(double nextSeconds) {
    return seconds() == 0
        ? this
        : new CameraPath(
            keys.stream().map(key -> key.at(key.seconds() * nextSeconds / seconds())).toList(),
            loops);
  }

  /** Adds a keyframe, in place of any at the same time. */
  public CameraPath with(Keyframe key) {
    return new CameraPath(
        Stream.concat(
                keys.stream().filter(old -> Math.abs(old.seconds() - key.seconds()) > 1e-6),
                Stream.of(key))
            .toList(),
        loops);
  }

  public CameraPath without(Keyframe key) {
    return new CameraPath(keys.stream().filter(old -> !old.equals(key)).toList(), loops);
  }

  public CameraPath mapped(Similarity map) {
    return new CameraPath(
        keys.stream()
            .map(
                key ->
                    new Keyframe(
                        key.seconds(),
                        map.apply(key.pose()),
                        key.focal(),
                        map.scale() * key.focus(),
                        key.orthographic()))
            .toList(),
        loops);
  }

  /** A film's frames. One that loops leaves out the last, which is the first again. */
  public List<Keyframe> frames(double perSecond) {
    int count = (int) Math.max(2, Math.round(seconds() * perSecond));
    return IntStream.range(0, count)
        .mapToObj(frame -> at(seconds() * frame / (loops ? count : count - 1)))
        .toList();
  }

  /** It must have a keyframe. */
  public Keyframe at(double seconds) {
    int next = (int) keys.stream().filter(key -> key.seconds() <= seconds).count();
    if (keys.size() == 1 || (!loops && (next == 0 || next == keys.size()))) {
      return keys.get(Math.max(0, next - 1)).at(seconds);
    }
    List<Keyframe> near = IntStream.rangeClosed(next - 2, next + 1).mapToObj(this::key).toList();
    double[] weights = weights(near.stream().mapToDouble(Keyframe::seconds).toArray(), seconds);
    Vector3d target = new Vector3d();
    Quaterniond turn = new Quaterniond(0, 0, 0, 0);
    Quaterniond last = new Quaterniond(near.getFirst().pose().rotation());
    double focal = 0;
    double focus = 0;
    for (int k = 0; k < 4; k++) {
      Quaterniondc own = near.get(k).pose().rotation();
      last = own.mul(own.dot(last) < 0 ? -1 : 1, new Quaterniond());
      turn.add(last.mul(weights[k], new Quaterniond()));
      target.fma(weights[k], near.get(k).target());
      focal += weights[k] * Math.log(near.get(k).focal());
      focus += weights[k] * Math.log(near.get(k).focus());
    }
    Pose turned = new Pose(turn.normalize(), new Vector3d());
    return new Keyframe(
        seconds,
        Pose.at(turn, target.fma(-Math.exp(focus), turned.forward())),
        Math.exp(focal),
        Math.exp(focus),
        near.get(1).orthographic());
  }

  /** Beyond an end there is the other end if it loops, and else that end again. */
  private Keyframe key(int index) {
    Keyframe key =
        keys.get(loops ? Math.floorMod(index, keys.size()) : Math.clamp(index, 0, keys.size() - 1));
    return loops ? key.at(key.seconds() + Math.floorDiv(index, keys.size()) * seconds()) : key;
  }

  /** Those of four values in a Catmull-Rom spline, between the middle two of their times. */
  private static double[] weights(double[] times, double seconds) {
    double span = times[2] - times[1];
    double s = (seconds - times[1]) / span;
    double blend = s * s * (3 - 2 * s);
    double leaving = s * (1 - s) * (1 - s) * span / (times[2] - times[0]);
    double arriving = s * s * (s - 1) * span / (times[3] - times[1]);
    return new double[] {-leaving, 1 - blend - arriving, blend + leaving, arriving};
  }
}
