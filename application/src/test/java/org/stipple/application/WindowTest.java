package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JLabelOperator;
import org.netbeans.jemmy.operators.JTableOperator;
import org.netbeans.jemmy.operators.JTextAreaOperator;

/** The main job, in the real window. */
class WindowTest {
  private static final int CLASS_A = 0x3fbf7f;
  private static final int CLASS_D = 0xf0453a;

  @TempDir Path folder;

  /** The demo's table has a brown rim, which no class and no camera is drawn in. */
  private static long brown(int[] pixels) {
    return Arrays.stream(pixels)
        .filter(rgb -> rgb >> 16 > 90 && rgb >> 16 < 190 && (rgb >> 16) - (rgb & 0xff) > 60)
        .count();
  }

  @Test
  void aCaptureBecomesSplats(@TempDir Path empty) throws Exception {
    Editor editor = Editor.whole();
    editor.await("0 start page", () -> editor.button("Open the Demo").isShowing());
    Installed.run(Installed.stipple("demo", "-o", folder, "--no-window", "--steps", 1))
        .successfulOutput();
    assertThat(editor.button("Classify").isEnabled()).isFalse();
    assertThat(editor.button("Classify").getToolTipText()).contains("First import a capture");

    editor.button("Import Capture").push();
    editor.choose(Files.createDirectory(empty.resolve("holiday")));
    JDialogOperator error = new JDialogOperator("Import Capture failed");
    assertThat(new JTextAreaOperator(error).getText()).contains("holiday", "not a capture");
    new JButtonOperator(error, "OK").push();
    assertThat(editor.layers()).isEmpty();

    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_SHIFT, KeyEvent.VK_O);
    editor.choose(folder.resolve("capture"));
    editor.status("Opened");
    editor.await("1 imported", () -> brown(editor.pixels()) > 5000);
    assertThat(editor.layers()).containsExactly("capture", "Cameras", "Points");
    assertThat(editor.button("Trim").isEnabled()).isFalse();

    editor.menu("View|Eye-Dome Lighting");
    editor.button("Classify").push();
    int points = editor.status("Classified");
    editor.await(
        "2 classified", () -> editor.pixelsOf(CLASS_A) > 5000 && editor.pixelsOf(CLASS_D) > 1000);
    long outlierPixels = editor.pixelsOf(CLASS_D);

    editor.button("Trim").push();
    editor.button("Apply").push();
    assertThat(editor.status("Trimmed")).isBetween(points / 200, points / 50);
    editor.await("3 trimmed", () -> editor.pixelsOf(CLASS_D) < outlierPixels / 3);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_Z);
    editor.await("4 trim undone", () -> editor.pixelsOf(CLASS_D) > outlierPixels * 2 / 3);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_Y);
    editor.status("Redid Trim");

    editor.button("Interpolate").push();
    editor.status("would add");
    editor.button("Apply").push();
    assertThat(editor.status("Added")).isBetween(100, points / 4);

    editor.button("Train").push();
    JDialogOperator dialog = new JDialogOperator("Train");
    editor.await("5 train dialog", dialog::isShowing);
    new JButtonOperator(dialog, "Train").push();
    editor.await(
        "6 training", () -> editor.layers().contains("Splats") && brown(editor.pixels()) > 5000);
    int[] early = editor.pixels();
    editor.await("7 still training", () -> !Arrays.equals(editor.pixels(), early));
    assertThat(editor.button("Export").isEnabled()).isFalse();
    editor.button("Stop").push();
    int splats = editor.status("Stopped, and kept");

    editor.menu("Edit|Undo");
    editor.await(
        "8 training undone",
        () -> !editor.layers().contains("Splats") && editor.pixelsOf(CLASS_A) > 5000);
    editor.menu("Edit|Redo");
    editor.await("9 training redone", () -> brown(editor.pixels()) > 5000);
    int[] before = editor.pixels();
    editor.viewport.dragNDrop(300, 300, 420, 340);
    editor.await(
        "10 orbited",
        () -> !Arrays.equals(editor.pixels(), before) && brown(editor.pixels()) > 5000);

    editor.menu("Splats|Photos...");
    JDialogOperator photos = new JDialogOperator("Photos");
    JTableOperator table = new JTableOperator(photos);
    assertThat(((Number) table.getValueAt(3, 2)).doubleValue()).isGreaterThan(10);
    table.clickOnCell(3, 0);
    editor.await("11 photo left out", () -> table.getValueAt(3, 0).equals(false));
    new JButtonOperator(photos, "OK").push();
    editor.button("Train").push();
    JDialogOperator again = new JDialogOperator("Train");
    assertThat(new JLabelOperator(again, "photos").getText()).startsWith("9 photos of 10");
    new JButtonOperator(again, "Cancel").push();

    editor.menu("Splats|Hide Shell");
    splats -= editor.status("Hid the shell");
    editor.await("12 shell hidden", () -> editor.layers().contains("Splats shell"));

    new JButtonOperator(editor.exportDialog(), "Export").push();
    editor.choose(folder.resolve("exported"));
    assertThat(editor.status("Exported")).isEqualTo(splats);
    assertThat(
            Installed.run(Installed.stipple("info", folder.resolve("exported.ply"), "--json"))
                .successfulOutput())
        .contains("\"kind\":\"splats\",\"count\":" + splats + ",");
  }
}
