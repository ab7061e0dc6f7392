package org.stipple.gs.reconstruct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stipple.formats.Formats;
import org.stipple.formats.Pictures;
import org.stipple.formats.film.Ffmpeg;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.TestNeeds;

class VideoTest {
  @TempDir Path folder;

  @BeforeEach
  void needFfmpeg() {
    TestNeeds.require(new Ffmpeg().run().works(), "ffmpeg is absent");
  }

  /** Sixty frames of a photo, at 30 a second. */
  private Path film(String filter) {
    Path video = folder.resolve("-a 'walk' 100%d.mkv");
    List<String> command =
        new ArrayList<>(
            List.of(
                "ffmpeg",
                "-v",
                "error",
                "-loop",
                "1",
                "-r",
                "30",
                "-i",
                TestNeeds.shared("scenes/llff_fern/images_8/image000.png").toString()));
    command.addAll(List.of("-vf", filter, "-frames:v", "60", "-c:v", "ffv1", "file:" + video));
    new Runner(folder, Progress.NONE).run(command, _ -> {});
    return video;
  }

  private static List<Path> frames(Path video, Workshop shop) throws IOException {
    return Video.frames(video, 5, shop, Progress.NONE);
  }

  @Test
  void framesAreSharpAndSpacedByMotion() throws IOException {
    // It rests for half of its length, and two frames of every three are blurred.
    Path video = film("crop=240:180:8*max(0\\,n-30):100,avgblur=2:enable=mod(n\\,3)");
    Picture photo = Pictures.read(TestNeeds.shared("scenes/llff_fern/images_8/image000.png"));
    try (Workshop shop = new Workshop(_ -> {}, Progress.NONE)) {
      List<Path> frames = frames(video, shop);
      int[] numbers =
          frames.stream()
              .mapToInt(frame -> Integer.parseInt(Formats.nameOf(frame).replaceAll("\\D", "")))
              .toArray();

      assertThat(numbers).hasSize(5);
      assertThat(Arrays.stream(numbers).filter(number -> number <= 30)).hasSizeLessThan(2);
      for (int i = 0; i < numbers.length; i++) {
        int left = 8 * Math.max(0, numbers[i] - 30);
        Picture sharp =
            new Picture(
                240,
                180,
                IntStream.range(0, 240 * 180)
                    .map(at -> photo.rgb()[(100 + at / 240) * photo.width() + left + at % 240])
                    .toArray());
        assertThat(sharp.psnr(Pictures.read(frames.get(i))))
            .as("frame %d", numbers[i])
            .isGreaterThan(40);
      }
    }
  }

  @Test
  void aStillOrDamagedVideoIsRefused() throws IOException {
    Path video = film("scale=120:90");
    try (Workshop shop = new Workshop(_ -> {}, Progress.NONE)) {
      assertThatThrownBy(() -> frames(video, shop)).hasMessageContaining("does not move");
      Files.writeString(video, "not a video");
      assertThatThrownBy(() -> frames(video, shop))
          .hasMessageContainingAll(video + ": the video cannot be read", "Invalid data");
    }
  }
}
