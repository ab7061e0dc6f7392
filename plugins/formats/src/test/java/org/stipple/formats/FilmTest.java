package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stipple.formats.film.Ffmpeg;
import org.stipple.formats.film.Film;
import org.stipple.formats.film.PathFile;
import org.stipple.formats.film.Stills;
import org.stipple.scene.Column;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.ScalarType;
import org.stipple.scene.TestNeeds;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Orbit;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;

class FilmTest {
  private static final CameraPath PATH =
      CameraPath.turntable(Orbit.START.eye(9, 9), Orbit.START.up()).lasting(1);

  @TempDir Path folder;

  /** Half covered by orange, until so many frames are drawn. */
  private static StillRenderer.Studio studio(int frames) {
    AtomicInteger left = new AtomicInteger(frames);
    return new StillRenderer.Studio() {
      @Override
      public Still take(Eye eye, boolean withDepth, Progress progress) {
        if (left.decrementAndGet() < 0) {
          throw new CancellationException();
        }
        int[] rgb = new int[eye.camera().width() * eye.camera().height()];
        Arrays.fill(rgb, 0x80803c14);
        return new Still(
            new Picture(eye.camera().width(), eye.camera().height(), rgb),
            Optional.of(Column.of(ScalarType.FLOAT32, rgb.length, i -> i / 4.0)));
      }

      @Override
      public void close() {}
    };
  }

  @Test
  void anMp4HasEveryFrameInItsColour() throws IOException {
    TestNeeds.require(new Ffmpeg().run().works(), "there is no ffmpeg");
    Path file = folder.resolve("-a: 100%d.mp4");
    new Film(33, 17, 12, false).write(studio(99), PATH, file, Progress.NONE);

    byte[] rgb =
        new ProcessBuilder(
                "ffmpeg",
                "-v",
                "error",
                "-i",
                "file:" + file,
                "-f",
                "rawvideo",
                "-pix_fmt",
                "rgb24",
                "-")
            .start()
            .getInputStream()
            .readAllBytes();

    assertThat(rgb).hasSize(12 * 34 * 18 * 3);
    assertThat(new Vector3d(rgb[0] & 0xff, rgb[1] & 0xff, rgb[2] & 0xff).distance(0x80, 0x3c, 0x14))
        .isLessThan(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"film.mp4", "frames"})
  void aCancelledFilmLeavesTheOldOneAndNothingElse(String name) throws IOException {
    Film film = new Film(32, 16, 12, false);
    film.write(studio(99), PATH, folder.resolve(name), Progress.NONE);
    List<String> before = listing();

    assertThatThrownBy(
            () ->
                new Film(64, 64, 30, false)
                    .write(studio(20), PATH, folder.resolve(name), Progress.NONE))
        .isInstanceOf(CancellationException.class);
    assertThat(listing()).isNotEmpty().isEqualTo(before);
  }

  private List<String> listing() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.skip(1).map(file -> file + " " + file.toFile().length()).sorted().toList();
    }
  }

  @Test
  void framesReplaceAnEarlierFilmButNoOtherFiles() throws IOException {
    new Film(8, 8, 12, false).write(studio(99), PATH, folder, Progress.NONE);
    new Film(8, 8, 3, true).write(studio(99), PATH, folder, Progress.NONE);

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("frame-000001.png", "frame-000002.png", "frame-000003.png");
    assertThat(ImageIO.read(folder.resolve("frame-000003.png").toFile()).getRGB(0, 0))
        .isEqualTo(0x80ff7828);
    Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> Film.DEFAULT.check(folder)).hasMessageContaining("holds other files");
    assertThatThrownBy(() -> Film.DEFAULT.check(folder.resolve("a.avi")))
        .hasMessageContaining("end the name in .mp4");
  }

  @ParameterizedTest
  @CsvSource({"depth.tif, 1.25", "depth.png, 21845"})
  void aStillsDepthIsWritten(String name, float sixth) throws IOException {
    Stills.write(
        studio(1),
        Orbit.START.eye(4, 4),
        folder.resolve("still.png"),
        false,
        Optional.of(folder.resolve(name)),
        Progress.NONE);

    assertThat(ImageIO.read(folder.resolve(name).toFile()).getRaster().getSampleFloat(1, 1, 0))
        .isEqualTo(sixth);
    assertThat(ImageIO.read(folder.resolve("still.png").toFile()).getRGB(0, 0))
        .isEqualTo(0xff803c14);
  }

  @Test
  void aPathComesBackFromItsFileAndABadOneIsNamed() throws IOException {
    Path file = folder.resolve("path.json");
    Json.write(PathFile.of(PATH), file);

    assertThat(
            PathFile.read(file).at(0.3).pose().matrix().equals(PATH.at(0.3).pose().matrix(), 1e-9))
        .isTrue();
    Files.writeString(file, Files.readString(file).replaceFirst("(\"fieldOfView\" : )", "$1-"));
    assertThatThrownBy(() -> PathFile.read(file))
        .hasMessageStartingWith(file + ": keyframe 1 needs");
  }
}
