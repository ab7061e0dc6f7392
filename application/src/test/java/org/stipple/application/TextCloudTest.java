package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JComboBoxOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JLabelOperator;

/** A surveyor's list of points has no header, and the northing before the easting. */
class TextCloudTest {
  @TempDir Path folder;

  @Test
  void theWindowAsksWhatUnclearColumnsAre() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("stakes.csv"),
            """
            101,5648349.895,665187.522,241.767,<html>kerb
            102,5648351.776,665189.404,244.857,fence
            103,5648347.104,665180.366,241.992,tree
            """);
    Editor editor = Editor.whole();
    editor.button("Open...").push();
    editor.choose(file);

    JDialogOperator dialog = new JDialogOperator("Choose Columns");
    new JLabelOperator(dialog, "5648351.776").waitComponentShowing(true);
    new JComboBoxOperator(dialog, 1).setSelectedItem("y");
    new JLabelOperator(dialog, "Only one column can be y").waitComponentShowing(true);
    JButtonOperator ok = new JButtonOperator(dialog, "OK");
    assertThat(ok.isEnabled()).isFalse();
    new JComboBoxOperator(dialog, 2).setSelectedItem("x");
    editor.await("choose columns", ok::isEnabled);
    ok.push();
    editor.status("Opened stakes.csv");

    Cloud cloud = editor.export(folder.resolve("stakes.ply"));
    assertThat(cloud.position(1)).containsExactly(665189.404, 5648351.776, 244.857);
    assertThat(cloud.column("id")).containsExactly(101, 102, 103);
  }
}
