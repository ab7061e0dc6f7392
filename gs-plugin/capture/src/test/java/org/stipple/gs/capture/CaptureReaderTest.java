package org.stipple.gs.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.KeptFile;
import org.stipple.formats.Note;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.layout.InstantSplatFiles;
import org.stipple.gs.capture.layout.Npy;
import org.stipple.scene.Camera;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

class CaptureReaderTest {
  private final List<Note> notes = new ArrayList<>();

  @TempDir Path folder;

  @BeforeEach
  void writeModel() throws IOException {
    write("cameras.txt", "# id model\n1 SIMPLE_PINHOLE 30 20 25 15 10\n");
    write(
        "images.txt",
        "1 1 0 0 0 0 0 4 1 b.png\n1.5 2.5 7 3 4 -1 5 6 -1 7 8 -1\n2 0 0 1 0 1 2 3 1 my photo a.png\n\n");
    write("points3D.txt", "7 0.5 1.5 2.5 10 20 30 0.1 1 0\n");
    photo("b.png", 30, 20);
    photo("my photo a.png", 30, 20);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("sparse/0")).resolve(name), text);
  }

  private Path photo(String name, int width, int height) {
    Path file = folder.resolve("images").resolve(name);
    Pictures.write(
        new Picture(
            width,
            height,
            IntStream.range(0, width * height)
                .map(i -> i % width < 8 && i / width < 8 ? 0xffffff : 0)
                .toArray()),
        file);
    return file;
  }

  private Capture read() {
    return CaptureReader.capture(folder, notes, Progress.NONE);
  }

  @Test
  void aTextModelIsReadInTheOrderOfItsNames() {
    Capture capture = read();
    assertThat(capture.views().list())
        .extracting(View::name)
        .containsExactly("b.png", "my photo a.png");
    assertThat(capture.views().cameras().getLast().pose().centre().distance(1, -2, 3))
        .isLessThan(1e-12);
    assertThat(capture.points().details()).containsEntry("meanRgb", List.of(10.0, 20.0, 30.0));
    assertThat(notes).isEmpty();
  }

  @Test
  void aModelEditedOnWindowsThatLostItsEmptyLinesReadsTheSame() throws IOException {
    List<View> clean = read().views().list();
    write("images.txt", "\uFEFF1 1 0 0 0 0 0 4 1 b.png \r\n2\t0 0 1 0 1 2 3 1 my photo a.png");
    Function<View, List<Object>> facts =
        view -> List.of(view.name(), view.camera(), view.photo().file().path());
    assertThat(read().views().list().stream().map(facts))
        .isEqualTo(clean.stream().map(facts).toList());
  }

  @Test
  void aViewWithNoPhotoIsLeftOutByNameButKeepsItsCamera() throws IOException {
    Files.delete(folder.resolve("images/b.png"));
    Views views = read().views();
    assertThat(views.list()).extracting(View::name).containsExactly("my photo a.png");
    assertThat(notes)
        .singleElement()
        .satisfies(note -> assertThat(note.text()).contains("b.png", "missing"));
    assertThat(CaptureReader.camera(folder, "b.png", notes).fx()).isEqualTo(25);
  }

  @Test
  void aScaledPhotoScalesItsCameraAndACroppedOneIsRefused() {
    photo("b.png", 60, 40);
    assertThat(read().views().cameras().getFirst().fx()).isEqualTo(50);
    photo("b.png", 20, 20);
    assertThatThrownBy(this::read).hasMessageContainingAll("b.png", "20x20", "30x20");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cameras.txt|1 PINHOLE 30 20 25 25 15|too few",
        "cameras.txt|1 PINHOLE 30 20 0 25 15 10|impossible",
        "cameras.txt|1 PINHOLE 99999 20 25 25 15 10|32768",
        "cameras.txt|2 PINHOLE 30 20 25 25 15 10|has camera 1",
        "images.txt|1 0 0 0 0 0 0 4 1 b.png|not a rotation",
        "images.txt|1 1 0 0 0 0|too few",
        "points3D.txt|1 0 0 x 1 1 1|not a number"
      })
  void aBadModelNamesItsFileAndCause(String name, String text, String cause) throws IOException {
    write(name, text);
    assertThatThrownBy(this::read)
        .isInstanceOf(StippleException.class)
        .hasMessageContainingAll(name, cause);
  }

  @Test
  void aCameraMissesNoPhoto() throws IOException {
    Files.delete(folder.resolve("images/b.png"));
    assertThat(CaptureReader.camera(folder, "b.png", notes).fx()).isEqualTo(25);
    assertThat(notes).isEmpty();
  }

  @Test
  void aModelWithNoImagesSaysSo() throws IOException {
    write("images.txt", "");
    assertThatThrownBy(this::read).hasMessageContaining("lists no images");
  }

  @Test
  void aCutInTheSecondImagesLineIsNotTakenForObservations() throws IOException {
    write("images.txt", "1 1 0 0 0 0 0 4 1 b.png\n\n2 1 0 0 0 0");
    assertThatThrownBy(this::read).hasMessageContainingAll("images.txt", "line 3");
  }

  @Test
  void tooFewRowsAreAWarningUnlessTheFileEndsMidLine() throws IOException {
    write("points3D.txt", "# Number of points: 3, mean track length: 0\n7 0 0 0 1 1 1 0\n");
    assertThat(read().points().count()).isEqualTo(1);
    assertThat(notes).singleElement().asString().contains("points3D.txt", "announces 3");
    write("points3D.txt", "# Number of points: 3, mean track length: 0\n7 0 0 0 1 1 1");
    assertThatThrownBy(this::read).hasMessageContainingAll("points3D.txt", "cut off");
    write("cameras.txt", "1 SIMPLE_PINHOLE 30 20 25 15 1");
    assertThatThrownBy(this::read).hasMessageContainingAll("cameras.txt", "cut off");
  }

  @Test
  void pointsThatNoCameraSeesAreRefused() throws IOException {
    read().requirePhotosAndPoints();
    write("points3D.txt", "7 500 0 0 1 1 1 0\n");
    assertThatThrownBy(read()::requirePhotosAndPoints).hasMessageContaining("no camera sees");
  }

  @Test
  void aLinkToTheModelFindsThePhotos(@TempDir Path elsewhere) throws IOException {
    Path link = Files.createSymbolicLink(elsewhere.resolve("link"), folder.resolve("sparse/0"));
    assertThat(CaptureReader.views(link, notes).count()).isEqualTo(2);
  }

  @Test
  void instantSplatsStretchedFocalLengthIsCorrected() throws IOException {
    // 1620x1080 becomes 512x341, of which the network sees 512x336.
    write(
        "cameras.txt",
        "1 PINHOLE 1620 1080 " + 400.0 * 1620 / 512 + " " + 400.0 * 1080 / 336 + " 810 540");
    write("images.txt", "1 1 0 0 0 0 0 4 1 x.png\n\n2 1 0 0 0 0 0 4 1 y.png\n");
    new Npy(List.of(2), new float[] {400, 410})
        .write(folder.resolve("sparse/0").resolve(InstantSplatFiles.FOCALS));

    Camera second = CaptureReader.camera(folder, "y.png", notes);
    assertThat(second.fx()).isCloseTo(410.0 * 1620 / 512, within(1e-6));
    assertThat(second.fy()).isCloseTo(410.0 * 1080 / 341, within(1e-6));
    assertThat(second.cy()).isCloseTo(170.0 * 1080 / 341, within(1e-6));
  }

  /** The stored picture is white at its top left; the table says in which corner EXIF puts that. */
  @ParameterizedTest
  @CsvSource({
    "1, 0, 0", "2, 1, 0", "3, 1, 1", "4, 0, 1", "5, 0, 0", "6, 1, 0", "7, 1, 1", "8, 0, 1"
  })
  void photosAreTurnedAsMast3rTurnedThem(byte orientation, int right, int bottom)
      throws IOException {
    Path file = photo("turned.jpg", 32, 16);
    byte[] jpeg = Files.readAllBytes(file);
    byte[] exif = {
      -1,
      -31,
      0,
      34,
      'E',
      'x',
      'i',
      'f',
      0,
      0,
      'M',
      'M',
      0,
      42,
      0,
      0,
      0,
      8,
      0,
      1,
      1,
      18,
      0,
      3,
      0,
      0,
      0,
      1,
      0,
      orientation,
      0,
      0,
      0,
      0,
      0,
      0
    };
    Files.write(
        file,
        ByteBuffer.allocate(jpeg.length + exif.length)
            .put(jpeg, 0, 20)
            .put(exif)
            .put(jpeg, 20, jpeg.length - 20)
            .array());

    Picture picture = Photo.upright(new KeptFile(file, null)).read();
    assertThat(picture.width()).isEqualTo(orientation > 4 ? 16 : 32);
    assertThat(picture.channel(right * (picture.width() - 1), bottom * (picture.height() - 1), 1))
        .isGreaterThan(200);
  }

  @Test
  void theDemoNeverWritesOverAnotherCapture() {
    assertThatThrownBy(() -> DemoCapture.write(folder, 160, Progress.NONE))
        .hasMessageContaining("not the demo's");
    assertThat(read().views().count()).isEqualTo(2);
  }
}
