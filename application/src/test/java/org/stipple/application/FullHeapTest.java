package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JTextAreaOperator;

/** Running out of heap gives a plain message, and loses nothing. */
class FullHeapTest {
  private static final int POINTS = 4_000_000;

  /** Enough for the window, and less than one more copy of the cloud. */
  private static final long SPARE_BYTES = 32 << 20;

  @TempDir Path folder;
  private final List<byte[]> ballast = new ArrayList<>();
  private Path cloud;

  @BeforeEach
  void writeACloud() throws IOException {
    ByteBuffer places = ByteBuffer.allocate(12 * POINTS);
    new Random(1).doubles(3L * POINTS).forEach(value -> places.putFloat((float) value));
    cloud = folder.resolve("large.ply");
    Files.writeString(
        cloud,
        "ply\nformat binary_big_endian 1.0\nelement vertex "
            + POINTS
            + "\nproperty float x\nproperty float y\nproperty float z\nend_header\n",
        StandardCharsets.US_ASCII);
    Files.write(cloud, places.array(), StandardOpenOption.APPEND);
  }

  @Test
  void aCommandSaysSoInOneLineAndLeavesItsOutputWhole() throws Exception {
    Path out = Files.writeString(folder.resolve("out.ply"), "earlier work");
    ProcessBuilder convert = Installed.stipple("convert", cloud, out);
    convert.environment().put("STIPPLE_JAVA_OPTIONS", "-Xmx32m");
    Installed.Run run = Installed.run(convert);

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .startsWith("stipple: ")
        .contains("Out of memory", "STIPPLE_JAVA_OPTIONS=-Xmx1g");
    assertThat(out).hasContent("earlier work");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("large.ply", "out.ply");
  }

  @Test
  void theWindowKeepsItsDocumentAndCanSaveIt() throws Exception {
    Editor editor = Editor.whole();
    editor.button("Open the Demo").push();
    editor.status("Opened demo");
    editor.open(cloud);
    move(editor);
    editor.status("Moved the whole layer");
    editor.menu("Select|All");
    editor.status("Selected");
    List<String> layers = editor.layers();
    fillTheHeap();

    SwingUtilities.invokeLater(() -> ballast.add(new byte[4 * (int) SPARE_BYTES]));
    editor.status("Out of memory");

    editor.button("Open...").push();
    editor.choose(cloud);
    dismiss("Open failed");

    move(editor);
    dismiss("Transform failed");

    new JButtonOperator(editor.exportDialog(), "Export").push();
    editor.choose(folder.resolve("out.ply"));
    dismiss("Export failed");

    editor.button("Train").push();
    new JButtonOperator(new JDialogOperator("Train"), "Train").push();
    dismiss("Train failed");

    Path project = folder.resolve("kept.stipple");
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_S);
    editor.choose(project);
    editor.status("Saved");
    ballast.clear();
    assertThat(editor.layers()).isEqualTo(layers);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("large.ply", "kept.stipple");
    assertThat(Installed.run(Installed.stipple("info", project)).successfulOutput())
        .contains(String.valueOf(POINTS));
  }

  private static void move(Editor editor) {
    editor.menu("Edit|Transform");
    JDialogOperator dialog = new JDialogOperator("Transform");
    editor.set(dialog, "turn x", "30");
    new JButtonOperator(dialog, "OK").push();
  }

  private void fillTheHeap() {
    Runtime heap = Runtime.getRuntime();
    for (int pass = 0; pass < 2; pass++) {
      System.gc();
      long room = heap.maxMemory() - heap.totalMemory() + heap.freeMemory() - SPARE_BYTES;
      for (; room > 0; room -= 1 << 14) {
        ballast.add(new byte[(1 << 14) - 16]);
      }
    }
  }

  private static void dismiss(String title) {
    try {
      JDialogOperator dialog = new JDialogOperator(title);
      assertThat(new JTextAreaOperator(dialog).getText()).startsWith("Out of memory");
      new JButtonOperator(dialog, "OK").push();
      dialog.waitClosed();
    } catch (OutOfMemoryError _) {
      // This thread shares the heap.
      dismiss(title);
    }
  }
}
