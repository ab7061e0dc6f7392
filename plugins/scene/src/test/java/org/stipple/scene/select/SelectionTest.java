package org.stipple.scene.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.Bounds;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

class SelectionTest {
  private static final int SIDE = 60;
  private static final int SHEET = SIDE * SIDE;

  /** Two sheets of points that face the camera, at depths 4 and 5, and a stray in front. */
  private static final Item SHEETS =
      Item.of(
          "",
          new PointCloud(
              Table.ofRows(2 * SHEET + 1)
                  .with(
                      "x",
                      Column.of(
                          ScalarType.FLOAT32,
                          2 * SHEET + 1,
                          row -> row == 2 * SHEET ? 0 : (row % SIDE - 29.5) / 30))
                  .with(
                      "y",
                      Column.of(
                          ScalarType.FLOAT32,
                          2 * SHEET + 1,
                          row ->
                              row == 2 * SHEET
                                  ? -0.55
                                  : (Math.floorDiv(row % SHEET, SIDE) - 29.5) / 30))
                  .with(
                      "z",
                      Column.of(
                          ScalarType.FLOAT32,
                          2 * SHEET + 1,
                          row -> row == 2 * SHEET ? 2 : 4 + Math.floorDiv(row, SHEET)))));

  private static Eye eye(boolean orthographic) {
    return new Eye(
        new Camera(400, 400, 600, 600, 200, 200, Pose.at(new Quaterniond(), new Vector3d())),
        4,
        orthographic);
  }

  private static Placed placed(Item item) {
    return new Placed(item, Similarity.IDENTITY);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aShapeTakesTheSurfaceOrEveryDepth(boolean orthographic) {
    Eye eye = eye(orthographic);
    Shape circle = new Ellipse2D.Double(130, 150, 140, 140);
    ScreenRegion region = new ScreenRegion(circle, eye);
    Rows inside =
        Rows.where(
            2 * SHEET,
            row -> {
              Vector3d seen = eye.project(placed(SHEETS).position(row));
              return circle.contains(Math.floor(seen.x) + 0.5, Math.floor(seen.y) + 0.5);
            });
    Rows front = Rows.NONE.complement(SHEET);

    assertThat(region.through(placed(SHEETS)).count())
        .isCloseTo(inside.count(), withinPercentage(1));
    assertThat(region.surface(placed(SHEETS))).isEqualTo(region.through(placed(SHEETS)).and(front));
    assertThat(region.surface(placed(SHEETS.withHidden(front))))
        .isEqualTo(region.through(placed(SHEETS)).minus(front));
  }

  @Test
  void aClickTakesWhatIsUnderItAndNothingHiddenOrFarOff() {
    Vector3d seen = eye(false).project(placed(SHEETS).position(1234));

    assertThat(
            Picker.pick(List.of(placed(SHEETS)), eye(false), seen.x, seen.y, 2).orElseThrow().row())
        .isEqualTo(1234);
    assertThat(
            Picker.pick(
                    List.of(placed(SHEETS.withHidden(Rows.NONE.complement(SHEET)))),
                    eye(false),
                    seen.x,
                    seen.y,
                    2)
                .orElseThrow()
                .row())
        .isGreaterThan(SHEET);
    assertThat(Picker.pick(List.of(placed(SHEETS)), eye(false), 5, 5, 2)).isEmpty();
  }

  @Test
  void regionsAreInTheWorld() {
    Placed moved =
        new Placed(SHEETS, new Similarity(2, new Quaterniond(), new Vector3d(100, 0, 0)));

    assertThat(Regions.sphere(moved, moved.position(1000), 0.07))
        .isEqualTo(Rows.of(1000 - SIDE, 999, 1000, 1001, 1000 + SIDE));
    assertThat(
            Regions.box(moved, new Bounds(new Vector3d(100, -9, 9), new Vector3d(109, 9, 11)))
                .count())
        .isEqualTo(SHEET / 2);
  }

  @Test
  void growthFollowsTheSurfaceAndJumpsNoGap() {
    Item one = SHEETS.withSelected(Rows.of(1000));
    Rows grown = Growth.grow(one, Progress.NONE);

    assertThat(grown.count()).isEqualTo(9);
    assertThat(Growth.shrink(SHEETS.withSelected(grown), Progress.NONE)).isEqualTo(Rows.of(1000));
    assertThat(Growth.connected(one, 1000, Progress.NONE)).isEqualTo(Rows.NONE.complement(SHEET));
    assertThat(Growth.grow(SHEETS.withSelected(Rows.NONE.complement(SHEET)), Progress.NONE).count())
        .isEqualTo(SHEET);
  }

  @Test
  void aHistogramCountsEveryRowThatIsShown() {
    Histogram histogram =
        Histogram.of(SHEETS.withHidden(Rows.of(0)).withSelected(Rows.of(SHEET)), "z");

    assertThat(histogram.all()).startsWith(SHEET).endsWith(SHEET);
    assertThat(histogram.selected()).startsWith(0).endsWith(1);
  }

  @Test
  void aSampleIsOfTheRowsAndHasNoneTwice() {
    Rows odd = Rows.where(1000, row -> row % 2 == 1);

    assertThat(odd.sample(499)).hasSize(499).doesNotHaveDuplicates().isSorted();
    assertThat(Rows.of(odd.sample(40)).minus(odd).isEmpty()).isTrue();
    assertThat(Rows.of(odd.sample(9999))).isEqualTo(odd);
  }
}
