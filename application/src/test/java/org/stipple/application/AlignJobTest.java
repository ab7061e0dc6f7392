package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.event.KeyEvent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.swing.JTextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;
import org.netbeans.jemmy.operators.JLabelOperator;
import org.netbeans.jemmy.operators.JTextFieldOperator;

/** Align two clouds, set the scale, measure. */
class AlignJobTest {
  private static final UnaryOperator<double[]> APART = Yard.map(2, 0.9, 0.7, 450);

  @TempDir Path folder;

  @Test
  void twoCloudsAreAlignedScaledAndMeasured() throws Exception {
    Editor editor = Editor.whole();
    Hand hand = editor.hand;
    editor.open(
        Cloud.write(
            folder.resolve("survey.ply"),
            Yard.points(1, 100_000, place -> place),
            "u",
            "v",
            "mark"));

    assertThat(editor.item("Points|Align by ICP").getToolTipText())
        .contains("First open something to align");
    editor.press(KeyEvent.VK_ESCAPE);
    editor.open(
        Cloud.write(folder.resolve("drone.ply"), Yard.points(2, 60_000, APART), "u", "v", "mark"));
    // Only one of them is in sight at a time.
    editor.menu("Points|Align by Point Pairs");
    for (double[] place :
        List.of(Yard.ground(-1.5, -1), Yard.ground(1.5, -1.2), Yard.ground(1.2, 1.5))) {
      editor.status("Click point");
      hand.click(APART.apply(place));
      editor.status("Click its partner");
      // People miss.
      hand.click(Yard.ground(place[0] + 0.06, place[1] * 1.03));
    }
    editor.await("align 1 pairs", () -> editor.button("Apply").isEnabled());
    editor.button("Apply").push();
    editor.status("over 3 pairs");

    editor.menu("Points|Align by ICP");
    JDialogOperator icp = new JDialogOperator("Align by ICP");
    editor.set(icp, "scale", "");
    editor.await("align 2 settings", () -> true);
    new JButtonOperator(icp, "OK").push();
    editor.status("ICP: residual");
    editor.await("align 3 residual", () -> true);
    editor.button("Apply").push();
    editor.await("align 4 aligned", () -> editor.says("Aligned") && !editor.says("over 3 pairs"));
    Cloud aligned = editor.export(folder.resolve("aligned.ply"));
    assertThat(aligned.rows())
        .allMatch(
            row ->
                Cloud.distance(
                        aligned.position(row),
                        Yard.ground(aligned.column("u")[row], aligned.column("v")[row]))
                    < 0.005);

    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_0);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_5);
    editor.press(KeyEvent.VK_M);
    hand.click(-1.5, -1.5, 0);
    hand.click(1.5, -1.5, 0);
    assertThat(
            Double.parseDouble(
                new JLabelOperator(editor.window, "Distance").getText().split(" ", -1)[1]))
        .isCloseTo(3, within(0.06));
    new JTextFieldOperator((JTextField) editor.named("True length").getSource()).enterText("30");
    editor.await("align 5 measured", () -> editor.says("Distance 30 "));

    for (String layer : List.of("survey.ply", "drone.ply")) {
      editor.activate(layer);
      Cloud scaled = editor.export(folder.resolve("scaled-" + layer));
      assertThat(Arrays.stream(scaled.column("x")).summaryStatistics())
          .matches(x -> Math.abs(x.getMax() - x.getMin() - 40) < 0.8);
    }
  }
}
