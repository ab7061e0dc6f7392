package org.stipple.gs.splats.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.Note;
import org.stipple.formats.Writers;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.gs.splats.formats.Splats.Errors;
import org.stipple.scene.KdTree;
import org.stipple.scene.Progress;
import org.stipple.scene.Similarity;

/** What is written comes back, or the writer says what does not. */
class RoundTripTest {
  @TempDir Path folder;

  private List<String> write(SplatLayer splats, String name) {
    return Writers.write(splats, folder.resolve(name), Progress.NONE).stream()
        .map(Note::text)
        .toList();
  }

  private SplatLayer read(String name) {
    return Splats.world(folder.resolve(name));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void everyDegreeComesBack(int degree) {
    SplatLayer splats = Splats.random(700, degree);
    assertThat(write(splats, "a.Compressed.ply")).isEmpty();
    assertThat(write(splats, "a.spz")).isEmpty();
    assertThat(write(splats, "a.splat")).hasSize(degree == 0 ? 0 : 1);

    assertThat(read("a.Compressed.ply").shDegree()).isEqualTo(degree);
    assertThat(read("a.spz").shDegree()).isEqualTo(degree);
    assertThat(folder.resolve("a.Compressed.ply").toFile().length()).isLessThan(700 * 64 + 3000);
    Splats.errors(read("a.Compressed.ply"), splats)
        .areWithin(new Errors(8e-4, 8e-4, 0.12, 0.0013, 0.0013, 0.0095));
    Splats.errors(read("a.spz"), splats)
        .areWithin(new Errors(8e-5, 0.019, 0.12, 0.0013, 0.0023, 0.035));
    Splats.errors(read("a.splat"), splats).areWithin(new Errors(0, 1e-6, 0.5, 0.0013, 0.0013, 0));
  }

  @ParameterizedTest
  @CsvSource({"2, 2.5", "3, 0.12", "4, 0.12"})
  void spzHasVersionsAndFinerHarmonics(int version, double degrees) throws IOException {
    SplatLayer splats = Splats.random(4000, 3);
    Path file = folder.resolve("a.spz");
    new SpzWriter().with(new SpzWriter.Options(version, 8, 8)).write(splats, file, Progress.NONE);
    byte[] bytes = Files.readAllBytes(file);

    assertThat((version < 4 ? Splats.gunzip(bytes) : bytes)[4]).isEqualTo((byte) version);
    Splats.errors(read("a.spz"), splats)
        .areWithin(new Errors(8e-5, 0.019, degrees, 0.0013, 0.0023, 0.0024));
    assertThat(Splats.stored(file).position(0).distance(splats.position(0).mul(1, -1, -1)))
        .isLessThan(1e-3);
  }

  @Test
  void moreRowsThanABatchKeepTheirOrder() {
    SplatLayer splats = Splats.random(140_000, 0);
    write(splats, "a.splat");
    write(splats, "a.spz");
    assertThat(read("a.splat").positions()).isDeepEqualTo(splats.positions());
    assertThat(read("a.spz").position(139_999).distance(splats.position(139_999))).isLessThan(1e-3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.compressed.ply", "a.spz", "a.splat"})
  void clearAndSolidSplatsAndTurnsOfNoLengthStayFinite(String name) {
    SplatLayer splats = Splats.with(Splats.random(2, 0), "opacity", row -> row == 0 ? -30 : 30);
    for (String component : SplatLayer.ROTATION) {
      splats = Splats.with(splats, component, _ -> 0);
    }
    write(splats, name);
    assertThat(Splats.opacity(read(name), 0) + Splats.opacity(read(name), 1))
        .isCloseTo(1, within(1e-4));
    assertThat(SmallestThree.length(read(name).columns(SplatLayer.ROTATION), 0))
        .isCloseTo(1, within(0.01));
  }

  @Test
  void whatAFormatCannotHoldIsSaid() {
    SplatLayer splats = Splats.with(Splats.random(9, 1), "label", row -> row);
    splats = Splats.with(splats, "nx", _ -> 0);
    splats = Splats.with(splats, "f_rest_2", row -> row < 2 ? 5 : 0);
    splats = Splats.with(splats, "f_dc_1", row -> row < 3 ? 4 : 0);
    splats = Splats.with(splats, "scale_1", row -> row < 1 ? 7 : -3);
    splats = Splats.with(splats, Antialiasing.COLUMN, _ -> Antialiasing.MIP);

    assertThat(write(splats, "a.compressed.ply").toString())
        .contains("out: label,", "harmonics of 2 of the 9");
    assertThat(write(splats, "a.spz").toString())
        .contains("out: label,", "harmonics of 2 ", "colour of 3 ", "size of 1 ");
    assertThat(write(splats, "a.splat").toString())
        .contains("out: label,", "above degree 0", "colour of 3 ", "antialiasing");
    assertThat(Antialiasing.shared(read("a.spz").table())).contains(Antialiasing.MIP);
    assertThat(Antialiasing.shared(read("a.compressed.ply").table())).contains(Antialiasing.MIP);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 2047.9999, 2048, 30_000})
  void spzReachesAFarSplat(double x) {
    assertThat(write(Splats.with(Splats.random(9, 0), "x", row -> row == 0 ? x : 0), "a.spz"))
        .isEmpty();
    assertThat(read("a.spz").position(0).x).isCloseTo(x, within(0.002));
  }

  @Test
  void spzHasFinerStepsForASmallScene() {
    SplatLayer small =
        Splats.random(9, 0).moved(new Similarity(0.005, new Quaterniond(), new Vector3d()));
    write(small, "a.spz");
    assertThat(Splats.errors(read("a.spz"), small).position()).isLessThan(2e-5);
  }

  @Test
  void positionsThatWouldBeSpoiltAreRefusedOrKeptInAComment() {
    SplatLayer survey = Splats.random(9, 0).withOrigin(new Vector3d(5_400_000, 0, 0));
    SplatLayer stray = Splats.with(Splats.random(9, 0), "x", row -> row == 0 ? 1e7 : row);

    assertThatThrownBy(() -> write(survey, "a.spz")).hasMessageContainingAll("a.spz", "5400000");
    assertThatThrownBy(() -> write(survey, "a.splat")).hasMessageContaining("5400000");
    assertThatThrownBy(() -> write(stray, "a.spz")).hasMessageContaining("far strays");
    assertThat(folder).isEmptyDirectory();
    assertThat(write(stray, "a.compressed.ply")).singleElement().asString().contains("shifts");
    assertThat(write(survey, "a.compressed.ply")).singleElement().asString().contains("5400000");
    assertThat(read("a.compressed.ply").origin()).isEqualTo(survey.origin());
  }

  @Test
  void aFarStrayDoesNotBluntTheOrder() {
    SplatLayer near = Splats.random(4096, 0);
    SplatLayer splats = Splats.with(near, "x", row -> row == 0 ? 1e9 : Splats.get(near, "x", row));
    int[] order = new KdTree(splats).order();
    double path = 0;
    for (int k = 1; k < order.length - 1; k++) {
      path += splats.position(order[k]).distance(splats.position(order[k - 1]));
    }
    assertThat(Arrays.stream(order).distinct()).hasSize(4096);
    assertThat(path / order.length).isLessThan(0.4);
  }
}
