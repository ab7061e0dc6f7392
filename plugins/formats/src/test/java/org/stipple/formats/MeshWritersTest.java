package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.gltf.GlbWriter;
import org.stipple.formats.mesh.Parts;
import org.stipple.scene.Column;
import org.stipple.scene.Layer;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;
import org.stipple.scene.mesh.Skin;

class MeshWritersTest extends MeshTesting {
  private static final Finish WHITE = Finish.of(new Vector4d(1), null, false);

  /** A strip of 256 vertices, with every value of a byte in its colours. */
  private static MeshPart strip(Finish finish, Vector3d origin) {
    Table table = Table.ofRows(256);
    for (int k = 0; k < 3; k++) {
      int axis = k;
      table =
          table
              .with(
                  PointLayer.XYZ.get(k),
                  Column.of(ScalarType.FLOAT32, 256, row -> Math.sin(row * (axis + 1.0))))
              .with(
                  PointLayer.NORMAL.get(k),
                  Column.of(ScalarType.FLOAT32, 256, row -> row % 3 == axis ? 1 : 0));
      table =
          finish.texture() == null
              ? table.with(
                  PointCloud.RGB.get(k),
                  Column.of(ScalarType.UINT8, 256, row -> (row + 50 * axis) % 256))
              : table.with(
                  MeshPart.UV.get(k % 2),
                  Column.of(ScalarType.FLOAT32, 256, row -> row / (64.0 * (axis + 2))));
    }
    Column corners = Column.of(ScalarType.INT32, 3 * 254, k -> Math.floorDiv(k, 3) + k % 3);
    return new MeshPart(new PointCloud(table, origin), corners, finish);
  }

  private static MeshLayer meshOf(Finish... finishes) {
    return new MeshLayer(
        List.of(finishes).stream().map(finish -> strip(finish, new Vector3d())).toList(),
        Parts.Y_UP);
  }

  private static Finish textured(int pixel, Skin.Wrap down, Finish.Cover cover) {
    Skin skin = new Skin(new Picture(2, 1, new int[] {pixel, -1}), Skin.Wrap.CLAMP, down, true);
    return new Finish(new Vector4d(1), skin, new Vector3d(), null, cover, 0.5, true);
  }

  private Path written(Layer layer, String name) {
    Writers.write(layer, folder.resolve(name), Progress.NONE);
    return folder.resolve(name);
  }

  private List<String> files() {
    return List.of(folder.toFile().list()).stream().sorted().toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.glb", "a b#.obj"})
  void partsKeepTheirCornersColoursAndTextures(String name) {
    MeshLayer mesh = meshOf(WHITE, textured(PIXEL, Skin.Wrap.CLAMP, Finish.Cover.CUT));
    List<MeshPart> copy = mesh(written(mesh, name)).parts();
    assertThat(copy).hasSize(2);
    for (int k = 0; k < 2; k++) {
      MeshPart part = mesh.parts().get(k);
      for (String column : part.vertices().table().columns().keySet()) {
        assertThat(atCorners(copy.get(k), column))
            .containsExactly(atCorners(part, column), within(1e-6f));
      }
      assertThat(copy.get(k).finish())
          .usingRecursiveComparison()
          .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-5, Double.class)
          .isEqualTo(part.finish());
    }
  }

  @Test
  void aGlbKeepsAllOfAFinish() {
    Picture picture = new Picture(1, 1, new int[] {PIXEL});
    Skin sharp = new Skin(picture, Skin.Wrap.MIRROR, Skin.Wrap.REPEAT, false);
    Finish finish =
        new Finish(
            new Vector4d(0.1, 0.2, 0.3, 0.4),
            sharp,
            new Vector3d(4, 2, 0),
            sharp,
            Finish.Cover.CUT,
            0.25,
            true);
    assertThat(part(written(meshOf(finish), "a.glb")).finish())
        .usingRecursiveComparison()
        .isEqualTo(finish);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.glb", "a.obj", "a.stl"})
  void aFarMeshKeepsItsPlaceAndWinding(String name) {
    MeshPart part = strip(WHITE, new Vector3d(500_000.25, 5_400_000.125, 300));
    MeshPart copy = part(written(new MeshLayer(List.of(part), Parts.Y_UP), name));
    for (int k = 0; k < part.corners().size(); k++) {
      Vector3d place = copy.vertices().position(copy.corners().getInt(k));
      assertThat(place.distance(part.vertices().position(part.corners().getInt(k))))
          .isLessThan(1e-4);
    }
  }

  @Test
  void aMeshWhoseUpIsDownIsStoodUpInAGlb() {
    MeshPart part = strip(WHITE, new Vector3d(2000, 3000, 4000));
    MeshPart copy = part(written(new MeshLayer(List.of(part), new Vector3d(0, -1, 0.3)), "a.glb"));
    assertThat(copy.vertices().position(7).distance(part.vertices().position(7).mul(-1, -1, 1)))
        .isLessThan(1e-5);
    assertThat(atCorners(copy, "nx")[0]).isEqualTo(-1);
    assertThat(area(copy, 0).distance(area(part, 0).mul(-1, -1, 1))).isLessThan(1e-5);
  }

  @Test
  void severalLayersAndCloudsShareAGlb() throws IOException {
    PointCloud cloud = strip(WHITE, new Vector3d()).vertices();
    Path file = folder.resolve("a.glb");
    try (OutputStream out = Files.newOutputStream(file)) {
      GlbWriter.write(List.of(meshOf(WHITE), cloud, meshOf(WHITE)), false, out, Progress.NONE);
    }
    assertThat(mesh(file).triangles()).isEqualTo(2 * 254);
    PointCloud copy = (PointCloud) read(file).content().getLast();
    assertThat(copy.positions()).isDeepEqualTo(cloud.positions());
    assertThat(IntStream.range(0, 256).map(copy.colours()).toArray())
        .isEqualTo(IntStream.range(0, 256).map(cloud.colours()).toArray());
  }

  @Test
  void aPlaceholderGreyDoesNotDarkenATexture() throws IOException {
    picture("a.png");
    file("a.mtl", "newmtl m\nKd 1 1 1\nmap_Kd a.png\n");
    String vertices = "v 0 0 0 .5 .5 .5\nv 1 0 0 .5 .5 .5\nv 0 1 0 .5 .5 .5\nvt 0 0\n";
    MeshLayer mesh = mesh(file("a.obj", "mtllib a.mtl\nusemtl m\n" + vertices + "f 1/1 2/1 3/1\n"));
    MeshPart copy = part(written(mesh, "b.glb"));
    assertThat(copy.vertices().hasColour()).isFalse();
    assertThat(copy.finish().colour().x()).isCloseTo(1, within(1e-9));
  }

  @Test
  void anObjNeverReplacesAFileBesideIt() throws IOException {
    file("my_scan.mtl", "another model's");
    Files.createDirectory(folder.resolve("my_scan.png"));
    MeshLayer first = meshOf(textured(PIXEL, Skin.Wrap.CLAMP, Finish.Cover.SOLID));
    written(first, "my scan.obj");
    Path kept = Files.copy(written(first, "my scan.obj"), folder.resolve("kept.obj"));
    assertThat(files()).hasSize(6).contains("my_scan_2.mtl", "my_scan_2.png");
    Path next = written(meshOf(textured(-2, Skin.Wrap.CLAMP, Finish.Cover.SOLID)), "my scan.obj");
    assertThat(part(next).finish().texture().picture().rgb()[0]).isEqualTo(-2);
    assertThat(part(kept).finish().texture().picture().rgb()[0]).isEqualTo(PIXEL);
    assertThat(folder.resolve("my_scan.mtl")).hasContent("another model's");
  }

  @Test
  void aCancelledObjLeavesNothing() throws IOException {
    Path target = file("a.obj", "old");
    MeshLayer mesh = meshOf(textured(PIXEL, Skin.Wrap.CLAMP, Finish.Cover.SOLID));
    int[] asked = {0};
    assertThatThrownBy(() -> Writers.write(mesh, target, Progress.NONE.until(() -> asked[0]++ > 5)))
        .isInstanceOf(CancellationException.class);
    assertThat(files()).containsExactly("a.obj");
    assertThat(target).hasContent("old");
  }

  @Test
  void anObjOfColoursAloneIsOneFile() {
    assertThat(part(written(meshOf(WHITE), "a.obj")).finish()).isEqualTo(WHITE);
    assertThat(files()).containsExactly("a.obj");
  }

  @Test
  void eachFormatSaysWhatItCannotHold() {
    MeshPart part = strip(textured(PIXEL, Skin.Wrap.MIRROR, Finish.Cover.GLASS), new Vector3d());
    Table table = part.vertices().table().with("quality", Column.of(new float[256]));
    MeshLayer mesh =
        new MeshLayer(
            List.of(new MeshPart(new PointCloud(table), part.corners(), part.finish())),
            Parts.Y_UP);
    assertThat(Writers.write(mesh, folder.resolve("a.glb"), Progress.NONE))
        .containsExactly(Note.warning("A GLB cannot hold, and so lacks, the column quality"));
    assertThat(Writers.write(mesh, folder.resolve("a.obj"), Progress.NONE).getFirst().text())
        .contains("mirror", "opacity", "quality");
    assertThat(Writers.write(mesh, folder.resolve("a.stl"), Progress.NONE).getFirst().text())
        .contains("colours", "textures", "normals", "quality");
  }

  /** It is long enough for the readers to pack their numbers, and for 32-bit indices. */
  @ParameterizedTest
  @ValueSource(strings = {"a.glb", "a.obj", "a.stl", "a.ply"})
  void aLongMeshKeepsEveryCorner(String name) {
    int count = 70_000;
    Table table = Table.ofRows(count);
    table = table.with("x", Column.of(ScalarType.FLOAT32, count, row -> row % 100));
    table = table.with("y", Column.of(ScalarType.FLOAT32, count, Math::sin));
    table = table.with("z", Column.of(ScalarType.FLOAT32, count, _ -> -3));
    Column corners =
        Column.of(ScalarType.INT32, 90_000, k -> k < 9000 ? k : (double) (k * 7919L % count));
    MeshPart part = new MeshPart(new PointCloud(table), corners, Finish.PLAIN);
    MeshPart copy = part(written(new MeshLayer(List.of(part), Parts.Y_UP), name));
    for (String axis : PointLayer.XYZ) {
      assertThat(atCorners(copy, axis)).isEqualTo(atCorners(part, axis));
    }
  }
}
