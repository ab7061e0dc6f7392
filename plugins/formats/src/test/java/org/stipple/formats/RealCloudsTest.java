package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stipple.formats.CloudTesting.bytes;
import static org.stipple.formats.CloudTesting.positions;
import static org.stipple.formats.CloudTesting.read;
import static org.stipple.formats.CloudTesting.refused;
import static org.stipple.formats.CloudTesting.through;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.scene.Manifest;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Provenance;
import org.stipple.scene.TestNeeds;

class RealCloudsTest {
  @TempDir Path folder;

  static Stream<String> clouds() throws IOException {
    return Files.readAllLines(TestNeeds.shared("files/manifest.tsv")).stream()
        .map(line -> line.substring(0, line.indexOf('\t')))
        .filter(name -> name.matches("(ply-cloud|las|laz|e57|pcd|text)/.*"));
  }

  static Stream<String> surveys() throws IOException {
    return clouds().filter(name -> name.startsWith("la"));
  }

  @ParameterizedTest
  @MethodSource("clouds")
  void eachHasItsCountBoxAndColour(String name) throws IOException {
    Manifest.check(name, read(TestNeeds.shared("files/" + name)));
  }

  @ParameterizedTest
  @MethodSource("surveys")
  void aSurveyKeepsItsCoordinatesInEveryFormat(String name) {
    PointCloud cloud = read(TestNeeds.shared("files/" + name));
    double[] exact = positions(cloud);
    for (String format : List.of("las", "ply", "pcd")) {
      PointCloud copy = through(cloud, folder.resolve("copy." + format));
      assertThat(Arrays.mismatch(positions(copy), exact)).as(format).isEqualTo(-1);
      assertThat(copy.table().shownNames()).hasSameSizeAs(cloud.table().shownNames());
    }
    double[] text = positions(through(cloud, folder.resolve("copy.csv")));
    assertThat(
            IntStream.range(0, exact.length).mapToDouble(k -> Math.abs(text[k] - exact[k])).max())
        .hasValueCloseTo(0.0, within(1e-8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"warsaw_small", "sample_c", "epsg_4326", "simple1_4", "1_4_w_evlr", "extrabytes"})
  void aCopyOfALasHasTheSameRecords(String name) throws IOException {
    Path source = TestNeeds.shared("files/las/" + name + ".las");
    PointCloud cloud = read(source);
    PointCloud copy = through(cloud, folder.resolve("copy.las"));
    ByteBuffer before = bytes(source);
    ByteBuffer after = bytes(folder.resolve("copy.las"));
    int length = cloud.count() * before.getChar(105);

    assertThat(after.slice(131, 48)).as("scale and offset").isEqualTo(before.slice(131, 48));
    assertThat(
            after.slice(after.getInt(96), length).mismatch(before.slice(before.getInt(96), length)))
        .isEqualTo(-1);
    assertThat(Provenance.SYSTEM.of(copy.table()).stream().map(Provenance.Fact::text))
        .containsExactlyElementsOf(
            Provenance.SYSTEM.of(cloud.table()).stream().map(Provenance.Fact::text).toList());
  }

  @Test
  void aCompressedFileHasThePointsOfItsPlainTwin() {
    PointCloud packed = read(TestNeeds.shared("files/laz/simple.copc.laz"));
    PointCloud plain = read(TestNeeds.shared("files/las/1.2-with-color.las"));
    for (String column : List.of("intensity", "gps_time", "classification", "return_number")) {
      assertThat(CloudTesting.numbers(packed, column))
          .containsExactlyInAnyOrder(CloudTesting.numbers(plain, column));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "las/warsaw_small.las",
        "laz/plane.laz",
        "laz/simple.copc.laz",
        "e57/tinyCartesianFloatRgb.e57",
        "pcd/bun0.pcd",
        "pcd/milk_color.pcd",
        "pcd/autzen-utm.pcd",
        "text/sample_pointcloud.pts",
        "text/1.2-with-color.ptx"
      })
  void aFileThatIsCutOffIsRefused(String name) throws IOException {
    byte[] whole = Files.readAllBytes(TestNeeds.shared("files/" + name));
    for (int length : new int[] {20, whole.length / 3, whole.length * 9 / 10}) {
      Path cut = folder.resolve("cut" + name.substring(name.lastIndexOf('.')));
      refused(Files.write(cut, Arrays.copyOf(whole, length)), "cut off");
    }
  }
}
