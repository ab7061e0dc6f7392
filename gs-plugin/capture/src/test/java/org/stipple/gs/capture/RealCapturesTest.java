package org.stipple.gs.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Formats;
import org.stipple.scene.Camera;
import org.stipple.scene.Column;
import org.stipple.scene.Percentiles;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.Projector;
import org.stipple.scene.StippleException;
import org.stipple.scene.TestNeeds;

class RealCapturesTest {
  private static Capture read(String scene) {
    return CaptureReader.capture(
        TestNeeds.shared("scenes/" + scene), new ArrayList<>(), Progress.NONE);
  }

  /** A wrong pose, focal length or photo would put the points on other colours. */
  @ParameterizedTest
  @CsvSource({
    "mast3r_art, 3, 420076",
    "mast3r_art/sparse_3/0, 3, 420076",
    "vggt_fern, 20, 100000",
    "vggt_kitchen/sparse, 25, 100000",
    "tnt_family, 24, 6563",
    "mast3r_art_glb/scene.glb, 3, 439134",
    "ngp_fox, 50, 6335",
    "llff_fern, 20, 10091"
  })
  void pointsLandOnTheirOwnColours(String scene, int views, int points) {
    Capture capture = read(scene);

    assertThat(capture.views().count()).isEqualTo(views);
    assertThat(capture.points().count()).isEqualTo(points);
    assertThat(colourError(capture, 0)).isLessThan(0.7 * colourError(capture, 12));
  }

  /**
   * The median error of the first points, which one photo gave, in the view that suits them best.
   */
  private static double colourError(Capture capture, int shift) {
    float[][] positions = capture.points().positions();
    Column green = capture.points().table().column("green");
    return capture.views().list().parallelStream()
        .mapToDouble(
            view -> {
              Picture photo = view.photo().read();
              Camera c = view.camera();
              Projector projector =
                  new Projector(
                      new Camera(
                          c.width(),
                          c.height(),
                          c.fx(),
                          c.fy(),
                          c.cx() + shift,
                          c.cy() + shift,
                          c.pose()));
              return Percentiles.of(
                  3000,
                  row ->
                      projector.project(positions, row)
                          ? Math.abs(
                              ((photo.rgb()[projector.pixel()] >> 8) & 0xff) - green.get(row))
                          : 255,
                  0.5);
            })
        .min()
        .orElseThrow();
  }

  @Test
  void mast3rBringsConfidencesAndDepthMaps() {
    Capture capture = read("mast3r_art");
    View first = capture.views().list().getFirst();
    DepthMap depth = Objects.requireNonNull(first.depth());
    Projector projector = new Projector(depth.camera());
    float[][] positions = capture.points().positions();

    assertThat(first.camera().fy()).isCloseTo(729.135, within(1e-3));
    assertThat(Percentiles.of(capture.points().table().column(Capture.CONFIDENCE).toFloats(), 0))
        .isGreaterThanOrEqualTo(1);
    assertThat(
            Percentiles.of(
                100_000,
                row ->
                    projector.project(positions, row)
                        ? Math.abs(depth.z()[projector.pixel()] / projector.depth() - 1)
                        : 1,
                0.5))
        .isLessThan(0.01);
  }

  @Test
  void theGlbHasTheCamerasOfTheRunThatItWasMadeOf() {
    List<Camera> run = read("mast3r_art").views().cameras();
    List<Camera> glb = read("mast3r_art_glb").views().cameras();

    for (int view = 0; view < 3; view++) {
      assertThat(glb.get(view).pose().centre().distance(run.get(view).pose().centre()))
          .isLessThan(1e-5);
      assertThat(glb.get(view).pose().angleTo(run.get(view).pose())).isLessThan(1e-4);
      assertThat(List.of(glb.get(view).cx(), glb.get(view).cy())).containsExactly(256.0, 144.0);
      assertThat(glb.get(view).fx()).isCloseTo(291.654, within(1e-2));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "vggt_kitchen,",
    "vggt_room,",
    "ngp_fox/transforms.json, 17 photos are missing",
    "dust3r_motorcycle_2view, camera-to-world.*cut to its middle",
    "glb_samples/paint_with_camera.glb, predictions.npz",
    "glb_samples/qualitative/chess_v2.glb, no cameras.*training needs"
  })
  void theWarningsSayWhatWasMendedOrIsLackingAndNothingElse(String scene, String words) {
    assertThat(
            String.join(
                " ", Formats.read(TestNeeds.shared("scenes/" + scene), Progress.NONE).warnings()))
        .matches(words == null ? "" : ".*" + words + ".*")
        .doesNotContain("does not fit");
  }

  @ParameterizedTest
  @CsvSource({
    "tnt_family, sparse/0/cameras.bin",
    "tnt_family, sparse/0/images.bin",
    "tnt_family, sparse/0/points3D.bin",
    "vggt_room, sparse/points.ply",
    "mast3r_art, sparse_3/0/confidence_dsp.npy"
  })
  void aCutOffFileIsNamed(String scene, String name, @TempDir Path folder) throws IOException {
    Path source = TestNeeds.shared("scenes/" + scene);
    Path model = Files.createDirectories(folder.resolve(name).getParent());
    try (Stream<Path> files = Files.list(source.resolve(name).getParent())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        Files.write(
            model.resolve(file.getFileName()),
            file.endsWith(name) ? Arrays.copyOf(bytes, bytes.length - 5) : bytes);
      }
    }
    assertThatThrownBy(() -> CaptureReader.capture(folder, new ArrayList<>(), Progress.NONE))
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(name, "cut off");
  }
}
