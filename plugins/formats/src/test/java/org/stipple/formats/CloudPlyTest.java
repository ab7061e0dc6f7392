package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.ply.Ply;
import org.stipple.scene.Bounds;
import org.stipple.scene.Column;
import org.stipple.scene.Manifest;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Span;
import org.stipple.scene.StippleException;
import org.stipple.scene.Table;
import org.stipple.scene.TestNeeds;

class CloudPlyTest {
  private static final String TEXT =
      """
      ply
      format ascii 1.0
      element vertex 2
      property float x
      property float y
      property float z
      property float red
      property float green
      property float blue
      property short label
      end_header
      1 2 3 1 0.5 0 -7
      4 5 6e0 0 0 0.2 9
      """;

  @TempDir Path folder;

  private static PointCloud read(Path file) {
    return (PointCloud) Formats.read(file, Progress.NONE).group().items().getFirst().layer();
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("cloud.ply"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ply-cloud/cloudcompare-lidar.ply",
        "ply-cloud/caixa.ply",
        "ply-cloud/pond.0.ply",
        "ply-cloud/points_ascii_with_lists.ply",
        "ply-cloud/points_emptyface.ply",
        "ply-cloud/text_extradim.ply"
      })
  void realFilesAreReadAndWrittenRightly(String name) throws IOException {
    PointCloud cloud = read(TestNeeds.shared("files/" + name));
    Writers.write(cloud, folder.resolve("copy.ply"), Progress.NONE);
    PointCloud copy = read(folder.resolve("copy.ply"));

    Manifest.check(name, cloud);
    assertThat(copy.table().columns().keySet())
        .containsExactlyElementsOf(cloud.table().columns().keySet());
    cloud
        .table()
        .columns()
        .forEach(
            (column, values) ->
                assertThat(copy.table().column(column).toFloats()).isEqualTo(values.toFloats()));
  }

  @Test
  void textAsWindowsSavesItReadsLikeCleanText() throws IOException {
    Table table =
        read(file("\uFEFF" + TEXT.replace("\n", " \r\n").replace("1 2 3", "\r\n1\t2  3"))).table();
    assertThat(table.column("z").toFloats()).containsExactly(3, 6);
    assertThat(table.column("green").toFloats()).containsExactly(128, 0);
    assertThat(table.column("label").toFloats()).containsExactly(-7, 9);
  }

  @Test
  void surveyCoordinatesKeepTheirMillimetres() throws IOException {
    Writers.write(
        read(file(TEXT.replace("1 2 3", "5400001.001 2 3").replace("4 5 6", "5400004.002 5 6"))),
        folder.resolve("copy.ply"),
        Progress.NONE);
    Bounds bounds = read(folder.resolve("copy.ply")).bounds().orElseThrow();
    assertThat(bounds.min().x()).isCloseTo(5400001.001, within(1e-5));
    assertThat(bounds.max().x()).isCloseTo(5400004.002, within(1e-5));
  }

  @Test
  void pointsWithNoPositionAreLeftOutWithAWarning() throws IOException {
    Imported imported = Formats.read(file(TEXT.replace("1 2 3", "nan 2 3")), Progress.NONE);
    assertThat(imported.group().items().getFirst().layer().count()).isEqualTo(1);
    assertThat(imported.warnings()).singleElement().asString().contains("left out 1 of 2");
  }

  @Test
  void aBinaryFileCutAnywhereIsRefusedByName() throws IOException {
    Path cut = folder.resolve("cut.ply");
    Writers.write(read(file(TEXT)), cut, Progress.NONE);
    byte[] whole = Files.readAllBytes(cut);
    for (int length = 4; length < whole.length; length++) {
      Files.write(cut, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> read(cut))
          .isInstanceOf(StippleException.class)
          .hasMessageContainingAll("cut.ply", "cut off");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "vertex 2|vertex 3|cut off",
        "vertex 2|vertex 2000000000|cut off",
        "6e0|6,5|line 13: \"6,5\" is not a number",
        "0.2 9|0.2|line 13: too few",
        "0.2 9|0.2 9 9|line 13: more values",
        "float z|quad z|makes no sense",
        "float z|float w|no x, y and z",
        "float z|float y|twice",
        "ply|plywood|not in a format"
      })
  void badTextNamesItsCause(String good, String bad, String cause) throws IOException {
    Path file = file(TEXT.replace(good, bad));
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll("cloud.ply", cause);
  }

  @Test
  void chunksThatAreReadSideBySideKeepTheirOrderAndTheirExtremes() throws IOException {
    int rows = 9 * Column.CHUNK_ROWS + 5;
    int lost = rows - 2;
    Table table =
        Table.ofRows(rows)
            .with("x", Column.of(ScalarType.FLOAT32, rows, row -> row == lost ? Double.NaN : row))
            .with("y", Column.of(ScalarType.FLOAT32, rows, row -> row == 200_000 ? -7 : 1))
            .with("z", Column.of(ScalarType.FLOAT32, rows, row -> -row))
            .with("label", Column.of(ScalarType.UINT16, rows, row -> row % 65_521));
    Path file = folder.resolve("long.ply");
    try (OutputStream out = Files.newOutputStream(file)) {
      new Ply(table, List.of()).write(out, Progress.NONE);
    }

    Table raw = Ply.read(file, new ArrayList<>(), Progress.NONE).vertices();
    table
        .columns()
        .forEach(
            (name, column) -> assertThat(raw.column(name).toBytes()).isEqualTo(column.toBytes()));
    assertThat(raw.column("x").span().isFinite()).isFalse();
    assertThat(raw.column("y").span()).isEqualTo(new Span(-7, 1));
    PointCloud cloud = read(file);
    assertThat(cloud.count()).isEqualTo(rows - 1);
    assertThat(cloud.bounds().orElseThrow().min()).isEqualTo(new Vector3d(0, -7, 1 - rows));
    assertThat(cloud.table().column("label").getInt(lost)).isEqualTo((rows - 1) % 65_521);
  }
}
