package org.stipple.gs.capture;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Table;

/** What InstantSplat's MASt3R step saves beside its COLMAP model. Any of it may be absent. */
final class InstantSplatFiles {
  static final String FOCALS = "non_scaled_focals.npy";
  static final String CONFIDENCES = "confidence_dsp.npy";
  static final String POINT_MAPS = "points3D_all.npy";

  private final Path model;
  private final float[] focals;

  InstantSplatFiles(Path model) {
    this.model = model;
    focals = array(FOCALS).map(Npy::values).orElseGet(() -> new float[0]);
  }

  /** Whether InstantSplat made this model. */
  boolean present() {
    return Stream.of(FOCALS, CONFIDENCES, POINT_MAPS).map(model::resolve).anyMatch(Files::exists)
        || Formats.nameOf(model.resolve("..")).matches("sparse_\\d+");
  }

  /**
   * The shot's camera with its true intrinsics. InstantSplat writes the first view's focal length
   * for all, and scales it as if the network's crop were a stretch, which makes fy 1.5% too long
   * for 3:2 photos.
   */
  Camera corrected(ColmapModel.Shot shot) {
    Camera written = shot.camera();
    return network(shot)
        .map(
            network -> {
              double scale =
                  Math.max(
                      (double) network.width() / written.width(),
                      (double) network.height() / written.height());
              int width = (int) Math.rint(written.width() * scale);
              int height = (int) Math.rint(written.height() * scale);
              int left = width / 2 - network.width() / 2;
              int top = height / 2 - network.height() / 2;
              return new Camera(
                      width,
                      height,
                      network.fx(),
                      network.fy(),
                      network.cx() + left,
                      network.cy() + top,
                      written.pose())
                  .resized(written.width(), written.height());
            })
        .orElse(written);
  }

  /** The world position of each pixel of each of the network's pictures. */
  Optional<Npy> pointMaps() {
    return array(POINT_MAPS);
  }

  @Nullable DepthMap depth(ColmapModel.Shot shot, Npy maps) {
    Camera network = network(shot).orElse(null);

    if (network == null
        || !maps.shape().equals(List.of(focals.length, network.height(), network.width(), 3))) {
      return null;
    }
    Matrix4d toCamera = network.pose().matrix();
    float[] points = maps.values();
    float[] z = new float[network.width() * network.height()];
    for (int pixel = 0, at = 3 * (shot.id() - 1) * z.length; pixel < z.length; pixel++, at += 3) {
      double depth =
          toCamera.m02() * points[at]
              + toCamera.m12() * points[at + 1]
              + toCamera.m22() * points[at + 2]
              + toCamera.m32();
      z[pixel] = depth > 0 && Double.isFinite(depth) ? (float) depth : Float.NaN;
    }
    // The network puts pixel centres at whole numbers.
    return new DepthMap(
        new Camera(
            network.width(),
            network.height(),
            network.fx(),
            network.fy(),
            network.cx() + 0.5,
            network.cy() + 0.5,
            network.pose()),
        z);
  }

  /**
   * Adds the confidences to the rows of the model's PLY, and drops its normals, which are all zero.
   */
  Table withConfidence(Table points, List<Note> notes) {
    return array(CONFIDENCES)
        .map(
            confidence -> {
              if (confidence.values().length == points.rows()) {
                return points
                    .with(Capture.CONFIDENCE, Column.of(confidence.values()))
                    .without("nx", "ny", "nz");
              }
              notes.add(
                  Note.warning(
                      model.resolve(CONFIDENCES)
                          + ": left out, because it has "
                          + confidence.values().length
                          + " values for "
                          + points.rows()
                          + " points"));
              return points;
            })
        .orElse(points);
  }

  /** The network's picture. Its size follows from how the first view's focal length was scaled. */
  private Optional<Camera> network(ColmapModel.Shot shot) {
    if (shot.id() < 1 || shot.id() > focals.length || !(focals[shot.id() - 1] > 0)) {
      return Optional.empty();
    }
    Camera written = shot.camera();
    double width = (double) focals[0] * written.width() / written.fx();
    double height = (double) focals[0] * written.height() / written.fy();
    if (!(Math.abs(width / 16 - Math.rint(width / 16)) < 1e-3
        && Math.abs(height / 16 - Math.rint(height / 16)) < 1e-3)) {
      return Optional.empty();
    }
    double focal = focals[shot.id() - 1];
    return Optional.of(
        new Camera(
            (int) Math.round(width),
            (int) Math.round(height),
            focal,
            focal,
            Math.rint(width) / 2,
            Math.rint(height) / 2,
            written.pose()));
  }

  private Optional<Npy> array(String name) {
    return Optional.of(model.resolve(name)).filter(Files::exists).map(Npy::read);
  }
}
