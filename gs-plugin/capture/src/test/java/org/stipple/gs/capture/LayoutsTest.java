package org.stipple.gs.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Json;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.layout.Npy;
import org.stipple.scene.Camera;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Picture;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;
import org.stipple.scene.Similarity;

/** Each layout is written here as its tool's source has it. */
class LayoutsTest {
  @TempDir Path folder;

  private static List<String> names(Capture capture) {
    return capture.views().list().stream().map(View::name).toList();
  }

  private static Matrix4d toWorld(int view) {
    return Room.camera(view, 1, 1).pose().inverse().matrix();
  }

  private void zip(Path target, Path from) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(target));
        Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        zip.putNextEntry(new ZipEntry(from.relativize(file).toString()));
        Files.copy(file, zip);
      }
    }
  }

  @Test
  void aCaptureOpensFromAroundItFromInsideItAndFromAZip(@TempDir Path other) throws IOException {
    Path root = folder.resolve("my scene");
    Room.photos(root.resolve("images"), "%d.png", 150, 100);
    Room.colmap(
        root.resolve("sparse/0"), "SIMPLE_PINHOLE 150 100 135 75 50", "%d.png", pose -> pose);
    Room.text(folder.resolve("__MACOSX/my scene/sparse/0/._cameras.txt"), "litter");
    zip(other.resolve("a.zip"), folder);
    Room.text(root.resolve("mine.xyz"), "1 2 3\n4 5 6\n");

    for (String inner :
        List.of(
            "..",
            "",
            "images",
            "images/1.png",
            "sparse",
            "sparse/0/images.txt",
            "sparse/0/points3D.ply")) {
      assertThat(Room.check(root.resolve(inner)).points().count()).isEqualTo(1500);
    }
    assertThat(Room.check(other.resolve("a.zip")).views().count()).isEqualTo(3);
    assertThat(CaptureReader.views(other.resolve("a.zip"), new ArrayList<>()).count()).isEqualTo(3);
    assertThat(Formats.read(root.resolve("mine.xyz"), Progress.NONE).group().items()).hasSize(1);
    Files.delete(root.resolve("sparse/0/images.txt"));
    assertThatThrownBy(() -> Formats.read(root, Progress.NONE))
        .hasMessageContaining("no images.bin");
    assertThat(Formats.read(root.resolve("sparse/0/points3D.ply"), Progress.NONE).content())
        .hasSize(1);
  }

  @Test
  void instantSplatsOldLayoutHasItsStretchUndoneAndBringsDepths() {
    // 384x256 becomes 192x128 here, of which the network sees 192x112.
    Path root = folder.resolve("3_views");
    Room.photos(root.resolve("images"), "%d.png", 384, 256);
    Room.colmap(
        root.resolve("sparse/0"),
        Room.words("PINHOLE 384 256", 345.6, 172.8 * 256 / 112, "192 128"),
        "%d.png",
        pose -> pose);
    new Npy(List.of(3, 1), new float[] {172.8f, 172.8f, 172.8f})
        .write(root.resolve("sparse/0/focal.npy"));
    new Npy(
            List.of(3 * 192 * 112, 3),
            Room.floats(
                IntStream.range(0, 3)
                    .boxed()
                    .flatMap(view -> Room.pointMap(Room.camera(view, 192, 112)).stream())
                    .flatMap(p -> Stream.of(p.x, p.y, p.z))))
        .write(root.resolve("sparse/0/pts_4_3dgs_all.npy"));

    assertThat(Room.check(folder).views().list()).allMatch(view -> view.depth() != null);
  }

  @Test
  void aTrainedModelTakesItsOptimisedPosesAndFindsTheMovedPhotos() {
    Path model = folder.resolve("output/scene/3_views");
    Room.photos(folder.resolve("data/scene/images"), "v%d.png", 150, 100);
    Room.text(
        model.resolve("cfg_args"),
        "Namespace(images='images', source_path='/elsewhere/data/scene', eval=False)");
    Room.ply(Room.sparse(), model.resolve("input.ply"));
    IntFunction<Pose> rough =
        view -> Room.camera(view, 1, 1).pose().nudged(new double[] {0, 0, 0, 0.05, 0.02, 0});
    Json.write(
        IntStream.range(0, 3)
            .mapToObj(
                view -> {
                  List<List<Double>> rows =
                      Room.rows(rough.apply(view).inverse().matrix()).subList(0, 3);
                  return Map.of(
                      "img_name",
                      "v" + view,
                      "width",
                      150,
                      "height",
                      100,
                      "fx",
                      135,
                      "fy",
                      135,
                      "position",
                      rows.stream().map(List::getLast).toList(),
                      "rotation",
                      rows.stream().map(row -> row.subList(0, 3)).toList());
                })
            .toList(),
        model.resolve("cameras.json"));
    Map.<String, IntFunction<Pose>>of(
            "pose_org.npy", rough, "pose_optimized.npy", view -> Room.camera(view, 1, 1).pose())
        .forEach(
            (name, poses) ->
                new Npy(
                        List.of(3, 4, 4),
                        Room.floats(
                            Stream.of(2, 0, 1)
                                .flatMap(view -> Room.rows(poses.apply(view).matrix()).stream())
                                .flatMap(List::stream)))
                    .write(model.resolve("pose/ours_1000").resolve(name)));

    assertThat(Room.check(model).views().count()).isEqualTo(3);
  }

  /**
   * Writes the arrays of a network that saw the photos as these cameras, with so many white rows
   * above and below.
   */
  private void npz(
      Path file, boolean vggt, boolean pictures, IntFunction<Camera> cameras, int padding)
      throws IOException {
    Path arrays = Files.createTempDirectory(folder, ".arrays");
    List<Camera> all =
        IntStream.range(0, 3)
            .mapToObj(cameras)
            .map(c -> c.framed(c.width(), c.height() + 2 * padding, 0, -padding))
            .toList();
    int width = all.getFirst().width();
    int height = all.getFirst().height();
    BiConsumer<String, Npy> save = (name, array) -> array.write(arrays.resolve(name + ".npy"));
    save.accept(
        vggt ? "extrinsic" : "extrinsics",
        new Npy(
            List.of(3, 3, 4),
            Room.floats(
                all.stream()
                    .flatMap(c -> Room.rows(c.pose().matrix()).stream().limit(3))
                    .flatMap(List::stream))));
    save.accept(
        vggt ? "intrinsic" : "intrinsics",
        new Npy(
            List.of(3, 3, 3),
            Room.floats(
                all.stream()
                    .flatMap(c -> Stream.of(c.fx(), 0, c.cx(), 0, c.fy(), c.cy(), 0, 0, 1)))));
    float[] depths =
        Room.floats(
            all.stream()
                .flatMap(
                    c ->
                        Room.pointMap(c).stream()
                            .map(p -> c.pose().matrix().transformPosition(p).z)));
    save.accept(
        "depth", new Npy(vggt ? List.of(3, height, width, 1) : List.of(3, height, width), depths));
    save.accept(vggt ? "depth_conf" : "conf", new Npy(List.of(3, height, width), depths));
    int pixels = width * height;
    List<Picture> photos = all.stream().map(Room::photo).toList();
    photos.forEach(
        photo ->
            Stream.of(0, pixels - padding * width)
                .forEach(from -> Arrays.fill(photo.rgb(), from, from + padding * width, 0xffffff)));
    if (pictures) {
      save.accept(
          vggt ? "images" : "image",
          new Npy(
              vggt ? List.of(3, 3, height, width) : List.of(3, height, width, 3),
              Room.floats(
                  photos.stream()
                      .flatMap(
                          photo ->
                              IntStream.range(0, 3 * pixels)
                                  .mapToObj(
                                      i ->
                                          ((photo.rgb()[vggt ? i % pixels : i / 3]
                                                      >> (16 - 8 * (vggt ? i / pixels : i % 3)))
                                                  & 0xff)
                                              / 255.0)))));
    }
    Room.text(arrays.resolve("pose_enc_list.npy"), "a pickle");
    Files.createDirectories(file.getParent());
    zip(file, arrays);
  }

  @Test
  void vggtsArraysAreACaptureWithoutTheirPaddingAndTakeTheFullPhotos() throws IOException {
    npz(
        folder.resolve("predictions.npz"),
        true,
        true,
        view -> Room.camera(view, 300, 200).resized(140, 98),
        7);

    Capture alone = Room.check(folder);
    assertThat(alone.points().count()).isEqualTo(3 * 140 * 98);
    assertThat(alone.points().table().has(Capture.CONFIDENCE)).isTrue();
    assertThat(Split.training(folder, 2, new ArrayList<>(), Progress.NONE).points().count())
        .isBetween(2 * 140 * 98 - 50, 2 * 140 * 98);
    Room.photos(folder.resolve("images"), "p%d.png", 300, 200);
    Capture full = Room.check(folder.resolve("predictions.npz"));
    assertThat(names(full)).containsExactly("p0.png", "p1.png", "p2.png");
    assertThat(full.views().cameras().getFirst().fy()).isCloseTo(270, within(0.01));
  }

  @Test
  void aTallPhotoThatVggtCutGetsItsWholeCameraBack() throws IOException {
    npz(
        folder.resolve("predictions.npz"),
        true,
        true,
        view -> Room.camera(view, 200, 330).resized(126, 210).framed(126, 126, 0, 42),
        0);
    Room.photos(folder.resolve("images"), "%d.png", 200, 330);

    assertThat(Room.check(folder).views().cameras().getFirst().height()).isEqualTo(330);
  }

  @ParameterizedTest
  @CsvSource({"npz, true", "mini_npz, false"})
  void depthAnythingsArraysGetTheirColoursFromThePhotosIfNeedBe(String kind, boolean pictures)
      throws IOException {
    npz(
        folder.resolve("exports/" + kind + "/results.npz"),
        false,
        pictures,
        view -> Room.camera(view, 300, 210).resized(140, 98),
        0);
    Room.photos(folder.resolve("input_images"), "%d.png", 300, 210);

    PointCloud points = Room.check(folder).points();
    float[][] p = points.positions();
    assertThat(
            Percentiles.of(
                points.count(),
                row ->
                    Picture.difference(
                        points.colours().applyAsInt(row),
                        Room.colour(new Vector3d(p[0][row], p[1][row], p[2][row]))),
                0.9))
        .isLessThan(0.05);
  }

  @Test
  void slamsFocalLengthIsFoundFromTheColours() {
    Room.photos(folder.resolve("logs/keyframes/walk"), "%d.5.png", 256, 192);
    Room.ply(
        IntStream.range(0, 3)
            .boxed()
            .flatMap(view -> Room.pointMap(Room.camera(view, 128, 96)).stream())
            .toList(),
        folder.resolve("logs/walk.ply"));
    Room.text(
        folder.resolve("logs/walk.txt"),
        IntStream.range(0, 3)
            .mapToObj(
                view -> {
                  Pose pose = Room.camera(view, 1, 1).pose().inverse();
                  Quaterniondc q = pose.rotation();
                  return Room.words(
                          view + ".5",
                          pose.translation().x(),
                          pose.translation().y(),
                          pose.translation().z(),
                          q.x(),
                          q.y(),
                          q.z(),
                          q.w())
                      + "\n";
                })
            .collect(Collectors.joining()));

    for (String inner : List.of("", "logs/walk.ply", "logs/keyframes/walk/1.5.png")) {
      assertThat(Room.check(folder.resolve(inner)).views().cameras())
          .allSatisfy(camera -> assertThat(camera.fx()).isCloseTo(230.4, withinPercentage(0.7)));
    }
  }

  @Test
  void matchasPointMapsGiveThePrincipalPointAndJoinItsModel() {
    Path out = folder.resolve("output/scene/mast3r_sfm");
    List<Camera> cameras =
        IntStream.range(0, 3)
            .mapToObj(view -> Room.camera(view, 96, 64).shifted(2.25, -1.5))
            .toList();
    for (int view = 0; view < 3; view++) {
      Pictures.write(
          Room.photo(cameras.get(view).resized(192, 128)),
          folder.resolve("data/scene/" + view + ".png"));
      Map<String, Object> map =
          new HashMap<>(
              Map.of(
                  "points",
                  Room.pointMap(cameras.get(view)).stream()
                      .map(p -> List.of(p.x, p.y, p.z))
                      .toList(),
                  "confs",
                  Collections.nCopies(64, Collections.nCopies(96, view + 2))));
      map.put("rgb", null);
      Json.write(map, out.resolve("pointmaps/" + view + ".json"));
    }
    Json.write(
        Map.of(
            "filepaths",
            List.of("data/scene/0.png", "data/scene/1.png", "data/scene/2.png"),
            "focals",
            List.of(86.4, 86.4, 86.4),
            "cams2world",
            IntStream.range(0, 3).mapToObj(view -> Room.rows(toWorld(view))).toList()),
        out.resolve("cameras.json"));

    assertThat(Room.check(out).views().cameras().getFirst().cx()).isCloseTo(100.5, within(0.01));
    Room.colmap(
        out.resolve("sparse/0"), "PINHOLE 192 128 172.8 172.8 100.5 61", "%d.png", pose -> pose);
    assertThat(
            Room.check(out.resolve("cameras.json"))
                .points()
                .table()
                .column(Capture.CONFIDENCE)
                .toFloats())
        .hasSize(1500)
        .containsOnly(2);
  }

  @Test
  void mapAnythingsAndDepthAnythingsModelsAreFound(@TempDir Path photos) {
    Room.photos(photos, "%d.png", 140, 98);
    Room.colmap(folder, "SIMPLE_PINHOLE 140 98 126 70 49", "%d.png", pose -> pose);
    Room.text(folder.resolve("rigs.bin"), "more");

    assertThat(CaptureReader.views(folder, photos, new ArrayList<>()).count()).isEqualTo(3);
    Room.photos(folder.resolve("images"), "%d.png", 140, 98);
    Room.check(folder.resolve("rigs.bin"));
  }

  @Test
  void nerfstudiosFramesHaveTheirOwnIntrinsicsMasksAndDownscaledFolders() throws IOException {
    Room.photos(folder.resolve("images_2"), "f%d.png", 150, 100);
    Room.ply(Room.sparse(), folder.resolve("sparse_pc.ply"));
    Pictures.write(new Picture(3, 2, new int[] {1, 1, 1, 1, 1, 1}), folder.resolve("m/all.png"));
    Json.write(
        Map.of(
            "w",
            300,
            "h",
            200,
            "fl_x",
            1,
            "camera_model",
            "OPENCV",
            "ply_file_path",
            "sparse_pc.ply",
            "frames",
            IntStream.range(0, 4)
                .mapToObj(
                    view ->
                        Map.of(
                            "file_path",
                            "./images/f" + view + ".png",
                            "mask_path",
                            "m/all.png",
                            "fl_x",
                            270,
                            "transform_matrix",
                            Room.rows(toWorld(view).scale(1, -1, -1))))
                .toList()),
        folder.resolve("transforms.json"));
    Room.text(
        folder.resolve("transforms.json"),
        Files.readString(folder.resolve("transforms.json"))
            .replace("\"OPENCV\"", "\"opencv\", // By hand.\n\"sharpness\": [NaN,]"));

    Capture capture = Room.check(folder, "f3.png");
    assertThat(names(capture)).containsExactly("f0.png", "f1.png", "f2.png");
    assertThat(capture.views().list()).allMatch(view -> view.photo().mask() != null);
  }

  @Test
  void nerfsFilesNeedOnlyAFieldOfViewAndTakeColmapsPointsIntoTheirWorld() {
    Room.photos(folder.resolve("train"), "r_%d.png", 150, 100);
    Similarity moved = new Similarity(2, new Quaterniond().rotateX(1), new Vector3d(1, 2, 3));
    Path file = folder.resolve("transforms_train.json");
    BiConsumer<Similarity, String> write =
        (map, extension) ->
            Json.write(
                Map.of(
                    "camera_angle_x",
                    2 * Math.atan(0.5 / 0.9),
                    "frames",
                    IntStream.range(0, 3)
                        .mapToObj(
                            view ->
                                Map.of(
                                    "file_path",
                                    "./train/r_" + view + extension,
                                    "transform_matrix",
                                    Room.rows(
                                        map.apply(Room.camera(view, 1, 1).pose())
                                            .flipped()
                                            .inverse()
                                            .matrix())))
                        .toList()),
                file);

    write.accept(Similarity.IDENTITY, "");
    assertThat(Room.check(folder).points().count()).isZero();
    write.accept(moved, ".png");
    Room.colmap(
        folder.resolve("colmap/sparse/0"),
        "SIMPLE_PINHOLE 150 100 135 75 50",
        "r_%d.png",
        pose -> pose);
    PointCloud points = CaptureReader.capture(file, new ArrayList<>(), Progress.NONE).points();
    float[][] p = points.positions();
    assertThat(
            new Vector3d(p[0][0], p[1][0], p[2][0])
                .add(points.origin())
                .distance(moved.apply(Room.sparse().getFirst())))
        .isLessThan(1e-4);
  }

  @Test
  void llffsRowsFollowTheNumbersWhereAPhotoIsMissing() throws IOException {
    Room.photos(folder.resolve("images_4"), "image00%d.png", 150, 100);
    new Npy(
            List.of(3, 17),
            Room.floats(
                IntStream.range(0, 3)
                    .boxed()
                    .flatMap(
                        view -> {
                          List<List<Double>> m = Room.rows(toWorld(view));
                          return Stream.concat(
                              IntStream.range(0, 3)
                                  .boxed()
                                  .flatMap(
                                      r ->
                                          Stream.of(
                                              m.get(r).get(1),
                                              m.get(r).get(0),
                                              -m.get(r).get(2),
                                              m.get(r).get(3),
                                              List.of(400.0, 600.0, 540.0).get(r))),
                              Stream.of(1.0, 9.0));
                        })))
        .write(folder.resolve("poses_bounds.npy"));

    assertThat(Room.check(folder).views().count()).isEqualTo(3);
    Files.delete(folder.resolve("images_4/image001.png"));
    assertThat(names(Room.check(folder, "image001.png")))
        .containsExactly("image000.png", "image002.png");
  }

  @Test
  void bombsAndAbsurdShapesAreRefused() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("bomb.npz")))) {
      zip.putNextEntry(new ZipEntry("depth.npy"));
      for (int k = 0; k < 110; k++) {
        zip.write(new byte[1 << 20]);
      }
    }
    Files.copy(folder.resolve("bomb.npz"), folder.resolve("bomb.zip"));
    new Npy(List.of(999_999_999, 17), new float[17]).write(folder.resolve("poses_bounds.npy"));

    Map.of(
            "bomb.npz",
            "would unpack",
            "bomb.zip",
            "would unpack",
            "poses_bounds.npy",
            "cannot hold")
        .forEach(
            (name, cause) ->
                assertThatThrownBy(() -> Formats.read(folder.resolve(name), Progress.NONE))
                    .hasMessageContainingAll(name, cause));
  }
}
