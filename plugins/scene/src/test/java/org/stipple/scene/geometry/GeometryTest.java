package org.stipple.scene.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.Column;
import org.stipple.scene.Item;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Placed;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

class GeometryTest {
  private static double height(double x, double y) {
    return 0.3 * Math.sin(2 * x) * Math.cos(3 * y) + 0.1 * x * x;
  }

  private static PointCloud hills(long seed, int rows, double left, double right) {
    Random random = new Random(seed);
    Column x = Column.of(ScalarType.FLOAT32, rows, _ -> random.nextDouble(left, right));
    Column y = Column.of(ScalarType.FLOAT32, rows, _ -> random.nextDouble(-1, 1));
    return new PointCloud(
        Table.ofRows(rows)
            .with("x", x)
            .with("y", y)
            .with("z", Column.of(ScalarType.FLOAT32, rows, row -> height(x.get(row), y.get(row)))));
  }

  @ParameterizedTest
  @CsvSource({
    "9, 4, 1",
    "4, 4, 0",
    "9, 1, 1",
    "1, 0, 0",
    "2, 2, 2",
    "0, 0, 0",
    "1e-20, 1e-21, 1e-30"
  })
  void aPatchHasTheAxesOfItsCovariance(double most, double middle, double least) {
    Matrix3d turn = new Matrix3d().rotateXYZ(0.4, -1, 2);
    Matrix3d covariance =
        new Matrix3d(turn).scale(most, middle, least).mul(turn.transpose(new Matrix3d()));

    Patch patch = Patch.of(new Vector3d(), covariance);

    assertThat(patch.variances().distance(most, middle, least)).isLessThanOrEqualTo(1e-7 * most);
    assertThat(
            covariance
                .transform(patch.normal(), new Vector3d())
                .fma(-least, patch.normal())
                .length())
        .isLessThanOrEqualTo(1e-6 * most);
    assertThat(
            covariance.transform(patch.major(), new Vector3d()).fma(-most, patch.major()).length())
        .isLessThanOrEqualTo(1e-6 * most);
    assertThat(patch.major().cross(patch.normal(), new Vector3d()).length())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void normalsAreTheSurfacesAndKeepTheSideThatTheyHad() {
    PointLayer up = new Normals(12, Normals.Facing.Z).apply(hills(1, 20_000, -1, 1), Progress.NONE);
    PointLayer again = new Normals(12, Normals.Facing.X).apply(up, Progress.NONE);

    assertThat(
            Percentiles.of(
                up.count(),
                row -> {
                  Vector3d p = up.position(row);
                  Vector3d normal =
                      new Vector3d(
                          height(p.x, p.y) - height(p.x + 1e-6, p.y),
                          height(p.x, p.y) - height(p.x, p.y + 1e-6),
                          1e-6);
                  return Math.toDegrees(
                      normal.angle(
                          new Vector3d(
                              up.table().column("nx").get(row),
                              up.table().column("ny").get(row),
                              up.table().column("nz").get(row))));
                },
                0.99))
        .isLessThan(2);
    assertThat(again.table().column("nz").toFloats()).isEqualTo(up.table().column("nz").toFloats());
  }

  @Test
  void outliersAreThePlantedOnes() {
    PointCloud clean = hills(2, 5000, -1, 1);
    Rows planted = Rows.of(5, 500, 4000);

    assertThat(
            Outliers.DEFAULT.find(
                clean.changed(planted, rows -> rows.moved(Similarity.shift(new Vector3d(0, 0, 3)))),
                Progress.NONE))
        .isEqualTo(planted);
  }

  @Test
  void subsamplingLeavesOnePointInEachCube() {
    PointCloud cloud = hills(3, 5000, -1, 1);
    Rows all = Rows.NONE.complement(5000);
    IntFunction<Vector3d> cube = row -> cloud.position(row).div(0.1).floor().add(0, 0, 0);

    Rows kept = new Subsample(0.1, 1).keep(cloud, all, Progress.NONE);

    assertThat(kept.stream().mapToObj(cube))
        .doesNotHaveDuplicates()
        .hasSize((int) all.stream().mapToObj(cube).distinct().count());
    assertThat(new Subsample(0, 0.25).keep(cloud, all, Progress.NONE).count()).isEqualTo(1250);
  }

  @Test
  void threePairsGiveTheMapAndNeverAMirror() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      Similarity map =
          new Similarity(
              random.nextDouble(0.1, 9),
              new Quaterniond().rotateXYZ(3 * random.nextGaussian(), random.nextGaussian(), 3),
              new Vector3d(5e6, 2, 3));
      List<Vector3d> three =
          Stream.generate(
                  () ->
                      new Vector3d(
                          random.nextGaussian(), random.nextGaussian(), random.nextGaussian()))
              .limit(3)
              .toList();

      Registration found =
          Registration.ofPairs(three, three.stream().map(map::apply).toList(), true);

      assertThat(found.residual()).isLessThan(1e-6);
      assertThat(
              found.map().apply(new Vector3d(1, 2, 3)).distance(map.apply(new Vector3d(1, 2, 3))))
          .isLessThan(1e-5);
    }
    List<Vector3d> line = List.of(new Vector3d(1), new Vector3d(2), new Vector3d(4));
    assertThatThrownBy(() -> Registration.ofPairs(line, line, true))
        .hasMessageContaining("on a line");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, -1})
  void levellingLaysThePointsFlatWithTheEyeAbove(double side) {
    List<Vector3d> three =
        List.of(
            new Vector3d(0, 0, 7), new Vector3d(1, 0, 7), new Vector3d(0, 1, 7 + (side + 1) / 4));
    Vector3d eye = new Vector3d(0, 0, 7 + 5 * side);

    Similarity map = Registration.levelling(three, eye, new Vector3d(0, 0, 1));

    assertThat(three).allMatch(point -> Math.abs(map.apply(point).z) < 1e-12);
    assertThat(map.apply(eye).z).isGreaterThan(4);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1.08})
  void icpFindsTheMapOfCloudsThatOnlyPartlyOverlap(double scale) {
    Vector3d far = new Vector3d(5e6, 4e6, 0);
    PointCloud moving = hills(5, 8000, -0.8, 1.3).withOrigin(far);
    Placed displaced =
        new Placed(
            Item.of("", moving),
            Similarity.about(far, scale, new Quaterniond().rotateXYZ(0.05, -0.08, 0.1))
                .then(Similarity.shift(new Vector3d(0.08, -0.05, 0.1))));

    Registration found =
        new Icp(scale != 1, 0.8, 4000)
            .align(displaced, Placed.alone(hills(4, 20_000, -1, 1).withOrigin(far)), Progress.NONE);

    assertThat(IntStream.range(0, 100))
        .allMatch(
            row ->
                found.map().apply(displaced.position(row)).distance(moving.position(row)) < 2e-3);
    assertThat(found.residual()).isBetween(0.001, 0.012);
  }
}
