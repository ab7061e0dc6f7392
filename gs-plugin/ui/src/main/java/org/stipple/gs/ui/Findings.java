package org.stipple.gs.ui;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.gs.bayes.Priors;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.View;
import org.stipple.gs.training.StateColumns;
import org.stipple.gs.training.TrainingSettings;
import org.stipple.scene.Camera;
import org.stipple.scene.Placed;
import org.stipple.scene.Projector;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;
import org.stipple.scene.geometry.Patch;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.viewport.Sketch;

/**
 * All that the inspector shows of one point or splat.
 *
 * @param figures in order, by their names
 * @param axes the half axes of its uncertainty ellipsoid in the world, if it has one
 */
record Findings(
    Placed placed,
    int row,
    Map<String, String> figures,
    List<Vector3d> axes,
    List<Findings.Sighting> sightings) {
  private static final int MOST_PHOTOS = 24;

  /** A crop has this share of its photo's longer side. */
  private static final int CROP_SHARE = 12;

  /** What is nearer than this share of the depth hides it. */
  private static final double IN_FRONT = 0.95;

  /**
   * A photo that has it in view.
   *
   * @param crop is centred on it
   * @param pixel the size of one of the photo's pixels there, in the world
   * @param ray the unit direction in which the photo sees it, in the world
   */
  record Sighting(String name, BufferedImage crop, boolean hidden, double pixel, Vector3d ray) {}

  /** {@code settings} are those of the run that it is, or would be, trained in. */
  static Findings of(Placed placed, int row, List<View> views, TrainingSettings settings) {
    Table table = placed.item().points().table();
    List<Sighting> sightings =
        views.stream()
            .filter(view -> sees(view, placed, row))
            .limit(MOST_PHOTOS)
            .toList()
            .parallelStream()
            .map(view -> sighting(view, placed, row))
            .sorted(Comparator.comparing(Sighting::hidden))
            .toList();
    List<Sighting> seeing = sightings.stream().filter(sighting -> !sighting.hidden).toList();
    Map<String, String> figures = new LinkedHashMap<>();
    Vector3d at = placed.position(row);
    for (String column : List.of(Priors.DENSITY, Priors.GRADIENT, Capture.CONFIDENCE)) {
      if (table.has(column)) {
        figures.put(
            column.substring(0, 1).toUpperCase(Locale.ROOT) + column.substring(1),
            Sketch.number(table.column(column).get(row)));
      }
    }
    Optional<Matrix3d> covariance =
        StateColumns.covariance(table, row).map(p -> turned(p, placed.toWorld()));
    if (Subject.hasClasses(placed.item())) {
      double evidence = Priors.of(table).evidence(row);
      double noise = settings.filter().noiseFor(evidence);
      figures.put("Densifies above", Sketch.number(settings.density().thresholdFor(evidence)));
      figures.put("Kalman noise", Sketch.number(noise));
      covariance =
          covariance.or(
              () ->
                  Optional.of(
                      StateColumns.covariance(seeing.stream().map(Sighting::ray).toList(), noise)));
    }
    OptionalDouble pixel = sightings.stream().mapToDouble(Sighting::pixel).min();
    List<Vector3d> axes =
        covariance
            .filter(_ -> pixel.isPresent())
            .map(p -> axes(p, pixel.getAsDouble()))
            .orElse(List.of());
    if (!axes.isEmpty()) {
      figures.put(
          "Uncertainty",
          axes.stream()
              .map(axis -> String.format(Locale.ROOT, "%.2g", axis.length()))
              .collect(Collectors.joining("  ")));
    }
    figures.put(
        "Position", Sketch.number(at.x) + "  " + Sketch.number(at.y) + "  " + Sketch.number(at.z));
    return new Findings(placed, row, figures, axes, sightings);
  }

  private static boolean sees(View view, Placed placed, int row) {
    Vector3d at = placed.item().points().position(row);
    return new Projector(view.camera()).project(at.x, at.y, at.z);
  }

  private static Sighting sighting(View view, Placed placed, int row) {
    Camera camera =
        view.camera()
            .withPose(placed.toWorld().apply(view.camera().pose()))
            .limitedTo(PhotoCache.LARGE);
    Vector3d seen = new Eye(camera, 1, false).project(placed.position(row));
    Eye eye = new Eye(camera, seen.z, false);
    boolean hidden =
        Picker.pick(List.of(placed), eye, seen.x, seen.y, camera.width() / 400.0)
            .filter(hit -> hit.miss() == 0 && hit.depth() < IN_FRONT * seen.z)
            .isPresent();
    int size = Math.max(16, Math.max(camera.width(), camera.height()) / CROP_SHARE) | 1;
    BufferedImage crop = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = crop.createGraphics();
    PhotoCache.image(view, PhotoCache.LARGE)
        .ifPresent(
            photo ->
                graphics.drawImage(photo, size / 2 - (int) seen.x, size / 2 - (int) seen.y, null));
    graphics.dispose();
    return new Sighting(
        view.name(), crop, hidden, eye.pixelSize(seen.z), eye.direction(seen.x, seen.y));
  }

  private static Matrix3d turned(Matrix3d covariance, Similarity toWorld) {
    Matrix3d turn = new Matrix3d().set(toWorld.rotation());
    return new Matrix3d(turn).mul(covariance).mul(turn.transpose());
  }

  /** P has no unit, so 1 stands for a pixel's footprint. */
  private static List<Vector3d> axes(Matrix3d covariance, double pixel) {
    Patch shape = Patch.of(new Vector3d(), covariance);
    List<Vector3dc> directions =
        List.of(shape.major(), shape.normal().cross(shape.major(), new Vector3d()), shape.normal());
    return IntStream.range(0, 3)
        .mapToObj(
            k -> directions.get(k).mul(pixel * Math.sqrt(shape.variances().get(k)), new Vector3d()))
        .toList();
  }
}
