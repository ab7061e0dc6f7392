package org.stipple.gs.splats.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Imported;
import org.stipple.formats.Writers;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Manifest;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.TestNeeds;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.Srgb;

class SplatGltfTest {
  private static final Splats.Errors EXACT = new Splats.Errors(0, 1e-6, 1e-4, 1e-6, 0, 0);
  private static final SplatLayer SPLATS = Splats.random(30, 3);

  @TempDir Path folder;

  private static Path real(String name) {
    return TestNeeds.shared("files/" + name);
  }

  private Path glb(SplatLayer splats) {
    Writers.write(splats, folder.resolve("a.glb"), Progress.NONE);
    return folder.resolve("a.glb");
  }

  /** The splats as a .gltf and its buffer, after replacing each of some pieces by the next. */
  private Path changed(String... changes) throws IOException {
    byte[] glb = Files.readAllBytes(glb(SPLATS));
    int length = ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
    Files.write(folder.resolve("a.bin"), Arrays.copyOfRange(glb, 28 + length, glb.length));
    String text =
        new String(glb, 20, length, StandardCharsets.UTF_8)
            .replace('"', '\'')
            .replace("'buffers':[{", "'buffers':[{'uri':'a.bin',");
    for (int k = 0; k < changes.length; k += 2) {
      assertThat(text).contains(changes[k]);
      text = text.replace(changes[k], changes[k + 1]);
    }
    return Files.writeString(folder.resolve("a.gltf"), text.replace('\'', '"'));
  }

  private static Matrix3d covariance(SplatLayer splats, int row, Matrix3d map) {
    double[] q =
        SplatLayer.ROTATION.stream().mapToDouble(n -> Splats.get(splats, n, row)).toArray();
    double[] size =
        SplatLayer.SCALE.stream().mapToDouble(n -> Math.exp(Splats.get(splats, n, row))).toArray();
    Matrix3d axes =
        new Matrix3d(map)
            .rotate(new Quaterniond(q[1], q[2], q[3], q[0]).normalize())
            .scale(new Vector3d(size));
    return axes.mul(axes.transpose(new Matrix3d()));
  }

  private static double green(SplatLayer splats, int row, Vector3d direction) {
    double[] basis = Harmonics.basis(direction);
    return IntStream.range(0, 16).mapToDouble(k -> basis[k] * splats.harmonic(k, 1).get(row)).sum();
  }

  @Test
  void aPeersFileIsItsPlyOnceTurned() throws IOException {
    Path file = real("derived/yashica-sh1.glb");
    Manifest.check("derived/yashica-sh1.glb", Splats.stored(file));
    Splats.errors(Splats.world(file), Splats.world(real("derived/yashica-sh1.ply")))
        .areWithin(EXACT);
  }

  @Test
  void anSpzPayloadKeepsItsCoordinatesAndItsNodeStandsItUp() throws IOException {
    Path file = real("gltf-splat/cesium-spz-basic.glb");
    Manifest.check("gltf-splat/cesium-spz-basic.glb", Splats.stored(file));
    assertThat(Splats.world(file).position(0).distance(-1, -3, -2)).isLessThan(1e-6);
  }

  @Test
  void everyTypeOfAttributeIsRead() {
    SplatLayer splats = Splats.stored(real("gltf-splat/khr_conformance_matrix.glb"));
    assertThat(splats.count()).isEqualTo(15);
    assertThat(splats.shDegree()).isEqualTo(3);
    assertThat(splats.bounds().orElseThrow().min()).isEqualTo(new Vector3d(1, 2, 3));
    assertThat(splats.bounds().orElseThrow().max()).isEqualTo(new Vector3d(1, 2, 3));
    assertThat(splats.table().column("rot_2").toFloats()).startsWith(1, 1, 1);
    assertThat(splats.table().column("scale_2").toFloats())
        .startsWith(-0.5f, -0.5f, -0.5f, 0.7f, 3, -1, 4, -1);
    assertThat(Splats.opacity(splats, 9)).isCloseTo(64 / 255.0, within(1e-6));
    assertThat(Splats.opacity(splats, 10)).isCloseTo(0.25, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 2000", "3, 5400000.125"})
  void aRoundTripIsExactAlsoFarOut(int degree, double x) {
    SplatLayer splats = Splats.random(300, degree).withOrigin(new Vector3d(x, 2 * x, 0));
    SplatLayer copy = Splats.world(glb(splats));
    assertThat(copy.shDegree()).isEqualTo(degree);
    for (int row = 0; row < splats.count(); row++) {
      assertThat(copy.position(row).distance(splats.position(row)))
          .isLessThan(x == 2000 ? 1e-3 : 1e-9);
    }
    Splats.errors(
            copy.withTable(copy.table().withFloats(SplatLayer.XYZ, splats.positions()))
                .withOrigin(splats.origin()),
            splats)
        .areWithin(EXACT);
  }

  /** The second instance comes after the first, which stays where it is. */
  @ParameterizedTest
  @CsvSource({"2, 2, 2", "3, 0.5, 1", "-2, 2, 2", "1, -4, 0.01"})
  void aNodeMapsPlacesShapesAndHarmonics(double x, double y, double z) throws IOException {
    Matrix4d matrix = new Matrix4d().translate(1, 2, 3).rotateXYZ(0.3, 1.1, -2).scale(x, y, z);
    String node = "{'mesh':0,'matrix':" + Arrays.toString(matrix.get(new double[16])) + "}";
    SplatLayer both = Splats.stored(changed("{'mesh':0}", "{'mesh':0,'children':[1]}," + node));
    Vector3d direction = new Vector3d(2, -3, 6).normalize();
    Vector3d turned =
        matrix.transformDirection(new Vector3d(direction).div(new Vector3d(x, y, z).absolute()));
    for (int row = 0, twin = SPLATS.count(); row < SPLATS.count(); row++, twin++) {
      assertThat(matrix.transformPosition(both.position(row)).distance(both.position(twin)))
          .isLessThan(1e-5);
      assertThat(covariance(both, twin, new Matrix3d()).get(new double[9]))
          .containsExactly(
              covariance(both, row, new Matrix3d(matrix)).get(new double[9]), within(1e-5));
      assertThat(green(both, twin, turned)).isCloseTo(green(both, row, direction), within(1e-5));
    }
  }

  @Test
  void linearColoursBecomeSrgb() throws IOException {
    SplatLayer copy = Splats.world(changed("srgb_rec709", "lin_rec709"));
    double light = Harmonics.toColour(SPLATS.harmonic(0, 1).get(3));
    assertThat(Harmonics.toColour(copy.harmonic(0, 1).get(3)))
        .isCloseTo(Srgb.fromLinear(light), within(1e-6));
    assertThat(copy.harmonic(5, 1).get(3) / SPLATS.harmonic(5, 1).get(3)).isBetween(0.5, 1.5);
  }

  @Test
  void aDraftHasItsColourAndOpacityInColor0() throws IOException {
    SplatLayer copy =
        Splats.world(
            changed("KHR_gaussian_splatting:", "_", "_SH_DEGREE_0", "_A", "_OPACITY", "_B"));
    assertThat(copy.harmonic(9, 2).toFloats()).isEqualTo(SPLATS.harmonic(9, 2).toFloats());
    assertThat(Splats.opacity(copy, 3)).isCloseTo(Splats.opacity(SPLATS, 3), within(0.002));
    assertThat(Harmonics.toColour(copy.harmonic(0, 1).get(3)))
        .isCloseTo(Srgb.toLinear(Harmonics.toColour(SPLATS.harmonic(0, 1).get(3))), within(0.002));
  }

  @Test
  void aMeshTurnsWithTheSplatsWhoseMarkLiesFarIntoTheFile() throws IOException {
    Imported file =
        Splats.open(
            changed(
                "{'asset'",
                "{'extras':'" + "x".repeat(65_500) + "','asset'",
                "'primitives':[",
                "'primitives':[{'attributes':{'POSITION':0}},"));
    assertThat(file.warnings()).isEmpty();
    MeshLayer mesh = (MeshLayer) file.content().getLast();
    assertThat(mesh.triangles()).isEqualTo(10);
    assertThat(List.of(mesh.bounds(), file.content().getFirst().bounds()))
        .containsOnly(SPLATS.bounds());
  }

  @Test
  void instancesThatWouldFillMemoryAreRefused() throws IOException {
    String nodes =
        IntStream.rangeClosed(1, 16)
            .mapToObj(next -> "{'children':[" + next + "," + next + "]},")
            .collect(Collectors.joining());
    assertRefused(changed("{'mesh':0}", nodes + "{'mesh':0}"), "decompression bomb");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        ":SCALE|:SIZE|lack the attribute KHR_gaussian_splatting:SCALE",
        "2_COEF_4|2_COEF_9|SH_DEGREE_2_COEF_4",
        "VEC4|VEC2|only 2 components",
        "'count':30|'count':31|cut off"
      })
  void damageNamesItsCause(String good, String bad, String cause) throws IOException {
    assertRefused(changed(good, bad), cause);
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> Splats.open(file))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll("a.gltf", cause);
  }
}
