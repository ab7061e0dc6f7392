package org.stipple.gs.capture.layout;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.DepthMap;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Table;

/** What InstantSplat's MASt3R step saves beside its COLMAP model. Any of it may be absent. */
public final class InstantSplatFiles {
  public static final String FOCALS = "non_scaled_focals.npy";
  public static final String CONFIDENCES = "confidence_dsp.npy";
  public static final String POINT_MAPS = "points3D_all.npy";

  /** What focal lengths and point maps were called before MASt3R took DUSt3R's place. */
  private static final String OLD_FOCALS = "focal.npy";

  private static final String OLD_POINT_MAPS = "pts_4_3dgs_all.npy";

  private final Path model;
  private final float[] focals;

  InstantSplatFiles(Path model) {
    this.model = model;
    focals =
        array(FOCALS).or(() -> array(OLD_FOCALS)).map(Npy::values).orElseGet(() -> new float[0]);
  }

  /** Whether InstantSplat made this model. */
  boolean present() {
    return Stream.of(FOCALS, CONFIDENCES, POINT_MAPS, OLD_POINT_MAPS)
            .map(model::resolve)
            .anyMatch(Files::exists)
        || Formats.nameOf(model.resolve("..")).matches("sparse_\\d+");
  }

  /**
   * The image's camera with its true intrinsics. InstantSplat writes the first view's focal length
   * for all, and scales it as if the network's crop were a stretch, which makes fy 1.5% too long
   * for 3:2 photos.
   */
  Camera corrected(ColmapModel.Image image) {
    Camera written = image.camera();
    return network(image)
        .map(
            network ->
                Sizing.CROP.apply(network, new Pictures.Size(written.width(), written.height())))
        .orElse(written);
  }

  /** The world position of each pixel of each of the network's pictures. */
  Optional<Npy> pointMaps() {
    return array(POINT_MAPS).or(() -> array(OLD_POINT_MAPS));
  }

  @Nullable DepthMap depth(ColmapModel.Image image, Npy maps) {
    Camera network = network(image).orElse(null);

    long each = network == null ? 0 : 3L * network.width() * network.height();
    return network == null || maps.values().length != each * focals.length
        ? null
        : DepthMap.ofPoints(network, maps.values(), (int) each * (image.id() - 1));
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

  /**
   * The network's picture. Its size follows from how the focal length was scaled: the first view's,
   * or once its own.
   */
  private Optional<Camera> network(ColmapModel.Image image) {
    if (image.id() < 1 || image.id() > focals.length || !(focals[image.id() - 1] > 0)) {
      return Optional.empty();
    }
    Camera written = image.camera();
    double scaled = focals[Files.exists(model.resolve(FOCALS)) ? 0 : image.id() - 1];
    double width = scaled * written.width() / written.fx();
    double height = scaled * written.height() / written.fy();
    if (!(Math.min(width, height) > 15
        && Math.max(width, height) < 1 << 14
        && Math.abs(width / 16 - Math.rint(width / 16)) < 1e-3
        && Math.abs(height / 16 - Math.rint(height / 16)) < 1e-3)) {
      return Optional.empty();
    }
    double focal = focals[image.id() - 1];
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
