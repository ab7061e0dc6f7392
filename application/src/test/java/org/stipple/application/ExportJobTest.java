package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JComboBoxOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JLabelOperator;
import org.netbeans.jemmy.operators.JTextAreaOperator;
import org.netbeans.jemmy.operators.Operator;

/** Choose a format, prune, see the size and the loss, and export. */
class ExportJobTest {
  @TempDir Path folder;

  @Test
  void theDialogTellsWhatTheFileWillBe() throws Exception {
    Editor editor = Editor.whole();
    editor.button("Open the Demo").push();
    editor.status("Opened demo");
    editor.menu("Splats|Fit Splats");
    int all = editor.status("flat splats");

    JDialogOperator dialog = editor.exportDialog();
    JComboBoxOperator formats = new JComboBoxOperator(dialog);
    formats.setSelectedIndex(
        formats.findItemIndex("SogWriter", new Operator.DefaultStringComparator(false, true)));
    editor.set(dialog, "prune", "0.5");
    editor.press(KeyEvent.VK_ENTER);
    new JButtonOperator(dialog, "Measure Loss").push();
    var _ = new JTextAreaOperator(dialog, "of the capture's cameras");
    String promised = new JLabelOperator(dialog, " splats, ").getText();
    editor.await("export dialog", () -> true);
    new JButtonOperator(dialog, "Export").push();
    editor.choose(folder.resolve("small"));
    int kept = editor.status("Exported");

    assertThat(kept).isBetween(all / 2, all * 6 / 10);
    assertThat(promised)
        .startsWith(
            String.format(
                Locale.ROOT,
                "%,d splats, %.2f",
                kept,
                Files.size(folder.resolve("small.sog")) / 1e3));
  }
}
