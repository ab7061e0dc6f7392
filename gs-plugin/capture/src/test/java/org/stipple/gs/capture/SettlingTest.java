package org.stipple.gs.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Formats;
import org.stipple.formats.Imported;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.formats.project.Project;
import org.stipple.gs.capture.layout.ColmapModel;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Pose;
import org.stipple.scene.Progress;

class SettlingTest {
  private static final String CAMERA = "SIMPLE_PINHOLE 240 160 216 120 80";

  @TempDir Path folder;

  @BeforeEach
  void write() {
    Room.photos(folder.resolve("images"), "%d.png", 240, 160);
    model(CAMERA, pose -> pose);
  }

  private void model(String camera, UnaryOperator<Pose> written) {
    Room.colmap(folder.resolve("sparse/0"), camera, "%d.png", written);
  }

  private Path photo(int view) {
    return folder.resolve("images/" + view + ".png");
  }

  @Test
  void posesThatAnExporterGotWrongAreMendedAndTheReportSaysHow() {
    model(CAMERA, Pose::inverse);
    Room.check(folder, "camera-to-world, not world-to-camera");
    model(CAMERA, Pose::flipped);
    Room.check(folder, "OpenGL");
    model(CAMERA, pose -> pose.flipped().inverse());
    Room.check(folder, "world-to-camera, and the cameras' y and z");
    model(
        CAMERA,
        pose ->
            new Pose(
                new Quaterniond(
                    pose.rotation().y(),
                    pose.rotation().z(),
                    pose.rotation().w(),
                    pose.rotation().x()),
                pose.translation()));
    Room.check(folder, "x y z w");
    model("SIMPLE_PINHOLE 240 160 108 60 40", pose -> pose);
    Room.check(folder, "whose middle");
  }

  @ParameterizedTest
  @CsvSource({
    "120 64 108 108 60 32, cut to its middle",
    "120 120 108 108 60 60, padded",
    "120 120 108 162 60 60, stretched"
  })
  void theColoursSayHowACameraOfAnotherShapeCameAbout(String intrinsics, String how) {
    model("PINHOLE " + intrinsics, pose -> pose);

    assertThat(Room.check(folder, how).views().cameras().getFirst().fy())
        .isCloseTo(216, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"6, to the left", "8, to the right", "3, half a turn"})
  void aPhotoThatWasTurnedSinceIsTurnedBack(int orientation, String how) {
    Pictures.write(new Photo(photo(1), orientation).read(), photo(1));

    Room.check(folder, how);
  }

  @Test
  void aCameraThatDoesNotFitIsNamed() {
    Pictures.write(Room.photo(Room.camera(-2, 240, 160)), photo(2));
    List<Note> notes = new ArrayList<>();

    var _ = CaptureReader.capture(folder, notes, Progress.NONE);

    assertThat(notes)
        .singleElement()
        .matches(note -> note.level() == Note.Level.WARNING)
        .asString()
        .contains("does not fit", "(2.png)");
  }

  @Test
  void greyDeepAndMisnamedPhotosOfMixedSizesFitLikeAny() throws IOException {
    BufferedImage deep = new BufferedImage(240, 160, BufferedImage.TYPE_USHORT_GRAY);
    Picture colour = Pictures.read(photo(0));
    IntStream.range(0, 240 * 160)
        .forEach(
            i ->
                deep.getRaster()
                    .setSample(i % 240, i / 240, 0, 200 * colour.channel(i % 240, i / 240, 1)));
    Pictures.write(deep, "png", photo(0));
    Files.delete(photo(1));
    Pictures.write(Room.photo(Room.camera(1, 480, 320)), folder.resolve("images/1.JPG"));
    List<Note> notes = new ArrayList<>();

    assertThat(CaptureReader.capture(folder, notes, Progress.NONE).views().cameras())
        .extracting(Camera::fx)
        .containsExactly(216.0, 432.0, 216.0);
    assertThat(notes).noneMatch(note -> note.level() == Note.Level.WARNING);
  }

  /** The places are where COLMAP's own formulas put the ray (0.6, -0.2, 1). */
  @ParameterizedTest
  @CsvSource({
    "SIMPLE_RADIAL 240 160 216 120 80 -0.2, 0.552000, -0.184000",
    "RADIAL 240 160 216 120 80 0.2 -0.1, 0.638400, -0.212800",
    "OPENCV 240 160 216 216 120 80 0.2 -0.1 0.01 0.02, 0.658400, -0.212800",
    "FULL_OPENCV 240 160 216 216 120 80 0.2 0 0 0 0.1 0.4 0 0, 0.561931, -0.187310",
    "OPENCV_FISHEYE 240 160 216 216 120 80 0.1 0 0 0.5, 0.554754, -0.184918",
    "SIMPLE_RADIAL_FISHEYE 240 160 216 120 80 0, 0.535003, -0.178334",
    "FOV 240 160 216 216 120 80 0.9, 0.578153, -0.192718"
  })
  void lensesAreTakenOutOfThePhotos(String camera, double x, double y) {
    model(camera, pose -> pose);
    Distortion lens =
        ColmapModel.read(folder.resolve("sparse/0"), new ArrayList<>(), null).getFirst().lens();
    assertThat(lens.bend(new Vector2d(0.6, -0.2)).distance(x, y)).isLessThan(2e-5);
    for (int view = 0; view < Room.VIEWS; view++) {
      Camera truth = Room.camera(view, 240, 160);
      Pictures.write(
          new Picture(
              240,
              160,
              IntStream.range(0, 240 * 160)
                  .map(
                      i -> {
                        Vector3d wanted = truth.ray(i % 240 + 0.5, Math.floorDiv(i, 240) + 0.5);
                        Vector2d ray = new Vector2d(wanted.x, wanted.y);
                        for (int round = 0; round < 12; round++) {
                          ray.sub(lens.bend(new Vector2d(ray)).sub(wanted.x, wanted.y));
                        }
                        return Room.colour(Room.point(truth, 216 * ray.x + 120, 216 * ray.y + 80));
                      })
                  .toArray()),
          photo(view));
    }

    View view = Room.check(folder).views().list().getFirst();

    assertThat(view.photo().read().psnr(Room.photo(view.camera()))).isGreaterThan(42);
  }

  @Test
  void lensesAndMasksGoThroughAProjectAndIntoAColmapFolder(@TempDir Path out) throws IOException {
    model("SIMPLE_RADIAL 240 160 216 120 80 0.01", pose -> pose);
    Pictures.write(new Picture(2, 1, new int[] {0, 0xffffff}), folder.resolve("masks/1.png.png"));
    Imported imported = Formats.read(folder, Progress.NONE);
    Capture capture = Capture.in(imported.group()).orElseThrow();
    View masked = capture.views().list().get(1);
    int[] pixels = masked.photo().read().rgb();
    assertThat(
            List.of(
                pixels[110] == Picture.MASKED,
                pixels[130] == Picture.MASKED,
                masked.picture(60).rgb()[0] == Picture.MASKED))
        .containsExactly(true, false, true);

    Project.of(imported.scene()).write(out.resolve("a.stipple"), Progress.NONE);
    ColmapFolder.write(
        CaptureReader.capture(out.resolve("a.stipple"), new ArrayList<>(), Progress.NONE),
        out.resolve("colmap"),
        Progress.NONE);

    Capture again = CaptureReader.capture(out.resolve("colmap"), new ArrayList<>(), Progress.NONE);
    assertThat(
            new String(Files.readAllBytes(out.resolve("a.stipple")), StandardCharsets.ISO_8859_1))
        .containsPattern("\"cameras\",\\s*\"version\" : 2");
    assertThat(again.views().list().get(1).photo().read().rgb()).isEqualTo(pixels);
    assertThat(again.views().list().get(1).photo().undistortion()).isNull();
    assertThat(again.views().cameras().get(1).fx()).isEqualTo(masked.camera().fx());
    assertThat(again.points().positions()).isDeepEqualTo(capture.points().positions());
    assertThatThrownBy(() -> ColmapFolder.write(capture, out, Progress.NONE))
        .hasMessageContaining("not empty");
  }
}
