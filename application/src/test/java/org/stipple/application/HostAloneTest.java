package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JTableOperator;
import org.netbeans.jemmy.operators.JTextAreaOperator;
import org.netbeans.jemmy.operators.JTextFieldOperator;

/** The editor with the splat plugin's modules left out. */
class HostAloneTest {
  @TempDir Path folder;

  @Test
  void aCloudIsOpenedEditedAndExported() throws Exception {
    Editor editor = new Editor("stipple");
    Path cloud =
        Files.writeString(
            folder.resolve("<html><b>x.ply"),
            "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n1 1 1\n");

    editor.open(cloud);
    editor.await("host alone", () -> editor.layers().equals(List.of("<html><b>x.ply")));
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_D);
    editor.await("host duplicated", () -> editor.layers().size() == 2);
    editor.hand.holding(List.of(KeyEvent.VK_CONTROL), () -> editor.activate("<html><b>x.ply"));
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_M);
    editor.status("Merged");
    editor.hand.click(1, 1, 1);
    assertThat(editor.status("Selected")).isEqualTo(1);
    editor.press(KeyEvent.VK_DELETE);
    editor.status("Deleted");

    // Letters that are shortcuts elsewhere are text here.
    JTableOperator sheet =
        new JTableOperator(
            editor.window,
            Editor.chooser(part -> part.getClass().getSimpleName().equals("SheetTable")));
    sheet.clickOnCell(1, 1);
    new JTextFieldOperator(sheet).selectAll();
    Stream.of(KeyEvent.VK_R, KeyEvent.VK_O, KeyEvent.VK_L, KeyEvent.VK_ENTER)
        .forEach(editor::press);
    editor.await("host renamed", () -> editor.layers().equals(List.of("rol")));

    assertThat(editor.export(folder.resolve("copy.ply")).column("x"))
        .containsExactlyInAnyOrder(0, 0, 1);
    keepsThePluginsPartOfAProject(editor);
    assertThat(JButtonOperator.findJButton(editor.window.getContentPane(), "Train", false, true))
        .isNull();
  }

  private void keepsThePluginsPartOfAProject(Editor editor) throws Exception {
    Path fixture =
        Installed.CHECKOUT.resolve("gs-plugin/commands/src/test/resources/format-1.stipple");
    Path project = Files.copy(fixture, folder.resolve("a.stipple"));
    editor.button("Open...").push();
    editor.choose(project);
    new JButtonOperator(new JDialogOperator("Unsaved Changes"), "Discard").push();
    JDialogOperator warning = new JDialogOperator("Open");
    assertThat(new JTextAreaOperator(warning).getText()).contains("Splats needs a plugin");
    new JButtonOperator(warning, "OK").push();
    editor.await("host unavailable", () -> editor.says("unavailable: "));
    Files.delete(project);
    editor.button("Save").push();
    editor.status("Saved ");

    assertThat(project).hasSameBinaryContentAs(fixture);
  }
}
