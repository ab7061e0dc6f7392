package org.stipple.gs.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.Json;
import org.stipple.formats.Pictures;
import org.stipple.scene.Camera;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.mesh.MeshLayer;

/** The files are written as the demos' exporter lays them out. */
class DemoGlbTest {
  private final ByteBuffer binary = ByteBuffer.allocate(1 << 22).order(ByteOrder.LITTLE_ENDIAN);
  private final Map<String, List<Object>> lists = new HashMap<>();

  @TempDir Path folder;

  private int add(String list, Object entry) {
    lists.computeIfAbsent(list, _ -> new ArrayList<>()).add(entry);
    return lists.get(list).size() - 1;
  }

  private int view(Runnable content) {
    int start = binary.position();
    content.run();
    int length = binary.position() - start;
    binary.position((binary.position() + 3) & ~3);
    return add("bufferViews", Map.of("buffer", 0, "byteOffset", start, "byteLength", length));
  }

  private void geometry(List<Vector3d> vertices, int[] corners, Map<String, Object> more) {
    int positions =
        add(
            "accessors",
            Map.of(
                "componentType",
                5126,
                "type",
                "VEC3",
                "count",
                vertices.size(),
                "bufferView",
                view(
                    () ->
                        vertices.forEach(
                            p ->
                                binary
                                    .putFloat((float) p.x)
                                    .putFloat((float) p.y)
                                    .putFloat((float) p.z)))));
    int colours =
        add(
            "accessors",
            Map.of(
                "componentType",
                5121,
                "normalized",
                true,
                "type",
                "VEC4",
                "count",
                vertices.size(),
                "bufferView",
                view(
                    () ->
                        vertices.forEach(
                            p ->
                                binary.putInt(
                                    Integer.reverseBytes((Room.colour(p) << 8) | 0xff))))));
    Map<String, Object> primitive = new HashMap<>(more);
    primitive.putAll(
        Map.of(
            "mode",
            corners.length == 0 ? 0 : 4,
            "attributes",
            Map.of("POSITION", positions, "COLOR_0", colours)));
    if (corners.length > 0) {
      primitive.put(
          "indices",
          add(
              "accessors",
              Map.of(
                  "componentType",
                  5125,
                  "type",
                  "SCALAR",
                  "count",
                  corners.length,
                  "bufferView",
                  view(() -> Arrays.stream(corners).forEach(binary::putInt)))));
    }
    add(
        "nodes",
        Map.of(
            "rotation",
            List.of(0, 0, 1, 0),
            "mesh",
            add("meshes", Map.of("primitives", List.of(primitive)))));
  }

  /**
   * The network's cameras have their principal points moved by so much, which the pyramids do not
   * show.
   */
  private Path write(
      List<Integer> order, double shift, boolean mesh, boolean pictures, boolean symbolic)
      throws IOException {
    List<Camera> cameras =
        order.stream().map(view -> Room.camera(view, 128, 80).shifted(shift, -shift)).toList();
    List<Vector3d> points =
        cameras.stream().flatMap(camera -> Room.pointMap(camera).stream()).toList();
    geometry(
        points,
        mesh
            ? IntStream.range(0, points.size() - 128)
                .flatMap(i -> IntStream.of(i, i + 1, i + 128))
                .toArray()
            : new int[0],
        Map.of());
    for (Camera camera : cameras) {
      double x = symbolic ? Math.sqrt(0.125) : 64 / camera.fx();
      double y = symbolic ? Math.sqrt(0.125) : 40 / camera.fy();
      List<Vector3d> pyramid =
          Stream.concat(
                  Stream.of(
                      new Vector3d(x, -y, 1),
                      new Vector3d(),
                      new Vector3d(-x, -y, 1),
                      new Vector3d(-x, y, 1),
                      new Vector3d(x, y, 1)),
                  Stream.generate(Vector3d::new).limit(9))
              .map(p -> camera.pose().inverse().matrix().transformPosition(p.mul(0.2)))
              .toList();
      if (pictures) {
        int image =
            add(
                "images",
                Map.of(
                    "mimeType",
                    "image/png",
                    "bufferView",
                    view(
                        () ->
                            binary.put(
                                Pictures.kept(Room.photo(camera.shifted(0.5, 0.5)), folder)
                                    .keep()
                                    .toBytes()))));
        geometry(
            pyramid.subList(0, 4),
            new int[] {0, 1, 2},
            Map.of(
                "material",
                add(
                    "materials",
                    Map.of(
                        "pbrMetallicRoughness",
                        Map.of(
                            "baseColorTexture",
                            Map.of("index", add("textures", Map.of("source", image))))))));
      }
      geometry(pyramid, new int[144], Map.of());
    }
    add("buffers", Map.of("byteLength", binary.position()));
    Map<String, Object> root = new HashMap<>(lists);
    root.put("asset", Map.of("version", "2.0", "generator", "https://github.com/mikedh/trimesh"));
    String text = Json.of(root);
    byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.UTF_8);
    ByteBuffer file =
        ByteBuffer.allocate(28 + json.length + binary.position()).order(ByteOrder.LITTLE_ENDIAN);
    file.putInt(0x46546c67)
        .putInt(2)
        .putInt(file.capacity())
        .putInt(json.length)
        .putInt(0x4e4f534a)
        .put(json)
        .putInt(binary.position())
        .putInt(0x004e4942)
        .put(binary.flip());
    return Files.write(folder.resolve("scene.glb"), file.array());
  }

  @ParameterizedTest
  @CsvSource({"0, false", "5.3, false", "-2.5, true"})
  void oneFileIsAWholeCaptureWithThePrincipalPointThatItDropped(double shift, boolean mesh)
      throws IOException {
    Path file = write(List.of(0, 1, 2), shift, mesh, true, false);

    Imported imported = Formats.read(file, Progress.NONE);
    Capture capture = Capture.in(imported.group()).orElseThrow();

    assertThat(imported.warnings()).isEmpty();
    assertThat(imported.group().first(MeshLayer.class).isPresent()).isEqualTo(mesh);
    for (int view = 0; view < 3; view++) {
      Camera camera = capture.views().cameras().get(view);
      Camera truth = Room.camera(view, 128, 80);
      assertThat(
              new double[] {
                camera.fx(),
                camera.cx(),
                camera.cy(),
                camera.pose().angleTo(truth.pose()),
                camera.pose().centre().distance(truth.pose().centre())
              })
          .containsExactly(new double[] {115.2, 64 + shift, 40 - shift, 0, 0}, within(2e-3));
    }
    assertThat(Split.training(file, 2, new ArrayList<>(), Progress.NONE).points().count())
        .isBetween(2 * 128 * 80 - 100, 2 * 128 * 80);
  }

  @Test
  void theFullPhotosAreKnownByTheirLikenessInAnyOrderAndAmongOthers() throws IOException {
    Path file = write(List.of(2, 0, 1), 0, false, true, false);
    Room.photos(folder.resolve("images"), "photo %d.png", 512, 340);
    Pictures.write(Room.photo(Room.camera(5, 512, 340)), folder.resolve("images/another.png"));

    assertThat(Room.check(file).views().list())
        .extracting(View::name)
        .containsExactly("photo 0.png", "photo 1.png", "photo 2.png");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withoutPicturesItIsACloudUntilThePhotosAreThere(boolean vggt) throws IOException {
    Path file = write(vggt ? List.of(0, 1, 2) : List.of(1, 2, 0), 0, false, false, vggt);

    Imported bare = Formats.read(file, Progress.NONE);
    assertThat(bare.group().items())
        .singleElement()
        .matches(item -> item.layer() instanceof PointCloud);
    assertThat(bare.warnings()).singleElement().asString().contains("Training needs");
    Room.photos(folder.resolve("images"), "%d.png", 256, 160);
    assertThat(Room.check(file).views().count()).isEqualTo(3);
  }
}
