package org.stipple.gs.bayes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.capture.Photo;
import org.stipple.gs.capture.View;
import org.stipple.gs.capture.Views;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Settings;
import org.stipple.scene.Table;
import org.stipple.scene.TestNeeds;

class ClassifierTest {
  private static final BayesSettings SETTINGS = BayesSettings.DEFAULT;

  @TempDir Path folder;

  private static Capture classified(Capture capture) {
    return capture.withPoints(Classifier.classify(capture, SETTINGS, Progress.NONE));
  }

  /**
   * A camera at the origin, and a point for each of its pixels at the depth that the function
   * gives.
   */
  private Capture wall(double unit, IntToDoubleFunction depthOfColumn) {
    Camera camera = new Camera(80, 60, 80, 80, 40, 30, new Pose(new Quaterniond(), new Vector3d()));
    int[] rgb =
        IntStream.range(0, 4800)
            .map(i -> i / 80 < 30 ? 0x808080 : 0x010101 * (i * i % 251))
            .toArray();
    Pictures.write(new Picture(80, 60, rgb), folder.resolve("wall.png"));
    float[][] p = new float[3][4800];
    for (int i = 0; i < 4800; i++) {
      double z = unit * depthOfColumn.applyAsDouble(i % 80);
      p[0][i] = (float) (z * (i % 80 - 39.5) / 80);
      p[1][i] = (float) (z * (Math.floorDiv(i, 80) - 29.5) / 80);
      p[2][i] = (float) z;
    }
    Table table = Table.ofRows(4800).withFloats(PointLayer.XYZ, p);
    for (String name : PointCloud.RGB) {
      table = table.with(name, Column.of(ScalarType.UINT8, 4800, i -> rgb[i] & 0xff));
    }
    return new Capture(
        new Views(
            folder,
            List.of(new View("wall.png", camera, new Photo(folder.resolve("wall.png"), 1), null)),
            0),
        new PointCloud(table));
  }

  private static Capture overruled(Capture capture, PointClass kind, IntPredicate rows) {
    Table table = classified(capture).points().table();
    return capture.withPoints(
        new PointCloud(
            table
                .with(Classifier.POSTERIOR, Column.of(ScalarType.FLOAT32, table.rows(), _ -> 1))
                .with(
                    Classifier.CLASS,
                    Column.of(
                        ScalarType.UINT8,
                        table.rows(),
                        row -> rows.test(row) ? kind.number() : 0))));
  }

  @Test
  void straysInARealCaptureComeOutAsOutliersAndAreTrimmed() {
    Capture real =
        CaptureReader.capture(
            TestNeeds.shared("scenes/mast3r_art"), new ArrayList<>(), Progress.NONE);
    Vector3d eye = real.views().cameras().getFirst().pose().centre();
    float[][] p = real.points().positions();
    Random random = new Random(1);
    BitSet moved = new BitSet();
    random.ints(0, p[0].length).distinct().limit(p[0].length / 100).forEach(moved::set);
    moved.stream()
        .forEach(
            row -> {
              double share = random.nextDouble(0.3, 0.7);
              for (int axis = 0; axis < 3; axis++) {
                p[axis][row] = (float) (eye.get(axis) + share * (p[axis][row] - eye.get(axis)));
              }
            });
    List<View> withoutDepth =
        real.views().list().stream()
            .map(view -> new View(view.name(), view.camera(), view.photo(), null))
            .toList();
    Capture capture =
        classified(
            new Capture(
                new Views(folder, withoutDepth, 0),
                new PointCloud(real.points().table().withFloats(PointLayer.XYZ, p))));

    IntPredicate outlier = PointClass.D.members(capture.points().table(), 0);
    assertThat((double) moved.stream().filter(outlier).count())
        .isGreaterThan(0.9 * moved.cardinality());
    assertThat(
            (double)
                IntStream.range(0, p[0].length)
                    .filter(row -> !moved.get(row))
                    .filter(outlier)
                    .count())
        .isLessThan(0.1 * (p[0].length - moved.cardinality()));
    Table trimmed = Trim.apply(capture, SETTINGS, Progress.NONE).table();
    assertThat(
            (double)
                IntStream.range(0, trimmed.rows())
                    .filter(row -> moved.get((int) trimmed.id(row)))
                    .count())
        .isLessThan(0.1 * moved.cardinality());
  }

  @Test
  void aFarWallIsAsDenseAsANearOneAndTextureHasMoreGradient() {
    Priors priors = Priors.measure(wall(1, column -> column < 40 ? 1 : 8), SETTINGS, Progress.NONE);
    assertThat(priors.density().get(15 * 80 + 60))
        .isCloseTo(priors.density().get(15 * 80 + 20), within(0.05))
        .isGreaterThan(0.9);
    assertThat(priors.gradient().get(45 * 80 + 20))
        .isGreaterThan(priors.gradient().get(15 * 80 + 20) + 0.2);
  }

  @Test
  void aSecondViewOfPartOfTheWallAddsNoGradient() {
    Capture one = wall(1, _ -> 2);
    View first = one.views().list().getFirst();
    int[] whole = first.photo().read().rgb();
    int[] left = IntStream.range(0, 2400).map(i -> whole[i / 40 * 80 + i % 40]).toArray();
    Pictures.write(new Picture(40, 60, left), folder.resolve("left.png"));
    View second =
        new View(
            "left.png",
            new Camera(40, 60, 80, 80, 40, 30, first.camera().pose()),
            new Photo(folder.resolve("left.png"), 1),
            null);
    Column gradient =
        Priors.measure(
                new Capture(new Views(folder, List.of(first, second), 0), one.points()),
                SETTINGS,
                Progress.NONE)
            .gradient();

    assertThat(meanOfTexture(gradient, 0)).isCloseTo(meanOfTexture(gradient, 40), within(0.05));
  }

  private static double meanOfTexture(Column values, int firstColumn) {
    return IntStream.range(0, 1200)
        .mapToDouble(i -> values.get((30 + i / 40) * 80 + firstColumn + i % 40))
        .average()
        .orElseThrow();
  }

  @Test
  void theUnitChangesNothing() {
    Table small =
        classified(wall(1.0 / 1024, column -> 2 + Math.sin(column / 9.0))).points().table();
    Table large = classified(wall(1024, column -> 2 + Math.sin(column / 9.0))).points().table();
    assertThat(small.column(Classifier.POSTERIOR).toFloats())
        .isEqualTo(large.column(Classifier.POSTERIOR).toFloats());
  }

  @Test
  void trimSparesTheOnlyCoverOfAPixel() {
    assertThat(
            Trim.apply(
                    overruled(wall(1, _ -> 2), PointClass.D, row -> row % 80 < 20),
                    SETTINGS,
                    Progress.NONE)
                .count())
        .isGreaterThan(4800 - 3 * 60);
    assertThat(
            Trim.apply(
                    overruled(wall(1, _ -> 2), PointClass.D, row -> row % 160 < 80 && row % 2 == 0),
                    SETTINGS,
                    Progress.NONE)
                .count())
        .isEqualTo(3600);
  }

  @Test
  void moreMidpointsAddMorePointsAndNoneTwice() {
    Capture capture =
        overruled(wall(1, _ -> 2), PointClass.C, row -> row / 80 % 6 == 3 && row % 80 % 6 == 2);
    int one = Interpolation.apply(capture, SETTINGS, Progress.NONE).count() - 4800;
    float[][] p =
        Interpolation.apply(capture, Settings.with(SETTINGS, "midpoints", 3), Progress.NONE)
            .positions();
    assertThat(one).isPositive();
    assertThat(p[0].length - 4800).isEqualTo(3 * one);
    assertThat(IntStream.range(0, p[0].length).mapToObj(row -> List.of(p[0][row], p[1][row])))
        .doesNotHaveDuplicates();
  }

  @Test
  void interpolationNeverCrossesADepthJump() {
    Capture capture =
        overruled(
            wall(1, column -> column < 40 || column == 60 ? 2 : 2.1), PointClass.C, _ -> true);
    Table table = Interpolation.apply(capture, SETTINGS, Progress.NONE).table();

    assertThat(table.rows()).isGreaterThan(4800 + 2400);
    assertThat(IntStream.range(4800, table.rows()))
        .allMatch(row -> table.column(Interpolation.ADDED).get(row) == 1)
        .allMatch(row -> Math.abs(Math.abs(table.column("z").get(row) - 2.05) - 0.05) < 1e-4);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 50})
  void aFewCoincidentPointsStillGetFinitePosteriors(int count) {
    Capture capture = wall(1, _ -> 2);
    Table table =
        classified(
                capture.withPoints(new PointCloud(capture.points().table().gather(new int[count]))))
            .points()
            .table();
    assertThat(table.column(Classifier.POSTERIOR).get(0)).isBetween(0.25, 1.0);
  }

  @Test
  void straysThatAreInTheCapturesOwnDepthMapsAreOutliersToo(@TempDir Path demo) {
    DemoCapture.write(demo.resolve("capture"), 480, Progress.NONE);
    Table table =
        classified(CaptureReader.capture(demo.resolve("capture"), new ArrayList<>(), Progress.NONE))
            .points()
            .table();
    // Only the demo's strays have a confidence under 3.
    int[] strays =
        IntStream.range(0, table.rows())
            .filter(row -> table.column(Capture.CONFIDENCE).get(row) < 3)
            .toArray();
    assertThat(Arrays.stream(strays).filter(PointClass.D.members(table, 0.7)).count())
        .isGreaterThan(strays.length * 8L / 10);
  }
}
