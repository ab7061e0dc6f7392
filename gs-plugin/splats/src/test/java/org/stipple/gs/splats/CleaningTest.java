package org.stipple.gs.splats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Rectangle;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Edits;
import org.stipple.scene.Group;
import org.stipple.scene.Item;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;
import org.stipple.scene.select.Eye;
import org.stipple.scene.select.Picker;
import org.stipple.scene.select.Regions;
import org.stipple.scene.select.ScreenRegion;

class CleaningTest {
  private static final int ROWS = 6000;

  /** A random scatter on the plane z = 0, as flat splats. */
  private static final SplatLayer FLOOR = FlatSplats.of(scatter(), Progress.NONE);

  private static PointCloud scatter() {
    Random random = new Random(1);
    Table table = Table.ofRows(ROWS).with("z", Column.of(new float[ROWS]));
    for (String name : List.of("x", "y")) {
      table = table.with(name, Column.of(ScalarType.FLOAT32, ROWS, _ -> random.nextDouble(-1, 1)));
    }
    for (String name : List.of("red", "green", "blue", "label")) {
      table = table.with(name, Column.of(ScalarType.UINT8, ROWS, _ -> random.nextInt(60, 200)));
    }
    return new PointCloud(table);
  }

  private static Eye above() {
    return new Eye(
        new Camera(
            200, 200, 400, 400, 100, 100, Pose.at(new Quaterniond(), new Vector3d(0, 0, -3))),
        3,
        false);
  }

  @Test
  void flatSplatsCloseTheSurfaceAndLieInIt() {
    Ellipsoids shapes = new Ellipsoids(FLOOR);
    Random random = new Random(2);

    for (int ray = 0; ray < 300; ray++) {
      Vector3d from = new Vector3d(random.nextDouble(-0.9, 0.9), random.nextDouble(-0.9, 0.9), 1);
      assertThat(
              IntStream.range(0, ROWS)
                  .mapToDouble(row -> 1 - shapes.alpha(row, from, new Vector3d(0, 0, 1)))
                  .reduce(1, (a, b) -> a * b))
          .isLessThan(0.15);
    }
    assertThat(IntStream.range(0, ROWS))
        .allMatch(
            row ->
                Math.abs(new Vector3d(0, 0, 1).rotate(shapes.turn(row)).z) > 0.999
                    && shapes.reach(row) < 0.1);
    assertThat(FLOOR.colours().applyAsInt(7)).isEqualTo(scatter().colours().applyAsInt(7));
    assertThat(FLOOR.table().column("label").toFloats())
        .isEqualTo(scatter().table().column("label").toFloats());
  }

  @Test
  void aHazeOfStraysStaysSpecksAndASparseSurfaceStaysClosed() {
    Random random = new Random(3);
    PointCloud floor = scatter();
    PointLayer few = floor.only(Rows.NONE.complement(400));
    PointLayer haze =
        few.withTable(
            few.table()
                .with("z", Column.of(ScalarType.FLOAT32, 400, _ -> random.nextDouble(0.2, 2))));
    PointLayer far = few.moved(Similarity.shift(new Vector3d(0, 0, -9)));
    Ellipsoids shapes =
        new Ellipsoids(FlatSplats.of(floor.joined(haze).joined(far), Progress.NONE));
    assertThat(IntStream.range(ROWS, ROWS + 400)).allMatch(row -> shapes.reach(row) < 0.03);
    assertThat(IntStream.range(ROWS + 400, ROWS + 800)).allMatch(row -> shapes.reach(row) > 0.03);
  }

  @Test
  void straysAndSmallClumpsAreFloatersAndTheSurfaceIsNot() {
    Rows clump = Regions.sphere(Placed.alone(FLOOR), new Vector3d(), 0.07);
    Rows planted = clump.plus(Rows.of(11, 2222));
    PointLayer spoilt =
        FLOOR.changed(planted, rows -> rows.moved(Similarity.shift(new Vector3d(0, 0, 0.9))));

    Floaters floaters = new Floaters(spoilt, Progress.NONE);

    assertThat(clump.count()).isGreaterThan(15);
    assertThat(floaters.at(0.5)).isEqualTo(planted);
    assertThat(floaters.at(0.5).minus(floaters.at(1)).isEmpty()).isTrue();
  }

  @Test
  void opaqueSplatsHideOthersFromPicksAndShapesAndFaintOnesDoNot() {
    SplatLayer behind = FLOOR.moved(Similarity.shift(new Vector3d(0, 0, 1)));
    SplatLayer haze =
        new Grade(0, 1, 1, 0, 0.05).apply(FLOOR.moved(Similarity.shift(new Vector3d(0, 0, -1))));
    Placed all = Placed.alone(haze.joined(FLOOR).joined(behind));
    ScreenRegion region = new ScreenRegion(new Rectangle(60, 60, 80, 80), above());

    assertThat(Picker.pick(List.of(all), above(), 90, 110, 2).orElseThrow().position().z())
        .isZero();
    assertThat(region.surface(all))
        .isEqualTo(region.through(all).and(Rows.NONE.complement(2 * ROWS)));
  }

  @Test
  void gradingChangesEveryBandAndOnlyTheChosenRows() {
    Table table = FLOOR.table();
    for (int k = 0; k < 9; k++) {
      int channel = k / 3;
      table = table.with("f_rest_" + k, Column.of(ScalarType.FLOAT32, ROWS, _ -> 0.1 * channel));
    }
    SplatLayer splats = FLOOR.withTable(table);

    SplatLayer grey =
        (SplatLayer)
            splats.changed(
                Rows.of(3), rows -> new Grade(2.2 / 2, 1, 0, 0, 0.5).apply((SplatLayer) rows));
    SplatLayer bright = new Grade(1.1, 1, 1, 0, 1).apply(splats);

    for (int k = 0; k < 4; k++) {
      assertThat(grey.harmonic(k, 0).get(3)).isCloseTo(grey.harmonic(k, 2).get(3), within(1e-6));
      assertThat(grey.harmonic(k, 0).get(4)).isEqualTo(splats.harmonic(k, 0).get(4));
    }
    assertThat(new Ellipsoids(grey).opacity(3)).isCloseTo(0.49f, within(1e-5f));
    assertThat(Harmonics.toColour(bright.harmonic(0, 1).get(0)))
        .isCloseTo(Math.sqrt(2) * Harmonics.toColour(splats.harmonic(0, 1).get(0)), within(1e-6));
    assertThat(bright.harmonic(2, 1).get(0)).isCloseTo(Math.sqrt(2) * 0.1, within(1e-6));
  }

  @Test
  void turningASelectionTurnsItsHarmonicsAsTurningTheLayerDoes() {
    Random random = new Random(3);
    Table table = FLOOR.table();
    for (int k = 0; k < 45; k++) {
      table =
          table.with(
              "f_rest_" + k, Column.of(ScalarType.FLOAT32, ROWS, _ -> random.nextGaussian()));
    }
    Item item = Item.of("", FLOOR.withTable(table)).withSelected(Rows.of(5, 9));
    Scene scene = new Scene(List.of(Group.of("", List.of(item))));
    Similarity turn = new Similarity(2, new Quaterniond().rotateXYZ(1, 2, 3), new Vector3d(1));

    Table some = Edits.move(scene, item, turn).items().findFirst().orElseThrow().points().table();
    Table all =
        ((PointLayer) Edits.moveGroup(scene, item, turn).visible().getFirst().baked()).table();

    for (String name : SplatLayer.columnNames(3)) {
      assertThat(some.column(name).get(9)).isCloseTo(all.column(name).get(9), within(1e-5));
      assertThat(some.column(name).get(8)).isEqualTo(table.column(name).get(8));
    }
    assertThat(some.column("f_rest_44").get(9)).isNotEqualTo(table.column("f_rest_44").get(9));
  }
}
