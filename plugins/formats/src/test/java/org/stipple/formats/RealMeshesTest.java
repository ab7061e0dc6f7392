package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.gltf.GltfReader;
import org.stipple.scene.Bounds;
import org.stipple.scene.Manifest;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;
import org.stipple.scene.TestNeeds;
import org.stipple.scene.mesh.Finish;
import org.stipple.scene.mesh.MeshLayer;
import org.stipple.scene.mesh.MeshPart;

class RealMeshesTest extends MeshTesting {
  private static Path real(String name) {
    return TestNeeds.shared("files/" + name);
  }

  private static Vector3d vector(String text) {
    return new Vector3d(Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray());
  }

  private static List<Integer> textures(MeshLayer mesh) {
    return mesh.parts().stream()
        .flatMap(part -> Stream.ofNullable(part.finish().texture()))
        .map(skin -> Arrays.hashCode(skin.picture().rgb()))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "ply-mesh/float-color.ply, 1, 0",
    "ply-mesh/horse.ply, 96966, 0",
    "ply-mesh/platonic_shelf.ply, 80, 0",
    "ply-mesh/canstick.ply, 4150, 0",
    "ply-mesh/fuze.ply, 1000, 0",
    "ply-mesh/suzanne.ply, 968, 0",
    "ply-mesh/cube_binary_header_with_RN_newline.ply, 12, 0",
    "obj/fuze/fuze.obj, 1000, 1",
    "obj/spider/spider.obj, 1368, 4",
    "gltf/MorphPrimitivesTest/MorphPrimitivesTest.gltf, 32, 2",
    "gltf/BoxInterleaved.glb, 12, 0",
    "gltf/AlphaBlendModeTest.glb, 61, 6",
    "gltf/AttenuationTest.glb, 292, 2",
    "gltf/Box_Draco.glb, 12, 0",
    "gltf/pirate.glb, 5010, 0",
    "stl/Spider_ascii.stl, 1368, 0",
    "stl/3DSMaxExport.STL, 2000, 0",
    "stl/angle_block.STL, 704, 0"
  })
  void theyAreReadAndWrittenRightly(String name, int triangles, int textured) throws IOException {
    String[] row =
        Files.readAllLines(real("manifest.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .filter(cells -> cells[0].equals(name))
            .findFirst()
            .orElseThrow();
    MeshLayer mesh = mesh(real(name));
    assertThat(Writers.write(mesh, folder.resolve("copy.ply"), Progress.NONE))
        .hasSize(Math.min(1, textured));
    assertThat(textures(mesh)).hasSize(textured);
    List<MeshLayer> layers = new ArrayList<>(List.of(mesh, mesh(folder.resolve("copy.ply"))));
    for (String extension : List.of("glb", "obj", "stl")) {
      Path copy = folder.resolve("copy." + extension);
      Writers.write(mesh, copy, Progress.NONE);
      layers.add(mesh(copy));
      assertThat(textures(layers.getLast()))
          .isEqualTo(extension.equals("stl") ? List.of() : textures(mesh));
    }
    for (MeshLayer layer : layers) {
      Bounds box = layer.bounds().orElseThrow();
      assertThat(layer.triangles()).isEqualTo(triangles);
      assertThat(box.min().distance(vector(row[2])) + box.max().distance(vector(row[3])))
          .isLessThan(1e-6 * (1 + box.diagonal()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"float-color", "horse", "platonic_shelf", "canstick", "suzanne"})
  void aPlyKeepsItsVertices(String name) throws IOException {
    Manifest.check("ply-mesh/" + name + ".ply", mesh(real("ply-mesh/" + name + ".ply")));
  }

  @Test
  void dracoKeepsEachNormalWithItsFace() {
    MeshPart box = part(real("gltf/Box_Draco.glb"));
    for (int k = 0; k < 36; k++) {
      Vector3d normal =
          new Vector3d(atCorners(box, "nx")[k], atCorners(box, "ny")[k], atCorners(box, "nz")[k]);
      assertThat(area(box, k / 3).normalize().dot(normal)).isGreaterThan(0.99);
    }
  }

  @Test
  void meshLabsTransparencyOfOneIsSolid() {
    assertThat(part(real("obj/fuze/fuze.obj")).finish().cover()).isEqualTo(Finish.Cover.SOLID);
  }

  @Test
  void unsupportedExtensionsAreNamed() {
    assertThat(read(real("gltf/AttenuationTest.glb")).warnings())
        .singleElement()
        .asString()
        .contains("KHR_materials_volume");
  }

  @Test
  void theSceneOfMast3rsDemoHasItsPoints() throws IOException {
    Path scene = TestNeeds.shared("scenes/mast3r_art_glb/scene.glb");
    assertThat(new GltfReader().read(scene, Progress.NONE).group().items())
        .extracting(item -> item.layer().kind() + " " + (item.layer().count() == 439134))
        .containsExactly("mesh false", "points true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gltf/Box_Draco.glb",
        "gltf/BoxInterleaved.glb",
        "gltf/pirate.glb",
        "stl/angle_block.STL",
        "ply-mesh/platonic_shelf.ply",
        "ply-mesh/cube_binary_header_with_RN_newline.ply"
      })
  void cuttingIsNoticedAndDamageIsNeverAnInternalError(String name) throws IOException {
    byte[] whole = Files.readAllBytes(real(name));
    Path file = folder.resolve(Formats.nameOf(Path.of(name)));
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 100; trial++) {
      assertRefused(Files.write(file, Arrays.copyOf(whole, random.nextInt(whole.length - 50))), "");
      byte[] damaged = whole.clone();
      damaged[random.nextInt(whole.length)] =
          (byte) (trial % 2 == 0 ? random.nextInt() : '0' + random.nextInt(10));
      try {
        assertThat(read(Files.write(file, damaged)).group().items()).isNotEmpty();
      } catch (StippleException e) {
        assertThat(e).hasMessageContaining(file.toString());
      }
    }
  }
}
