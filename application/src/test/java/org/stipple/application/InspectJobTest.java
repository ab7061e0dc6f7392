package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Component;
import java.awt.event.KeyEvent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JCheckBoxOperator;
import org.netbeans.jemmy.operators.JComboBoxOperator;
import org.netbeans.jemmy.operators.JDialogOperator;

/** Inspect, overrule, trim, train, pause, delete, continue. */
class InspectJobTest {
  @TempDir Path folder;
  private Editor editor;

  @Test
  void aPersonHasTheLastWord() throws Exception {
    editor = Editor.whole();
    editor.button("Open the Demo").push();
    editor.status("Opened demo");
    editor.button("Classify").push();
    editor.status("Classified");
    Cloud classified = editor.export(folder.resolve("classified.ply"));

    int outliers = overruleTheOutliersAndOneSurePoint(classified);
    editor.button("Classify").push();
    editor.status("Classified");
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_SHIFT, KeyEvent.VK_A);
    editor.button("Trim").push();
    editor.await("inspect 4 trim", () -> editor.says("Trim would drop 1 point."));
    editor.button("Apply").push();
    editor.status("Trimmed");
    Cloud trimmed = editor.export(folder.resolve("trimmed.ply"));
    assertThat(trimmed.rows().count()).isEqualTo(classified.rows().count() - 1);
    assertThat(trimmed.rows().filter(row -> trimmed.column("overruled")[row] > 0))
        .hasSize(outliers)
        .allMatch(
            row -> trimmed.column("class")[row] == 1 && trimmed.column("posterior_d")[row] > 0.7);

    trainPauseDeleteAndContinue();
  }

  private int overruleTheOutliersAndOneSurePoint(Cloud cloud) throws Exception {
    Component plane = editor.named("Priors").getSource();
    editor.hand.drag(
        Hand.on(plane, 16, 0),
        Hand.on(plane, 100, 50),
        Hand.on(plane, 16 + (plane.getWidth() - 16) / 2.0 - 2, plane.getHeight() - 16));
    assertThat((long) editor.status("Selected"))
        .isCloseTo(
            cloud.rows().filter(row -> cloud.column("density")[row] <= 0.5).count(),
            withinPercentage(10));
    editor.await("inspect 1 brushed", () -> true);

    editor.named("Only D: outlier").clickMouse();
    editor.status(" hidden");
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_A);
    editor.press(KeyEvent.VK_2);
    int outliers = editor.status("class B");
    assertThat(outliers)
        .isEqualTo(
            cloud
                .rows()
                .filter(
                    row -> cloud.column("class")[row] == 3 && cloud.column("posterior")[row] > 0.7)
                .count());
    editor.press(KeyEvent.VK_SHIFT, KeyEvent.VK_H);

    editor.hand.click(
        cloud.position(
            cloud
                .rows()
                .filter(row -> cloud.column("posterior_a")[row] > 0.95)
                .skip(3000)
                .findFirst()
                .orElseThrow()));
    editor.named("Crop");
    editor.await("inspect 2 picked", () -> editor.says("Class ") && editor.says("Kalman noise"));
    editor.press(KeyEvent.VK_N);
    editor.status(
        String.format(
            Locale.ROOT,
            "posterior of %.2f",
            Arrays.stream(cloud.column("posterior")).min().orElseThrow()));
    editor.press(KeyEvent.VK_4);
    editor.await("inspect 3 overruled", () -> editor.says("Class D: outlier, by you"));
    return outliers;
  }

  private void trainPauseDeleteAndContinue() throws Exception {
    new JCheckBoxOperator(editor.window, "3.png").clickMouse();
    editor.button("Train").push();
    JDialogOperator dialog = new JDialogOperator("Train");
    new JComboBoxOperator(dialog, 2).selectItem(2);
    editor.set(dialog, "steps", "400");
    new JButtonOperator(dialog, "Train").push();
    editor.status(" left");
    editor.await("inspect 5 training", () -> editor.layers().contains("Splats"));
    editor.button("Pause").push();
    int splats = editor.status("Stopped, and kept");
    editor.status(" of 400, paused");

    editor.press(KeyEvent.VK_R);
    Component view = editor.viewport.getSource();
    editor.hand.drag(Hand.on(view, 150, 150), Hand.on(view, 200, 200), Hand.on(view, 350, 300));
    editor.press(KeyEvent.VK_DELETE);
    int deleted = editor.status("Deleted");
    Cloud paused = editor.export(folder.resolve("paused.ply"));
    editor.button("Continue").push();
    assertThat(editor.status("Trained")).isEqualTo(splats - deleted).isLessThan(splats - 1000);
    editor.await("inspect 6 finished", () -> editor.says("Step 400 of 400, finished"));
    assertThat(editor.button("Continue").getToolTipText()).contains("extend it");
    Cloud trained = editor.export(folder.resolve("trained.ply"));

    assertThat(trained.columns().keySet()).isEqualTo(paused.columns().keySet()).hasSize(14);
    assertThat(trained.column("opacity")).isNotEqualTo(paused.column("opacity"));
    assertThat(
            trained
                .rows()
                .filter(row -> Cloud.distance(trained.position(row), paused.position(row)) < 0.2)
                .count())
        .isGreaterThan(trained.rows().count() * 9 / 10);

    editor.named("Look through 3.png").clickMouse();
    editor.await("inspect 7 wipe", () -> editor.says("Through 3.png, 2"));
    editor.button("Extend").push();
    JDialogOperator extend = new JDialogOperator("Extend");
    editor.set(extend, "more steps", "20");
    new JButtonOperator(extend, "OK").push();
    editor.status("after 420 steps");
  }
}
