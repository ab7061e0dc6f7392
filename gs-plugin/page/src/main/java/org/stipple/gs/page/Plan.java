package org.stipple.gs.page;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.stipple.scene.Camera;
import org.stipple.scene.Similarity;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Keyframe;
import org.stipple.scene.view.Lighting;
import org.stipple.scene.view.Orbit;

/**
 * What {@code viewer.js} is told, as JSON, in the page's frame. It has no name from the scene.
 *
 * @param surfaces the part that has the meshes and clouds, or ""
 * @param near the near plane's share of the distance to the target
 */
record Plan(
    List<Splats> splats,
    String surfaces,
    boolean hasEdges,
    Light light,
    List<Float> up,
    double near,
    Shot view,
    List<Moment> path,
    boolean loops) {
  /** The viewer joins the samples of a path by straight lines. */
  private static final int SAMPLES_PER_KEY = 24;

  /** A part that holds splats, with the variance of their mark. */
  record Splats(String part, String format, float antialiasing, Place place) {}

  record Place(double scale, List<Float> rotation, List<Float> position) {
    static Place of(Similarity map) {
      return new Place(map.scale(), numbers(map.rotation()), numbers(map.translation()));
    }
  }

  record Light(List<Float> toSun, List<Float> sun, List<Float> ambient) {
    static Light of(Lighting lighting, Vector3dc up) {
      return new Light(
          numbers(lighting.toSun(up)),
          numbers(lighting.sunColour()),
          numbers(lighting.ambientColour()));
    }
  }

  /** A picture that the viewer fits into its window. */
  record Lens(int width, int height, float fx, float fy, float cx, float cy) {}

  /** The rotation is from the camera to the world, and that camera has y up and looks along -z. */
  record Shot(
      List<Float> target, List<Float> rotation, float focus, Lens lens, boolean orthographic) {
    static Shot of(Orbit view, Similarity toPage) {
      Camera own = view.through();
      return of(own == null ? view.eye(1, 1) : view.eye(own.width(), own.height()), toPage);
    }

    static Shot of(Eye eye, Similarity toPage) {
      Camera camera = eye.camera();
      return new Shot(
          numbers(toPage.apply(Keyframe.of(0, eye).target())),
          numbers(
              toPage.apply(camera.pose()).rotation().conjugate(new Quaterniond()).rotateX(Math.PI)),
          (float) (toPage.scale() * eye.focus()),
          new Lens(
              camera.width(),
              camera.height(),
              (float) camera.fx(),
              (float) camera.fy(),
              (float) camera.cx(),
              (float) camera.cy()),
          eye.orthographic());
    }
  }

  record Moment(float seconds, Shot shot) {}

  /** From the start to the end, and through each keyframe. Empty if there is nothing to play. */
  static List<Moment> moments(CameraPath path, Similarity toPage) {
    if (path.keys().size() < 2) {
      return List.of();
    }
    double[] times =
        DoubleStream.concat(
                DoubleStream.of(0, path.seconds()),
                path.keys().stream().mapToDouble(Keyframe::seconds))
            .distinct()
            .sorted()
            .toArray();
    return IntStream.rangeClosed(0, SAMPLES_PER_KEY * (times.length - 1))
        .mapToDouble(
            k -> {
              double from = times[k / SAMPLES_PER_KEY];
              double to = times[Math.ceilDiv(k, SAMPLES_PER_KEY)];
              return from + (to - from) * (k % SAMPLES_PER_KEY) / SAMPLES_PER_KEY;
            })
        .mapToObj(time -> new Moment((float) time, Shot.of(path.at(time).eye(1, 1), toPage)))
        .toList();
  }

  static List<Float> numbers(Vector3dc v) {
    return List.of((float) v.x(), (float) v.y(), (float) v.z());
  }

  private static List<Float> numbers(Quaterniondc q) {
    return List.of((float) q.x(), (float) q.y(), (float) q.z(), (float) q.w());
  }
}
