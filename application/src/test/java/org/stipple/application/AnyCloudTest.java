package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.event.KeyEvent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JComboBoxOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.stipple.scene.TestNeeds;

/**
 * Clouds that came with no photos: one is fitted by itself, and one starts a capture's training.
 */
class AnyCloudTest {
  /** The middle of the pond's large flat stone. */
  private static final double[] STONE = {0.629, 0.914, -1.369};

  @TempDir Path folder;
  private Editor editor;

  @Test
  void realCloudsBecomeSplats() throws Exception {
    editor = Editor.whole();
    thePondClosesUp();
    while (!editor.layers().isEmpty()) {
      editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_Z);
    }
    theFernTrainsFromAnotherCloud();
  }

  /** The share of the viewport's middle that shows no bright stone. */
  private double holes() {
    int[] pixels = editor.pixels();
    int width = editor.viewport.getWidth();
    int middle = editor.viewport.getHeight() / 2 * width + width / 2;
    return IntStream.range(0, 160 * 160)
            .filter(i -> pixels[middle + (i / 160 - 80) * width + i % 160 - 80] >> 16 < 150)
            .count()
        / (160.0 * 160);
  }

  private void thePondClosesUp() throws Exception {
    editor.open(TestNeeds.shared("files/ply-cloud/pond.0.ply"));
    editor.button("Classify").push();
    editor.status("Classified");
    editor.button("Trim").push();
    editor.button("Apply").push();
    assertThat(editor.status("Trimmed")).isBetween(50, 2000);
    editor.menu("View|Show Own Colours");

    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_5);
    editor.press(KeyEvent.VK_O);
    editor.hand.drag(editor.hand.at(STONE), editor.hand.at(STONE[0] + 0.07, STONE[1], STONE[2]));
    editor.status("Selected");
    Stream.of(KeyEvent.VK_F, KeyEvent.VK_V).forEach(editor::press);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_SHIFT, KeyEvent.VK_A);
    editor.await("pond 1 points", () -> editor.says("Selected 0") && holes() > 0.8);
    editor.menu("Splats|Fit Splats");
    editor.await("pond 2 splats", () -> holes() < 0.005);
  }

  private void theFernTrainsFromAnotherCloud() throws Exception {
    Path fern = TestNeeds.shared("scenes/vggt_fern");
    Installed.run(
            Installed.stipple("subsample", fern, "--share", 0.5, "-o", folder.resolve("half.ply")))
        .successfulOutput();
    Cloud half = Cloud.read(folder.resolve("half.ply"));
    UnaryOperator<double[]> astray = Yard.map(1, 0.12, 1.1, 0.06);
    editor.open(fern);
    editor.open(
        Cloud.write(
            folder.resolve("scan.ply"),
            half.rows()
                .mapToObj(
                    row ->
                        DoubleStream.concat(
                                Arrays.stream(astray.apply(half.position(row))),
                                Stream.of("red", "green", "blue")
                                    .mapToDouble(name -> half.column(name)[row]))
                            .toArray())
                .toList()));

    editor.menu("Points|Align by ICP");
    JDialogOperator icp = new JDialogOperator("Align by ICP");
    editor.set(icp, "scale", "");
    new JButtonOperator(icp, "OK").push();
    editor.button("Apply").push();
    editor.status("Aligned");
    editor.button("Train").push();
    JDialogOperator dialog = new JDialogOperator("Train");
    new JComboBoxOperator(dialog, 0).selectItem(1);
    new JComboBoxOperator(dialog, 2).selectItem(2);
    editor.set(dialog, "steps", "200");
    new JButtonOperator(dialog, "Train").push();
    assertThat((long) editor.status("Trained")).isCloseTo(half.rows().count(), withinPercentage(1));
    editor.await("fern trained", () -> true);
    var _ = editor.export(folder.resolve("fern.ply"));

    assertThat(
            LauncherTest.psnr(
                Installed.run(Installed.stipple("eval", folder.resolve("fern.ply"), fern, "--json"))
                    .successfulOutput()))
        .isGreaterThan(17);
  }
}
