package org.stipple.gs.training;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.stipple.gs.bayes.Classifier;
import org.stipple.gs.bayes.Interpolation;
import org.stipple.gs.bayes.Trim;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.stereo.Stereo;
import org.stipple.scene.Column;
import org.stipple.scene.KdTree;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * The splats that training starts from: a faint ball at each point, as wide as the gaps to its
 * neighbours.
 */
final class Seed {

  /** In the training frame, for points that coincide. */
  private static final float LEAST_SIZE = 3e-4f;

  /** The points' columns that their splats inherit. */
  static final List<String> KEPT =
      Stream.concat(Stream.of(Capture.CONFIDENCE), Classifier.columns().stream()).toList();

  private Seed() {}

  /**
   * The points after those of BA-GS's steps that are switched on. Points that have classes keep
   * them, and are not interpolated twice.
   */
  static PointCloud points(Capture capture, TrainingSettings settings, Progress progress) {
    Capture current = capture;
    if (settings.needsPriors() && !Classifier.isClassified(capture.points())) {
      current =
          current.withPoints(Classifier.classify(current, settings.bayes(), progress.part(0, 0.6)));
    }
    if (settings.bayes().trim()) {
      current = current.withPoints(Trim.apply(current, settings.bayes(), progress.part(0.6, 0.7)));
    }
    if (settings.bayes().interpolate() && !current.points().table().has(Interpolation.ADDED)) {
      current =
          current.withPoints(Interpolation.apply(current, settings.bayes(), progress.part(0.7, 1)));
    }
    return current.points();
  }

  /**
   * The splats, in the training frame and in spatial order, with the points' confidence and priors.
   */
  static SplatLayer splats(PointCloud points, double opacity, Progress progress) {
    float[][] p = points.positions();
    Column spacing = points.table().columns().get(Stereo.SPACING);

    KdTree tree = new KdTree(p);
    int[] order = tree.order();
    float[] logSize = new float[order.length];
    IntToDoubleFunction given = row -> spacing == null ? 0 : spacing.get(row) / 2;
    for (int row = 0; row < order.length && spacing != null; row++) {
      logSize[row] = logOf(given.applyAsDouble(row));
    }
    tree.forEach(
        row -> given.applyAsDouble(row) == 0,
        4,
        "Sizing the splats",
        progress,
        (row, near) -> logSize[row] = logOf(near.spacing()));
    Table table =
        points
            .table()
            .without(
                points.table().columns().keySet().stream()
                    .filter(name -> !KEPT.contains(name))
                    .toArray(String[]::new))
            .withFloats(PointLayer.XYZ, p)
            .withFloats(SplatLayer.SCALE, logSize, logSize, logSize)
            .with(
                SplatLayer.OPACITY,
                Column.of(ScalarType.FLOAT32, order.length, _ -> SplatLayer.logit(opacity)));
    for (int k = 0; k < 4; k++) {
      double value = k == 0 ? 1 : 0;
      table =
          table.with(
              SplatLayer.ROTATION.get(k), Column.of(ScalarType.FLOAT32, order.length, _ -> value));
    }
    for (int channel = 0; channel < 3; channel++) {
      Column colour =
          points.hasColour()
              ? points.table().column(PointCloud.RGB.get(channel))
              : Column.of(ScalarType.UINT8, order.length, _ -> 128);
      table =
          table.with(
              SplatLayer.DC.get(channel),
              Column.of(
                  ScalarType.FLOAT32,
                  order.length,
                  row -> Harmonics.fromColour(colour.get(row) / 255)));
    }
    return new SplatLayer(table.gather(order), points.origin());
  }

  private static float logOf(double size) {
    return (float) StrictMath.log(Math.max(LEAST_SIZE, size));
  }
}
