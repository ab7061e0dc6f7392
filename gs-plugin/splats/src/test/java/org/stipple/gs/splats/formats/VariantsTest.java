package org.stipple.gs.splats.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Export;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.project.Project;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Edits;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;
import org.stipple.scene.view.Framing;
import org.stipple.scene.view.Orbit;

/** The forms of which there is no real file at hand, written here byte by byte. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
class VariantsTest {
  private static final String USUAL =
      "x y z f_dc_0 f_dc_1 f_dc_2 scale_0 scale_1 rot_0 rot_1 rot_2 rot_3 ";
  private static final String ROW = "1 2 3 0 0 0 -2 -3 1 0 0 0 ";

  @TempDir Path folder;

  private Path ply(String comment, String names, String... rows) throws IOException {
    return Files.writeString(
        folder.resolve("a.ply"),
        "ply\nformat ascii 1.0\ncomment %s\nelement vertex %d\n%send_header\n%s\n"
            .formatted(
                comment,
                rows.length,
                names.replaceAll("(\\w+) ?", "property double $1\n"),
                String.join("\n", rows)));
  }

  private static void has(SplatLayer splats, int row, String names, double... values) {
    assertThat(
            List.of(names.split(" ", -1)).stream()
                .mapToDouble(name -> Splats.get(splats, name, row))
                .toArray())
        .containsExactly(values, within(0.01));
  }

  @Test
  void ofDegreeFourEachChannelKeepsItsFirstFifteen() throws IOException {
    String numbers =
        IntStream.range(0, 72).mapToObj(String::valueOf).collect(Collectors.joining(" "));
    Path file =
        ply(
            "",
            USUAL + "scale_2 opacity " + numbers.replaceAll("\\d+", "f_rest_$0"),
            ROW + "0 0 " + numbers);
    has(Splats.stored(file), 0, "f_rest_14 f_rest_15 f_rest_44", 14, 24, 62);
    assertThat(Splats.stored(file).table().has("f_rest_45")).isFalse();
    assertThat(Splats.open(file).warnings()).singleElement().asString().contains("degree 4");
  }

  @Test
  void discsWithPlainOpacitiesAndANan() throws IOException {
    Path file = ply("", USUAL + "opacity_linear", ROW + "0.5", ROW + "nan", ROW + "1.4", ROW + "0");
    SplatLayer splats = Splats.stored(file);
    has(splats, 0, "opacity scale_2", 0, -3 + Math.log(1e-3));
    assertThat(Splats.opacity(splats, 1)).isBetween(0.999, 1.0);
    assertThat(Splats.opacity(splats, 2)).isBetween(0.0, 0.001);
    assertThat(Splats.open(file).warnings().toString()).contains("1 of 4 rows", "over 1");
  }

  @Test
  void aCloudsColoursBecomeHarmonics() throws IOException {
    String names = USUAL.replace("f_dc_0 f_dc_1 f_dc_2", "red green blue") + "scale_2 opacity";
    assertThat(
            Splats.stored(ply("", names, "0 0 0 255 51 0 0 0 1 0 0 0 0 0")).colours().applyAsInt(0))
        .isEqualTo(0xff3300);
  }

  @ParameterizedTest
  @CsvSource({
    "Vertical Axis: z, 0, 0, 1",
    "Vertical axis: y, 0, -1, 0",
    "Vertical axis: 0 -3 -4, 0, -0.6, 0.8",
    "Vertical axis: 0 0 0, 0, -1, 0"
  })
  void aStatedWayUpTurnsOnlyTheViewAndIsSavedAndExported(
      String comment, double x, double y, double z) throws IOException {
    Imported imported = Splats.open(ply(comment, USUAL + "scale_2 opacity", ROW + "0 0"));
    Project.of(imported.scene()).write(folder.resolve("a.stipple"), Progress.NONE);
    Scene saved = Project.read(folder.resolve("a.stipple"), Progress.NONE).scene();
    assertThat(Framing.opening(saved.visible()).up().distance(x, y, z)).isLessThan(1e-9);
    has((SplatLayer) imported.content().getFirst(), 0, "x y z", 1, 2, 3);

    Export export = new Export(saved.visible().getFirst(), List.of());
    Export.Options options = Export.Options.of(new SplatPly(), SplatLayer.class);
    Path file = folder.resolve("b.ply");
    export.write(new SplatPly(), options, file, false, Progress.NONE);
    assertThat(Framing.opening(Splats.open(file).scene().visible()).up().distance(x, y, z))
        .isLessThan(1e-9);
    LayerWriter other = new CompressedPlyWriter();
    assertThat(export.write(other, options.in(other), file, false, Progress.NONE).notes())
        .filteredOn(note -> note.toString().contains("tilted"))
        .hasSize(y == -1 ? 0 : 1);
  }

  @Test
  void anOldCompressedPlyHasNoLimitsOfColour() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.ply"),
            "ply\nformat binary_little_endian 1.0\nelement chunk 1\nproperty float "
                + String.join("\nproperty float ", Chunks.PROPERTIES.subList(0, 12))
                + "\nelement vertex 1\nproperty uint "
                + String.join("\nproperty uint ", Chunks.PACKED)
                + "\nend_header\n");
    ByteBuffer body = Records.buffer(64);
    body.asFloatBuffer().put(new float[] {1, 2, 3, 4, 5, 6, -9, -8, -7, -3, -2, -1});
    body.position(48).putInt(0xffe007ff).putInt(0xa0080200).putInt(0x001ff800).putInt(0xff330080);
    SplatLayer splats = Splats.stored(Files.write(file, body.array(), StandardOpenOption.APPEND));
    has(splats, 0, "x y z scale_0 scale_1 scale_2 rot_2 opacity", 4, 2, 6, -9, -2, -7, 1, 0);
    assertThat(splats.colours().applyAsInt(0)).isEqualTo(0xff3300);
  }

  @Test
  void theFirstSpzHasHalvesAndTheLastDegreeFour() throws IOException {
    ByteBuffer body = Records.buffer(16 + 72);
    body.putShort(Float.floatToFloat16(1.5f))
        .putShort(Float.floatToFloat16(-2))
        .putShort((short) 0);
    body.put(16 + 3, (byte) 192).put(16 + 44, (byte) 64);
    Path file =
        Files.write(
            folder.resolve("a.bin"),
            Splats.gzip(new SpzHeader(1, 1, 4, 0, 0).bytes(), body.array()));
    has(Splats.stored(file), 0, "x y scale_0 f_rest_1 f_rest_44", 1.5, -2, -10, 0.5, -0.5);
    assertThat(Splats.open(file).warnings()).singleElement().asString().contains("degree 4");
  }

  /** The file's splat is at (1, 2, 3), and is reddest when seen along that way. */
  @ParameterizedTest
  @CsvSource({
    "4, 1, -2, -3",
    "6, 1, 2, 3",
    "7, -1, -2, 3",
    "8, 1, -2, 3",
    "12, 1, -3, 2",
    "15, -1, -3, -2"
  })
  void anSpzsExtensionNamesItsAxes(int axes, double x, double y, double z) throws IOException {
    ByteBuffer body =
        Records.buffer(29 + 9 + 12).put(0, (byte) 1).put(3, (byte) 2).put(6, (byte) 3);
    body.put(20, (byte) (128 - 40)).put(23, (byte) (128 + 60)).put(26, (byte) (128 - 20));
    body.position(29).putInt(7).putInt(1).put((byte) 0).putInt(0xADBE0003).putInt(4).putInt(axes);
    byte[] header = new SpzHeader(3, 1, 1, 0, SpzHeader.EXTENDED).bytes();
    SplatLayer splats =
        Splats.world(Files.write(folder.resolve("a.spz"), Splats.gzip(header, body.array())));
    double[] basis = Harmonics.basis(new Vector3d(x, y, z).normalize());
    has(splats, 0, "x y z", x, y, z);
    assertThat(
            IntStream.range(1, 4).mapToDouble(k -> basis[k] * splats.harmonic(k, 0).get(0)).sum())
        .isCloseTo(0.4886 * Math.sqrt(14) * 20 / 128, within(1e-4));
  }

  @Test
  void anSpzTurnedUpsideDownHasItsOwnNumbers() {
    Path file = folder.resolve("a.spz");
    new SpzWriter().write(Splats.random(9, 1), file, Progress.NONE);
    Scene scene = Splats.open(file).scene();
    Scene turned = Edits.upsideDown(scene, scene.items().toList().getFirst(), Orbit.START.up());
    assertThat(turned.groups().getFirst().transform().isIdentity()).isTrue();
  }

  /** A section with room to spare, and then one of degree 1 with a full and two partial buckets. */
  @Test
  void aKsplatHasSections() throws IOException {
    int first = 4096 + 2048;
    int second = first + 12 + 3 * 24;
    ByteBuffer file = Records.buffer(second + 8 + 36 + 3 * 33).put(1, (byte) 1);
    file.putInt(4, 2).putInt(16, 4).put(20, (byte) 2);
    file.position(4096).putInt(1).putInt(3).putInt(1).putInt(1).putFloat(0).putInt(12);
    file.putInt(4096 + 32, 1).putFloat(first, 7);
    file.position(5120).putInt(3).putInt(3).putInt(2).putInt(3).putFloat(4).putInt(12);
    file.putInt(5120 + 32, 1).putInt(5120 + 36, 2).putInt(5120 + 40, 1).putInt(second + 4, 1);
    file.putFloat(second + 8, 10).putFloat(second + 20, 20).putFloat(second + 32, 30);
    file.put(second + 44 + 24 + 3, (byte) 255);
    SplatLayer splats = Splats.stored(Files.write(folder.resolve("a.bin"), file.array()));
    assertThat(splats.positions()[0]).containsExactly(7, 8, 8, 28);
    has(splats, 0, "f_rest_0 f_rest_3", 0, 0);
    has(splats, 1, "f_rest_0 f_rest_3", -1.5, 1.5);
  }

  @Test
  void theFirstSogHasRanges() throws IOException {
    SplatLayer splats = Splats.stored(new SogMaker().zip(folder.resolve("a.zip")));
    has(splats, 3, "x y z", Math.E - 1, 1 - Math.exp(2), 0);
    has(splats, 3, "rot_0 rot_1 rot_2 rot_3", Math.sqrt(0.5), 0, Math.sqrt(0.5), 0);
    has(
        splats,
        3,
        "scale_0 scale_1 scale_2 f_dc_0 f_dc_1 f_dc_2 opacity",
        -4,
        -3,
        0,
        1,
        2,
        0.6,
        -4);
    has(splats, 3, "f_rest_2 f_rest_3 f_rest_8", -1, 1, -0.6);
  }
}
