package org.stipple.gs.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stipple.gs.commands.Run.run;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.formats.Pictures;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.scene.Picture;
import org.stipple.scene.Progress;
import org.stipple.scene.TestNeeds;

/** The splat formats as the commands show them. */
class SplatFilesTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeCameras() {
    DemoCapture.write(folder.resolve("capture"), 256, Progress.NONE);
  }

  private static Picture render(Path splats) {
    Path png = folder.resolve("view.png");
    Path cameras = folder.resolve("capture");
    Run run =
        run("render", splats, "--cameras", cameras, "--view", "3.png", "--renderer=cpu", "-o", png);
    assertThat(run.exit()).as(run.err()).isZero();
    return Pictures.read(png);
  }

  /** A .splat has no harmonics and nothing brighter than white, so it is made of such splats. */
  @ParameterizedTest
  @CsvSource({
    "splat-ply/yashica-t4-top8192.ply, a.compressed.ply, 45",
    "splat-ply/yashica-t4-top8192.ply, a.spz, 40",
    "derived/yashica-level0-sh0.ksplat, a.splat, 45"
  })
  void aRoundTripKeepsThePicture(String name, String copy, double decibels) {
    Path original = TestNeeds.shared("files/" + name);
    assertThat(run("convert", original, folder.resolve(copy)).exit()).isZero();
    Picture picture = render(original);
    Picture black = new Picture(picture.width(), picture.height(), new int[picture.rgb().length]);

    assertThat(picture.psnr(black)).isLessThan(22);
    assertThat(render(folder.resolve(copy)).psnr(picture)).isGreaterThan(decibels);
  }

  @Test
  void infoHasAnSpzsOwnCoordinatesAndARotationUndoesItsTurn() {
    Path spz = TestNeeds.shared("files/derived/yashica-v3.spz");
    Path turned = folder.resolve("turned.ply");
    Path kept = folder.resolve("kept.ply");
    run("convert", spz, turned);
    run("convert", spz, kept, "--rotate", "180,0,0");

    assertThat(greatestZ(spz)).isCloseTo(18.4438, within(1e-3));
    assertThat(greatestZ(kept)).isCloseTo(18.4438, within(1e-3));
    assertThat(greatestZ(turned)).isCloseTo(-0.3279, within(1e-3));
  }

  private static double greatestZ(Path file) {
    return run("info", file, "--json").json().at("/layers/0/max/2").asDouble();
  }
}
