package org.stipple.gs.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4dc;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.formats.Clouds;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.OutputFile;
import org.stipple.formats.Pictures;
import org.stipple.formats.Writers;
import org.stipple.gs.capture.layout.ColmapPoints;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;

/** The inside of a painted ball, from which tests write captures as each tool does. */
final class Room {
  static final int VIEWS = 3;

  private Room() {}

  /** The true camera of a view, for photos of a size. */
  static Camera camera(int view, int width, int height) {
    double focal = 0.9 * Math.max(width, height);
    Vector3d eye = new Vector3d(0.8 * view - 0.5, 0.3 - 0.2 * view, 0.2 * view * view);
    return new Camera(
        width,
        height,
        focal,
        focal,
        width / 2.0,
        height / 2.0,
        Pose.lookingAt(eye, new Vector3d(3 - 1.5 * view, 1, 3), new Vector3d(0.1, -1, 0)));
  }

  /** What a place in a picture shows. */
  static Vector3d point(Camera camera, double u, double v) {
    Vector3d eye = camera.pose().centre();
    Vector3d ray = camera.pose().rotation().transformInverse(camera.ray(u, v)).normalize();
    double along = -eye.dot(ray);
    return ray.mul(along + Math.sqrt(along * along + 16 - eye.lengthSquared())).add(eye);
  }

  static int colour(Vector3dc p) {
    double[] rgb = new double[3];
    Arrays.setAll(
        rgb,
        k ->
            0.5
                + 0.25 * Math.sin((2 + k) * p.x() + 3 * Math.sin(2.3 * p.y() + k))
                + 0.2 * Math.sin(7 * p.z() + (5 + 2 * k) * p.y() + 4 * Math.sin(3.1 * p.x())));
    return Picture.pack(rgb[0], rgb[1], rgb[2]);
  }

  static Picture photo(Camera camera) {
    return new Picture(
        camera.width(),
        camera.height(),
        IntStream.range(0, camera.width() * camera.height())
            .parallel()
            .map(
                i ->
                    colour(
                        point(
                            camera,
                            i % camera.width() + 0.5,
                            Math.floorDiv(i, camera.width()) + 0.5)))
            .toArray());
  }

  /** Writes the views' photos under names with %d in them. */
  static void photos(Path folder, String names, int width, int height) {
    for (int view = 0; view < VIEWS; view++) {
      Pictures.write(photo(camera(view, width, height)), folder.resolve(names.formatted(view)));
    }
  }

  /** A point for each pixel, as a network lifts them. */
  static List<Vector3d> pointMap(Camera network) {
    return IntStream.range(0, network.width() * network.height())
        .mapToObj(i -> point(network, i % network.width(), Math.floorDiv(i, network.width())))
        .toList();
  }

  /** Some points that the cameras see. */
  static List<Vector3d> sparse() {
    Random random = new Random(1);
    return IntStream.range(0, 1500)
        .mapToObj(
            i -> point(camera(i % VIEWS, 300, 200), random.nextDouble(300), random.nextDouble(200)))
        .toList();
  }

  static void ply(List<Vector3d> points, Path file) {
    double[] values =
        points.stream()
            .flatMapToDouble(
                p ->
                    DoubleStream.of(
                        p.x,
                        p.y,
                        p.z,
                        colour(p) >> 16,
                        (colour(p) >> 8) & 0xff,
                        colour(p) & 0xff,
                        0))
            .toArray();
    Writers.write(
        Clouds.of(ColmapPoints.table(values).without(ColmapPoints.ID), file, new ArrayList<>()),
        file,
        Progress.NONE);
  }

  /**
   * A text model with one camera's line, the poses changed as an exporter might, and sparse points.
   */
  static void colmap(Path model, String camera, String names, UnaryOperator<Pose> written) {
    text(model.resolve("cameras.txt"), "1 " + camera + "\n");
    text(
        model.resolve("images.txt"),
        IntStream.range(0, VIEWS)
            .mapToObj(
                view -> {
                  Pose pose = written.apply(camera(view, 1, 1).pose());
                  Quaterniondc q = pose.rotation();
                  return words(
                          view + 1,
                          q.w(),
                          q.x(),
                          q.y(),
                          q.z(),
                          pose.translation().x(),
                          pose.translation().y(),
                          pose.translation().z(),
                          1,
                          names.formatted(view))
                      + "\n\n";
                })
            .collect(Collectors.joining()));
    ply(sparse(), model.resolve("points3D.ply"));
  }

  static String words(Object... values) {
    return Stream.of(values).map(String::valueOf).collect(Collectors.joining(" "));
  }

  static void text(Path file, String text) {
    OutputFile.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  static List<List<Double>> rows(Matrix4dc matrix) {
    return IntStream.range(0, 4)
        .mapToObj(row -> IntStream.range(0, 4).mapToObj(column -> matrix.get(column, row)).toList())
        .toList();
  }

  static float[] floats(Stream<? extends Number> values) {
    double[] all = values.mapToDouble(Number::doubleValue).toArray();
    return Column.of(ScalarType.FLOAT32, all.length, i -> all[i]).toFloats();
  }

  /**
   * Reads as the window does. Each photo must show what its camera sees, and only the warnings with
   * these words may come.
   */
  static Capture check(Path source, String... warnings) {
    Imported imported = Formats.read(source, Progress.NONE);
    Capture capture = Capture.in(imported.group()).orElseThrow();
    assertThat(imported.warnings()).hasSameSizeAs(warnings);
    for (int k = 0; k < warnings.length; k++) {
      assertThat(imported.warnings().get(k)).contains(warnings[k]);
    }
    assertThat(capture.views().list())
        .isNotEmpty()
        .allSatisfy(
            view -> assertThat(view.photo().read().psnr(photo(view.camera()))).isGreaterThan(30));
    return capture;
  }
}
