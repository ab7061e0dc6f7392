package org.stipple.gs.splats.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.Writers;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.Ellipsoids;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.KdTree;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

class SogWriterTest {
  @TempDir Path folder;

  private static SplatLayer random(int count, int degree) {
    Random random = new Random(count);
    Table table = Table.ofRows(count);
    for (String name : SplatLayer.columnNames(degree)) {
      table = table.with(name, Column.of(ScalarType.FLOAT32, count, _ -> random.nextDouble(-1, 1)));
    }
    // Some are so faint that their pixel is clear, and must keep its colour.
    return new SplatLayer(
        table.with("opacity", Column.of(ScalarType.FLOAT32, count, row -> row % 24 - 12)),
        new Vector3d());
  }

  private SplatLayer roundTrip(SplatLayer splats) {
    var _ = Writers.write(splats, folder.resolve("out.sog"), Progress.NONE);
    return (SplatLayer) Formats.read(folder.resolve("out.sog"), Progress.NONE).content().getFirst();
  }

  @ParameterizedTest
  @CsvSource({"1,3", "2,0", "65,1", "300,2", "1000,3"})
  void everyValueComesBackWithinAStep(int count, int degree) {
    SplatLayer splats = random(count, degree);
    SplatLayer read = roundTrip(splats);
    SplatLayer sorted = splats.withTable(splats.table().gather(new KdTree(splats).order()));
    Ellipsoids before = new Ellipsoids(sorted);
    Ellipsoids after = new Ellipsoids(read);

    assertThat(read.shDegree()).isEqualTo(degree);
    for (String name : SplatLayer.columnNames(degree)) {
      if (!name.matches("rot_.|opacity")) {
        assertThat(read.table().column(name).toFloats())
            .as(name)
            .containsExactly(
                sorted.table().column(name).toFloats(), within(name.length() == 1 ? 3e-5f : 0.01f));
      }
    }
    for (int row = 0; row < count; row++) {
      assertThat(after.opacity(row)).isCloseTo(before.opacity(row), within(0.51f / 255));
      assertThat(Math.abs(after.turn(row).dot(before.turn(row)))).isGreaterThan(0.9999);
    }
  }

  @Test
  void theSameSplatsGiveTheSameBytes() {
    SplatLayer splats = random(9000, 1);
    List<Note> notes = Writers.write(splats, folder.resolve("a.sog"), Progress.NONE);
    var _ = Writers.write(splats, folder.resolve("b.sog"), Progress.NONE);

    assertThat(folder.resolve("a.sog")).hasSameBinaryContentAs(folder.resolve("b.sog"));
    assertThat(notes).singleElement().asString().contains("share 4,096");
  }

  @Test
  void itKeepsTheMarkOfAntialiasingAndRefusesNoSplats() {
    SplatLayer splats = random(5, 0);
    Column mark = Column.of(ScalarType.FLOAT32, 5, _ -> Antialiasing.MIP);

    assertThat(
            Antialiasing.of(
                roundTrip(splats.withTable(splats.table().with(Antialiasing.COLUMN, mark)))
                    .table()))
        .isPresent();
    assertThatThrownBy(() -> roundTrip(SplatLayer.empty())).hasMessageContaining("out.sog");
  }

  @Test
  void aPaletteServesTheHeavySplatsBest() {
    SplatLayer splats = random(6000, 1);
    float[] weights = new float[6000];
    IntStream.range(0, 6000).forEach(row -> weights[row] = row < 600 ? 1000 : 1);
    SharedHarmonics palette = SharedHarmonics.fit(splats, weights, 1100, Progress.NONE);
    float[] before = splats.harmonic(2, 1).toFloats();
    float[] after = palette.applyTo(splats).harmonic(2, 1).toFloats();
    double[] errors =
        IntStream.range(0, 6000)
            .mapToDouble(row -> Math.pow(before[row] - after[row], 2))
            .toArray();

    assertThat(palette.entries()).hasSize(1100 * 9);
    assertThat(Arrays.stream(errors, 0, 600).average().orElseThrow()).isLessThan(0.005);
    // The values' own variance is a third.
    assertThat(Arrays.stream(errors).average().orElseThrow()).isLessThan(0.1);
    assertThat(SharedHarmonics.exact(palette.applyTo(splats), 1100)).isPresent();
  }

  @Test
  void aWildValueTakesOnlyOneLevelOfACodebook() {
    Column values = Column.of(ScalarType.FLOAT32, 600_000, row -> row == 7 ? 1e30 : row / 6e5);
    Codebook book = new Codebook(List.of(values), 256);
    float[] levels = book.padded(256);

    assertThat(levels[book.code(1e30f)]).isEqualTo(1e30f);
    for (float value = 0; value < 1; value += 0.001f) {
      assertThat(levels[book.code(value)]).isCloseTo(value, within(0.005f));
    }
  }
}
