package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stipple.formats.CloudTesting.bytes;
import static org.stipple.formats.CloudTesting.numbers;
import static org.stipple.formats.CloudTesting.positions;
import static org.stipple.formats.CloudTesting.read;
import static org.stipple.formats.CloudTesting.refused;
import static org.stipple.formats.CloudTesting.through;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.project.Project;
import org.stipple.scene.Edits;
import org.stipple.scene.Item;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.Rows;
import org.stipple.scene.Scene;
import org.stipple.scene.Similarity;

/** A tile of 40 km in tenths of a millimetre, which is far more than floats can tell apart. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
class LasTest {
  private static final String SYSTEM = "PROJCS[\"Yard grid\"]";
  private static final int POINTS = 500;
  private static final int START = 227 + 54 + SYSTEM.length();

  @TempDir Path folder;

  private Path tile(String name, String system, double east) throws IOException {
    ByteBuffer las = ByteBuffer.allocate(START + 26 * POINTS).order(ByteOrder.LITTLE_ENDIAN);
    las.put("LASF".getBytes(StandardCharsets.US_ASCII)).put(24, new byte[] {1, 2});
    las.putShort(94, (short) 227).putInt(96, START).putInt(100, 1);
    las.put(104, (byte) 2).putShort(105, (short) 26).putInt(107, POINTS).position(131);
    DoubleStream.of(1e-4, 1e-4, 1e-4, east, 5_400_000.25, 0).forEach(las::putDouble);
    las.put(229, "LASF_Projection".getBytes(StandardCharsets.US_ASCII)).position(245);
    las.putShort((short) 2112).putShort((short) system.length()).position(281);
    las.put(system.getBytes(StandardCharsets.US_ASCII));
    Random random = new Random(1);
    for (int row = 0; row < POINTS; row++) {
      random.ints(3, 0, 400_000_000).forEach(las::putInt);
      las.putLong(random.nextLong()).putInt(random.nextInt()).putShort((short) row);
    }
    return Files.write(folder.resolve(name), las.array());
  }

  private Scene open(String name, String system, double east) throws IOException {
    return Formats.read(tile(name, system, east), Progress.NONE).scene();
  }

  private static Item first(Scene scene) {
    return scene.items().findFirst().orElseThrow();
  }

  private PointCloud export(Scene scene) {
    return through(scene.place(first(scene)).baked(), folder.resolve("out.las"));
  }

  private String exported() throws IOException {
    return Files.readString(folder.resolve("out.las"), StandardCharsets.ISO_8859_1);
  }

  @Test
  void whatIsLeftAfterDeletingAndSavingIsTheSameBytes() throws IOException {
    Scene scene = open("tile.las", SYSTEM, 400_000);
    scene = Edits.delete(scene, first(scene).withSelected(Rows.of(0, 1, 2)));
    new Project(scene, null, -1).write(folder.resolve("a.stipple"), Progress.NONE);
    var _ = export(Project.read(folder.resolve("a.stipple"), Progress.NONE).scene());

    ByteBuffer source = bytes(folder.resolve("tile.las"));
    ByteBuffer copy = bytes(folder.resolve("out.las"));
    assertThat(copy.slice(131, 48)).isEqualTo(source.slice(131, 48));
    assertThat(copy.position(copy.getInt(96))).isEqualTo(source.position(START + 3 * 26));
    assertThat(exported()).contains(SYSTEM);
  }

  @Test
  void aMovedRowGetsItsNewPlaceAndTheOthersKeepTheirs() throws IOException {
    Scene scene = open("tile.las", SYSTEM, 400_000);
    double[] before = positions(first(scene).points());
    Similarity shift = Similarity.shift(new Vector3d(0.00032, 0, 0));
    double[] after =
        positions(export(Edits.move(scene, first(scene).withSelected(Rows.of(0)), shift)));

    assertThat(after[0] - before[0]).isCloseTo(0.0003, within(1e-9));
    assertThat(Arrays.copyOfRange(after, 1, after.length))
        .isEqualTo(Arrays.copyOfRange(before, 1, after.length));
    assertThat(exported()).contains(SYSTEM);
  }

  @Test
  void aCloudThatIsTurnedLeavesItsSystem() throws IOException {
    Scene scene = open("tile.las", SYSTEM, 400_000);
    Similarity turn =
        new Similarity(2, Similarity.turn(new Vector3d(0, 0, 30)), new Vector3d(5, 6, 7));
    PointCloud turned = export(Edits.moveGroup(scene, first(scene), turn));

    for (int row = 0; row < POINTS; row++) {
      assertThat(turned.position(row).distance(turn.apply(first(scene).points().position(row))))
          .isLessThan(1e-4);
    }
    assertThat(exported()).doesNotContain("PROJCS");
  }

  @ParameterizedTest
  @CsvSource({"Yard,true", "Town,false"})
  void mergedTilesAreExactAndKeepASystemThatTheyShare(String grid, boolean kept)
      throws IOException {
    Scene west = open("west.las", SYSTEM, 400_000);
    Scene east = open("east.las", SYSTEM.replace("Yard", grid), 440_000);
    Scene both = west.with(east.groups().getFirst());

    assertThat(positions(export(Edits.merge(both, both.items().toList()))))
        .containsExactly(
            both.items().flatMapToDouble(item -> Arrays.stream(positions(item.points()))).toArray(),
            within(1e-9));
    assertThat(exported().contains("PROJCS")).isEqualTo(kept);
  }

  @Test
  void anyCloudKeepsItsColumns() throws IOException {
    String text =
        """
        x,y,z,Intensity,Classification,GpsTime,a very long name for a column of numbers
        -94.6834654,31.0367341,39.081,0.25,40,271234567.123456,-7
        -94.6606311,31.0473291,78.119,1,2,271234567.654321,9
        """;
    PointCloud cloud = read(Files.writeString(folder.resolve("a.csv"), text));
    PointCloud copy = through(cloud, folder.resolve("a.las"));

    assertThat(positions(copy)).containsExactly(positions(cloud), within(1e-13));
    assertThat(numbers(copy, "classification")).containsExactly(40, 2);
    assertThat(numbers(copy, "gps_time")).containsExactly(271234567.123456, 271234567.654321);
    assertThat(numbers(copy, "intensity")).containsExactly(16384, 65535);
    assertThat(numbers(copy, "Intensity_raw")).containsExactly(0.25, 1);
    assertThat(numbers(copy, "a very long name for a column of")).containsExactly(-7, 9);
  }

  @ParameterizedTest
  @CsvSource({
    "110,127,announces 2130706932",
    "25,9,LAS 1.9",
    "104,11,point format is 11",
    "105,3,does not fit",
    "104,-126,how it was compressed",
    "138,127,its scale is"
  })
  void aDamagedHeaderNamesItsCause(int at, byte value, String cause) throws IOException {
    Path file = tile("tile.las", SYSTEM, 0);
    refused(Files.write(file, bytes(file).put(at, value).array()), cause);
  }

  /** One chunk of a few bytes, with no table, that says it has two billion points. */
  @Test
  void aBombIsRefused() throws IOException {
    Path file = tile("bomb.laz", SYSTEM, 0);
    ByteBuffer laz =
        bytes(file).putInt(96, 281 + 40).put(104, (byte) 128).putShort(105, (short) 20);
    laz.putInt(107, 2_000_000_000).put(229, "laszip encoded\0".getBytes(StandardCharsets.US_ASCII));
    laz.putShort(245, (short) 22204).putShort(247, (short) 40).putInt(281, 1).position(281 + 32);
    IntStream.of(1, 6, 20, 2).forEach(number -> laz.putShort((short) number));
    refused(Files.write(file, laz.array()), "decompression bomb");
  }
}
