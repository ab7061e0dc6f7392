package org.stipple.gs.bayes;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.View;
import org.stipple.scene.Column;
import org.stipple.scene.Neighbours;
import org.stipple.scene.Parallel;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.geometry.Neighbourhood;

/**
 * Adds points halfway between each point of class C and near neighbours on the same surface. A new
 * point takes its colour from the photos, or without any from its two ends, and every other column
 * from its parent.
 */
public final class Interpolation {
  /** The column that is 1 for the points that were added. */
  public static final String ADDED = "interpolated";

  static final int NEIGHBOURS = 6;

  /**
   * Seen from a camera, a step that is more than this share depth crosses a jump, not a surface.
   */
  private static final double MAX_DEPTH_SHARE = 0.9;

  /** So does one that changes the depth by more than this share. */
  private static final double MAX_JUMP = 0.02;

  private final Capture capture;
  private final float[][] positions;

  /** Each point of class C, once for every point that it may get. */
  private final int[] parents;

  private final float[][] middles;
  private final int[] partners;

  /**
   * For each middle, the sums of red, green and blue over the views that see it, and their number.
   */
  private final int[][] seen;

  private Interpolation(Capture capture, int[] parents) {
    this.capture = capture;
    this.parents = parents;
    positions = capture.points().positions();
    partners = new int[parents.length];
    middles = new float[3][parents.length];
    seen = new int[4][parents.length];
  }

  /** The capture's points must be classified. */
  public static PointCloud apply(Capture capture, BayesSettings settings, Progress progress) {
    return apply(capture, settings, _ -> true, progress);
  }

  /** Only some points of class C get new ones, which come after all the old. */
  public static PointCloud apply(
      Capture capture, BayesSettings settings, IntPredicate among, Progress progress) {
    PointCloud points = capture.points();
    Interpolation work =
        new Interpolation(
            capture,
            IntStream.range(0, points.count())
                .filter(PointClass.C.members(points.table(), settings.tau()).and(among))
                .flatMap(row -> IntStream.range(0, settings.midpoints()).map(_ -> row))
                .toArray());
    work.choosePartners(
        PointClass.D.members(points.table(), settings.tau()),
        settings.midpoints(),
        progress.part(0, 0.5));
    float[] density = Priors.of(points.table()).density().toFloats();
    List<View> views = capture.views().list();
    Parallel.forEach(
        views.size(),
        "Interpolating",
        progress.part(0.5, 1),
        view -> work.look(views.get(view), density));
    if (views.isEmpty()) {
      work.blend();
    }
    return points.withTable(points.table().append(work.added()));
  }

  /** The farthest of the near neighbours, since that is where the gap is. */
  private void choosePartners(IntPredicate outlier, int each, Progress progress) {
    Neighbourhood around = Neighbourhood.of(capture.points());
    Shape shape = new Shape(capture.points());
    List<Vector3d> eyes =
        capture.views().cameras().stream()
            .map(camera -> capture.local(camera).pose().centre())
            .toList();
    Parallel.forBlocks(
        parents.length,
        "Interpolating",
        progress,
        (from, to) -> {
          Neighbours near = new Neighbours(NEIGHBOURS + 1);
          for (int i = from; i < to; i++) {
            Vector3d point = point(parents[i]);
            around.find(parents[i], near);
            Predicate<Vector3d> staysOnSurface =
                eyes.isEmpty()
                    ? shape.alongSurface(parents[i])
                    : acrossRay(
                        Collections.min(eyes, Comparator.comparingDouble(point::distanceSquared))
                            .sub(point, new Vector3d()));
            partners[i] = parents[i];
            for (int rank = near.size() - 1, left = i % each; rank > 0 && left >= 0; rank--) {
              Vector3d step = point(near.row(rank)).sub(point);
              if (!outlier.test(near.row(rank)) && staysOnSurface.test(step)) {
                partners[i] = left-- == 0 ? near.row(rank) : parents[i];
              }
            }
            for (int axis = 0; axis < 3; axis++) {
              middles[axis][i] = (positions[axis][parents[i]] + positions[axis][partners[i]]) / 2;
            }
          }
        });
  }

  private static Predicate<Vector3d> acrossRay(Vector3dc ray) {
    return step ->
        Math.abs(step.dot(ray)) / ray.length()
            < Math.min(MAX_DEPTH_SHARE * step.length(), MAX_JUMP * ray.length());
  }

  private void blend() {
    IntUnaryOperator colours = capture.points().colours();
    for (int i = 0; i < parents.length; i++) {
      for (int end : new int[] {parents[i], partners[i]}) {
        for (int channel = 0; channel < 3; channel++) {
          seen[channel][i] += (colours.applyAsInt(end) >> (16 - 8 * channel)) & 0xff;
        }
        seen[3][i]++;
      }
    }
  }

  private void look(View view, float[] density) {
    Surface surface = Surface.of(capture, view, positions, density);
    addColours(view, surface, view.picture(Surface.SIZE));
  }

  /** The sums are whole numbers, so the order of the views does not matter. */
  private synchronized void addColours(View view, Surface surface, Picture photo) {
    Projector onSurface = new Projector(surface.camera);
    Projector onPhoto = new Projector(capture.local(view.camera()));
    for (int i = 0; i < parents.length; i++) {
      if (onSurface.project(middles, i)
          && surface.agrees(onSurface)
          && onPhoto.project(middles, i)) {
        int pixel = onPhoto.pixel(photo.width(), photo.height());
        for (int channel = 0; channel < 3; channel++) {
          seen[channel][i] += photo.channel(pixel % photo.width(), pixel / photo.width(), channel);
        }
        seen[3][i]++;
      }
    }
  }

  /** The middles that some view sees on its surface. Two points that chose each other give one. */
  private Table added() {
    Set<Long> pairs = new HashSet<>();
    int[] kept =
        IntStream.range(0, parents.length)
            .filter(
                i ->
                    seen[3][i] > 0
                        && partners[i] != parents[i]
                        && pairs.add(
                            (long) Math.min(parents[i], partners[i]) * positions[0].length
                                + Math.max(parents[i], partners[i])))
            .toArray();
    Table table =
        capture.points().table().gather(Arrays.stream(kept).map(i -> parents[i]).toArray());
    for (int k = 0; k < 3; k++) {
      float[] middle = middles[k];
      int[] sums = seen[k];
      table = table.with(PointLayer.XYZ.get(k), Column.of(middle).gather(kept));
      if (capture.points().hasColour()) {
        table =
            table.with(
                PointCloud.RGB.get(k),
                Column.of(
                    ScalarType.UINT8, kept.length, i -> (double) sums[kept[i]] / seen[3][kept[i]]));
      }
    }
    return table.with(ADDED, Column.of(ScalarType.UINT8, kept.length, _ -> 1));
  }

  private Vector3d point(int row) {
    return new Vector3d(positions[0][row], positions[1][row], positions[2][row]);
  }
}
