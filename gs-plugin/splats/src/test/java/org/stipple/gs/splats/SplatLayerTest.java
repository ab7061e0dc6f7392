package org.stipple.gs.splats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Writers;
import org.stipple.scene.Column;
import org.stipple.scene.Manifest;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;
import org.stipple.scene.TestNeeds;

class SplatLayerTest {
  @TempDir Path folder;

  private static SplatLayer random(int degree) {
    Random random = new Random(degree);
    Table table = Table.ofRows(5);
    for (String name : SplatLayer.columnNames(degree)) {
      table = table.with(name, Column.of(ScalarType.FLOAT32, 5, _ -> random.nextGaussian()));
    }
    return new SplatLayer(table, new Vector3d());
  }

  private static SplatLayer read(Path file) {
    return (SplatLayer) Formats.read(file, Progress.NONE).group().items().getFirst().layer();
  }

  private static double green(SplatLayer splats, int row, Vector3dc direction) {
    double[] basis = Harmonics.basis(direction);
    return IntStream.rangeClosed(0, Harmonics.restCount(splats.shDegree()))
        .mapToDouble(k -> basis[k] * splats.harmonic(k, 1).get(row))
        .sum();
  }

  private static Quaterniond rotation(SplatLayer splats) {
    double[] q =
        SplatLayer.ROTATION.stream()
            .mapToDouble(name -> splats.table().column(name).get(0))
            .toArray();
    return new Quaterniond(q[1], q[2], q[3], q[0]).normalize();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "splat-ply/yashica-t4-top8192.ply",
        "splat-ply/train-1000.ply",
        "splat-ply/donut-fused.ply",
        "splat-ply/unitCube-ascii.ply",
        "splat-ply/splatapult-test.ply",
        "derived/yashica-sh1.ply",
        "derived/yashica-sh2-inria.ply"
      })
  void realFilesAreReadAndWrittenInTheStandardOrder(String name) throws IOException {
    SplatLayer splats = read(TestNeeds.shared("files/" + name));
    Writers.write(splats, folder.resolve("copy.ply"), Progress.NONE);
    Table copy = read(folder.resolve("copy.ply")).table();

    Manifest.check(name, splats);
    assertThat(List.copyOf(copy.columns().keySet()))
        .containsSequence(SplatLayer.columnNames(splats.shDegree()));
    splats
        .table()
        .columns()
        .forEach(
            (column, values) ->
                assertThat(copy.column(column).toFloats()).isEqualTo(values.toFloats()));
  }

  @Test
  void aNanIsNeverWritten() {
    SplatLayer splats = random(1);
    SplatLayer spoilt =
        splats.withTable(
            splats.table().with("f_rest_4", Column.of(new float[] {0, 0, Float.NaN, 0, 0})));
    assertThatThrownBy(() -> Writers.write(spoilt, folder.resolve("out.ply"), Progress.NONE))
        .hasMessageContainingAll("out.ply", "not finite");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anOriginIsAddedInWhereFloatsCanHoldIt() {
    SplatLayer splats = new SplatLayer(random(0).table(), new Vector3d(5000, 0, 0));
    assertThat(Writers.write(splats, folder.resolve("near.ply"), Progress.NONE)).isEmpty();
    assertThat(read(folder.resolve("near.ply")).table().column("x").get(0))
        .isCloseTo(5000 + splats.table().column("x").get(0), within(1e-3));
  }

  @Test
  void aFarOriginIsRecordedAndRestored() {
    SplatLayer far =
        SplatTransform.apply(
            new SplatLayer(random(0).table(), new Vector3d(5_400_000, -310_000, 0)),
            new Similarity(0.01, new Quaterniond(), new Vector3d()));
    assertThat(Writers.write(far, folder.resolve("far.ply"), Progress.NONE))
        .singleElement()
        .asString()
        .contains("5400000");
    assertThat(read(folder.resolve("far.ply")).bounds()).isEqualTo(far.bounds());
  }

  @Test
  void turnedSplatsShowTheSameColoursInTurnedDirections() {
    SplatLayer splats = random(3);
    Quaterniond turn = new Quaterniond().rotateXYZ(0.5, -1.2, 2.1);
    SplatLayer turned =
        SplatTransform.apply(splats, new Similarity(2, turn, new Vector3d(1, 2, 3)));
    Random random = new Random(1);
    for (int trial = 0; trial < 20; trial++) {
      Vector3d direction =
          new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
              .normalize();
      assertThat(green(turned, 0, direction.rotate(turn, new Vector3d())))
          .isCloseTo(green(splats, 0, direction), within(1e-5));
    }
    assertThat(rotation(turned).equals(turn.mul(rotation(splats)), 1e-6)).isTrue();
    assertThat(turned.table().column("scale_1").get(0))
        .isCloseTo(splats.table().column("scale_1").get(0) + Math.log(2), within(1e-6));
  }

  @Test
  void mergingDegreesAndOriginsChangesNoSplat() {
    SplatLayer low = new SplatLayer(random(1).table(), new Vector3d(10, 0, 0));
    SplatLayer high = random(3);
    SplatLayer merged = SplatMerge.of(List.of(low, high));
    Vector3d direction = new Vector3d(1, 2, 3).normalize();

    assertThat(green(merged, 2, direction)).isCloseTo(green(low, 2, direction), within(1e-9));
    assertThat(green(merged, 7, direction)).isCloseTo(green(high, 2, direction), within(1e-9));
    assertThat(merged.bounds().orElseThrow().min().x())
        .isCloseTo(high.bounds().orElseThrow().min().x(), within(1e-5));
  }
}
