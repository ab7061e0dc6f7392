package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stipple.formats.CloudTesting.cloud;
import static org.stipple.formats.CloudTesting.numbers;
import static org.stipple.formats.CloudTesting.positions;
import static org.stipple.formats.CloudTesting.read;
import static org.stipple.formats.CloudTesting.refused;
import static org.stipple.formats.CloudTesting.through;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.stipple.formats.text.Decimal;
import org.stipple.formats.text.TextOptions;
import org.stipple.formats.text.UnclearColumns;
import org.stipple.scene.Digits;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;

class TextCloudsTest {
  private static final String ROWS =
      "665187.522,5648349.895,-1.5,7\n665180.366,5648347.104,2.25,9\n";
  private static final String CLEAN = "x,y,z,level\n" + ROWS;
  private static final double[] POSITIONS = {
    665187.522, 5648349.895, -1.5, 665180.366, 5648347.104, 2.25
  };

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace("\\n", "\n"));
  }

  /** The bad row in the middle would be named if the rows were parsed first. */
  @ParameterizedTest
  @CsvSource({
    "a.xyz, '', 1 2, the last line",
    "a.pts, 400009\\n, 1, cut off",
    "a.ply, ply\\nformat ascii 1.0\\nelement vertex 400009\\nproperty float x\\nproperty float y\\nproperty float z\\nend_header\\n, 1 2 3, cut off"
  })
  void aLargeCutFileIsRefusedBeforeItsRowsAreParsed(
      String name, String header, String end, String cause) throws IOException {
    String half = "1.5 2.5 3.5\n".repeat(200_000);

    CloudTesting.refused(file(name, header + half + "1 2 3 4 5\n" + half + end), cause);
    assertThat(read(file(name, header + half + half + "1 2 3\n".repeat(8) + "1 2 3")).count())
        .isEqualTo(400_009);
  }

  static Stream<String> savedForms() {
    String continental = CLEAN.replace(',', ';').replace('.', ',');
    return Stream.of(
        CLEAN.replace(',', '\t'),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace("\n", ",,\n,,,,,\n\n"),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        CLEAN.replaceAll("[^,\n]+", "\"$0\"").replace('.', ','),
        CLEAN.strip(),
        "```csv\nx,y,z,level\n-,-,-,-\n" + ROWS + "```",
        continental,
        continental.replace("2,25", "2.25"),
        continental.replace(';', ' '),
        continental.replace("665", "665.").replace("5648", "5.648."),
        "\uFEFF" + CLEAN,
        "Scan of yard 2\n# by the 3 of us, 4, 5\n\n" + CLEAN,
        "//X,Y,Z,level\n2\n" + ROWS,
        "Easting (m),NORTHING [m],Elevation,level\nm,m,m,\n" + ROWS,
        "x,y,z,level\n" + ROWS.replaceFirst("\n", "\nx,y,z,level\n"),
        "code,x,y,z,level\n" + ROWS.replaceAll("(?m)^6", "\"kerb, top\",6"));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aFileAsPeopleSaveItReadsLikeACleanOne(String text) throws IOException {
    PointCloud cloud = read(file("cloud.txt", text));
    assertThat(positions(cloud)).containsExactly(POSITIONS);
    assertThat(numbers(cloud, "level")).containsExactly(7, 9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.xyz|0.25|intensity",
        "a.xyz|10 20 30|red green blue",
        "a.xyz|0.1 0.2 0.3|red green blue",
        "a.xyz|0 0.6 -0.8|nx ny nz",
        "a.xyz|10 20 30 255|red green blue alpha",
        "a.xyz|-1200 10 20 30|intensity red green blue",
        "a.xyz|10 20 30 0 0.6 0.8|red green blue nx ny nz",
        "a.pts|5 10 20 30|intensity red green blue"
      })
  void columnsWithNoHeaderAreKnownByTheirValues(String name, String more, String columns)
      throws IOException {
    PointCloud cloud = read(file(name, "2\n" + ("1.5 2 3 " + more + "\n").repeat(2)));
    assertThat(String.join(" ", cloud.table().shownNames())).isEqualTo("x y z " + columns);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,10.5,20,30\\n2,11,21,31|x or a point's number",
        "age,height,weight\\n1,2,3|names no x, y and z",
        "1.5,2,3,5,10,20,30|column 4 or in column 5",
        "x,y,z\\n1,5,2,5,3,5|decimal commas need semicolons",
        "1,05,2,5,3,5|mark decimals",
        "x;y;z\\n1,234;2.345;3|--decimal"
      })
  void whatIsUnclearIsAsked(String text, String cause) throws IOException {
    Path file = file("cloud.csv", text);
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(UnclearColumns.class)
        .hasMessageContaining(cause);
  }

  @Test
  void optionsSettleIt() throws IOException {
    TextOptions options = new TextOptions(List.of("_", "Y", "X", "z"), Decimal.COMMA);
    Path file = file("cloud.csv", "1;1,234;2.345;3;note\n2;4;5;6;note\n");
    assertThat(positions(cloud(Formats.read(file, options, Progress.NONE))))
        .containsExactly(2345, 1.234, 3, 5, 4, 6);
  }

  @Test
  void rowsWithNoPositionAreCounted() throws IOException {
    Imported imported =
        Formats.read(
            file("a.csv", CLEAN + "NaN,1,2,3\n#DIV/0!,1,2,3\n1,,2,3\n1,2,3,\n"), Progress.NONE);
    assertThat(numbers(cloud(imported), "level")).containsExactly(7, 9, Double.NaN);
    assertThat(imported.warnings()).singleElement().asString().contains("left out 3 of 6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.csv|x,y,z\\n1,2,3\\n4,5|line 3: too few",
        "a.csv|x,y,z\\n1,2,3\\n1,2,3\\n4,5,6,7|line 4: more values",
        "a.xyz|1 2 x\\n4 5 6\\n7 8 9|line 1: \"x\" is not a number",
        "a.csv|name,age\\nAda,36|no point cloud",
        "a.xyz|''|the file is empty",
        "a.pts|4000000000000\\n1 2 3|announces 4000000000000",
        "a.txt|Dear all,\\nwe meet at 10 in room 12 on floor 3.|not in a format",
        "a.off|OFF\\n3 1 0\\n0 0 0\\n1 0 0\\n0 1 0\\n3 0 1 2|not in a format",
        "a.asc|ncols 3\\nnrows 2\\n1 2 3\\n4 5 6|not in a format"
      })
  void whatIsNoCloudIsRefused(String name, String text, String cause) throws IOException {
    refused(file(name, text), cause);
  }

  @Test
  void aLineWithNoEndIsRefused() throws IOException {
    refused(file("a.xyz", "1 2 3\n" + "4".repeat(3 << 20)), "line 2 runs past the limit");
  }

  /** The first blocks look like dark bytes, and have whole numbers where later ones have not. */
  @Test
  void aLongFileIsReadAsAWholeAndEachNumberExactly() throws IOException {
    Random random = new Random(1);
    double[] expected = random.doubles(3 * 60_000, -900, 900).toArray();
    StringBuilder text = new StringBuilder("x y z r g b w\r\n");
    for (int at = 0; at < expected.length; at += 3) {
      text.append(expected[at] + " " + expected[at + 1] + " " + expected[at + 2])
          .append(at + 3 < expected.length ? " 200 0 0 1\r\n" : " 65535 0 0 0.5\r\n");
    }
    PointCloud cloud = read(file("a.txt", text.toString()));
    assertThat(Arrays.mismatch(positions(cloud), expected)).isEqualTo(-1);
    assertThat(numbers(cloud, "red")).startsWith(1).endsWith(1, 255);
    assertThat(Digits.deepColour(cloud.table(), 0).applyAsDouble(0)).isEqualTo(200);
    assertThat(numbers(cloud, "w")).endsWith(1, 0.5);
  }

  @Test
  void aColumnsNameIsNoFormulaAndReadsBack() throws IOException {
    List<String> names = List.of("=1+1", "@a", "-b", "'=c", "d;+e", "f, \"g\"", "H\u00f6he");
    PointCloud cloud = read(file("a.csv", CLEAN));
    for (String name : names) {
      cloud = cloud.withTable(cloud.table().with(name, cloud.table().column("level")));
    }
    PointCloud copy = through(cloud, folder.resolve("copy.csv"));
    assertThat(copy.table().shownNames()).containsAll(names);
    assertThat(positions(copy)).containsExactly(POSITIONS);
    assertThat(Files.readAllLines(folder.resolve("copy.csv")).getFirst())
        .doesNotContainPattern("[,;]\"?[-+=@]");
  }

  @Test
  void scansOfAPtxLieWhereTheirPosesPutThem() throws IOException {
    String scan =
        "2\n1\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n0 1 0 0\n-1 0 0 0\n0 0 1 0\n%d 0 0 1\n0 0 0 0.5\n1 2 3 0.25 9 8 7\n";
    PointCloud cloud = read(file("a.ptx", scan.formatted(10) + scan.formatted(20)));
    assertThat(positions(cloud)).containsExactly(8, 1, 3, 18, 1, 3);
    assertThat(numbers(cloud, "scan")).containsExactly(0, 1);
    assertThat(numbers(cloud, "blue")).containsExactly(7, 7);
  }
}
