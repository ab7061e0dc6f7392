package org.stipple.gs.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.layout.ColmapPoints;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.TestNeeds;

class SplitTest {
  @TempDir Path folder;

  private static Capture training(Path source, int count) {
    return Split.training(source, count, new ArrayList<>(), Progress.NONE);
  }

  private static Stream<String> names(Views views) {
    return views.list().stream().map(View::name);
  }

  /**
   * Six photos. Point 7 is seen by photo 0 alone, 3 by 0 and 1, 9 by 0 and 5, 4 by 1, and 5 by
   * none.
   */
  private void writeModel(boolean observations) throws IOException {
    List<String> seen =
        List.of("1 1 7 1 1 -1 1 1 3 1 1 3 1 1 9", "1 1 3 1 1 4", "", "", "", "1 1 9");
    StringBuilder images = new StringBuilder();
    for (int view = 5; view >= 0; view--) {
      images
          .append(view + 1)
          .append(" 1 0 0 0 0 0 0 1 ")
          .append(view)
          .append(".png\n")
          .append(observations ? seen.get(view) : "")
          .append('\n');
      Pictures.write(new Picture(8, 8, new int[64]), folder.resolve("images/" + view + ".png"));
    }
    Path model = Files.createDirectories(folder.resolve("sparse/0"));
    Files.writeString(model.resolve("cameras.txt"), "1 PINHOLE 8 8 8 8 4 4\n");
    Files.writeString(model.resolve("images.txt"), images);
    Files.write(
        model.resolve("points3D.txt"),
        Stream.of(9, 3, 7, 4, 5).map(id -> id + " 0 0 " + id + " 1 2 3 0").toList());
  }

  @Test
  void aPointStaysIfItsOnlyPhotoOrTwoOfItsPhotosAreTrainedOn() throws IOException {
    writeModel(true);
    Capture capture = training(folder, 3);
    assertThat(names(capture.views())).containsExactly("0.png", "2.png", "5.png");
    assertThat(capture.points().positions()[2]).containsExactly(7, 9);
    assertThat(capture.points().table().columns()).doesNotContainKey(ColmapPoints.ID);
    assertThat(names(Split.heldOut(CaptureReader.views(folder, new ArrayList<>()), 3)))
        .containsExactly("1.png", "3.png", "4.png");
  }

  @Test
  void aSplitThatWouldLeakOrHoldNothingOutIsRefused() throws IOException {
    writeModel(false);
    assertThatThrownBy(() -> training(folder, 3))
        .hasMessageContaining("which photos gave each point");
    assertThat(training(folder, 6).points().count()).isEqualTo(5);
    assertThatThrownBy(() -> Split.heldOut(CaptureReader.views(folder, new ArrayList<>()), 6))
        .hasMessageContaining("leaves none to score on");
  }

  @ParameterizedTest
  @CsvSource({
    "vggt_fern, 3, 14753, 12",
    "vggt_fern, 18, 89608, 2",
    "vggt_kitchen, 12, 47487, 12",
    "tnt_family, 6, 3482, 12"
  })
  void realCapturesGiveTheBenchmarksSplits(String scene, int count, int points, int heldOut) {
    Path source = TestNeeds.shared("scenes/" + scene);
    Capture capture = training(source, count);
    assertThat(capture.points().count()).isEqualTo(points);
    assertThat(names(Split.heldOut(CaptureReader.views(source, new ArrayList<>()), count)))
        .hasSize(heldOut)
        .doesNotContainAnyElementsOf(names(capture.views()).toList());
  }

  @Test
  void mast3rsPointsAreKnownByTheirDepthMaps() {
    Path source = TestNeeds.shared("scenes/mast3r_art");
    assertThat(training(source, 3).points().count()).isEqualTo(420_076);
    assertThat(training(source, 1).points().count()).isBetween(120_000, 512 * 288);
  }

  @Test
  void leavingAPhotoOutDropsWhatOnlyItSaw() {
    DemoCapture.write(folder.resolve("demo"), 160, Progress.NONE);
    Capture all = training(folder.resolve("demo"), 2);
    Capture rest = all.without(Set.of("9.png"));
    assertThat(names(rest.views())).containsExactly("0.png");
    assertThat(rest.points().count()).isBetween(all.points().count() / 2, all.points().count() - 1);
    assertThatThrownBy(() -> all.without(Set.of("9.jpg"))).hasMessageContaining("9.jpg");
    assertThatThrownBy(() -> rest.without(Set.of("0.png"))).hasMessageContaining("every photo");
  }
}
