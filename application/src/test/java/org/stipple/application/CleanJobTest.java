package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Component;
import java.awt.event.KeyEvent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.swing.JComboBox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.jemmy.operators.JComboBoxOperator;

/** Open, level, crop, remove floaters, export; and each tool that selects or moves. */
class CleanJobTest {
  private static final UnaryOperator<double[]> TILT = Yard.map(0, 0.2, 1, 0);

  @TempDir Path folder;
  private Editor editor;

  private int selectedAfter(Runnable gesture) {
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_A);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_SHIFT, KeyEvent.VK_A);
    editor.status("Selected 0 ");
    gesture.run();
    editor.status("points, ");
    return editor.status("Selected");
  }

  @Test
  void aTiltedScanIsCleaned() throws Exception {
    editor = Editor.whole();
    Hand hand = editor.hand;
    Random random = new Random(2);
    List<double[]> rows = Yard.points(1, 160_000, TILT);
    for (int floater = 0; floater < 40; floater++) {
      rows.add(
          Yard.row(
              new double[] {
                random.nextDouble(-1.9, -1.4),
                random.nextDouble(-1.8, 1.8),
                random.nextDouble(0.25, 0.5)
              },
              TILT,
              1));
    }
    editor.open(Cloud.write(folder.resolve("scan.ply"), rows, "u", "v", "floater"));

    editor.menu("Points|Level");
    Stream.of(Yard.ground(-0.9, -1.6), Yard.ground(1.6, -1.3), Yard.ground(1.3, 1.6))
        .map(TILT)
        .forEach(hand::click);
    editor.await("clean 1 level", () -> editor.button("Apply").isEnabled());
    editor.button("Apply").push();
    editor.status("Levelled");

    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_5);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_7);
    editor.press(KeyEvent.VK_U);
    eachToolSelectsItsArea();

    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_SHIFT, KeyEvent.VK_A);
    editor.press(KeyEvent.VK_X);
    // The box starts a twenty-fifth of its diagonal outside the bulk of the points.
    hand.drag(hand.at(2.185, 0, 0.2), hand.at(1.5, 0, 0.2), hand.at(1, 0, 0.2));
    editor.await("clean 2 box", () -> editor.status("Selected") > 100_000);
    editor.menu("Edit|Crop");
    editor.status("Cropped");
    editor.press(KeyEvent.VK_V);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_7);
    hand.drag(hand.at(0, 0, 0), hand.at(0, 0.5, 0), hand.at(0, 1.6, 0));

    editor.menu("Splats|Find Floaters");
    editor.await("clean 3 floaters", () -> editor.status("floaters, shown") >= 40);
    editor.button("Delete").push();
    editor.status("Deleted");
    Cloud clean = editor.export(folder.resolve("clean.ply"));

    assertThat(clean.column("floater")).containsOnly(0);
    assertThat(Arrays.stream(clean.column("u")).max().orElseThrow()).isCloseTo(1, within(0.05));
    assertThat(clean.rows().count()).isCloseTo(120_000, withinPercentage(2));
    assertThat(clean.rows())
        .allMatch(
            row ->
                Math.abs(
                        clean.column("z")[row]
                            - Yard.ground(clean.column("u")[row], clean.column("v")[row])[2])
                    < 1e-4);
    theGizmoMovesOnlyTheSelection(clean);
  }

  /** There are 10,000 points to a unit of area. */
  private void eachToolSelectsItsArea() throws Exception {
    Hand hand = editor.hand;
    editor.press(KeyEvent.VK_R);
    assertThat(
            selectedAfter(() -> hand.drag(hand.at(-1, -1, 0), hand.at(0, 0, 0), hand.at(1, 1, 0))))
        .isCloseTo(40_000, withinPercentage(4));
    editor.press(KeyEvent.VK_L);
    hand.holding(
        List.of(KeyEvent.VK_CONTROL),
        () -> hand.drag(hand.at(-1.5, -1.5, 0), hand.at(1.5, -1.5, 0), hand.at(1.5, 1.5, 0)));
    editor.await("clean lasso", () -> Math.abs(editor.status("Selected") - 20_000) < 1000);
    editor.press(KeyEvent.VK_P);
    assertThat(
            selectedAfter(
                () ->
                    Stream.of(0, 1, 2, 0)
                        .forEach(
                            corner -> hand.click(corner == 1 ? 1 : -1, corner == 2 ? 1 : -1, 0))))
        .isCloseTo(20_000, withinPercentage(5));
    editor.press(KeyEvent.VK_B);
    assertThat(selectedAfter(() -> hand.drag(hand.at(-1, 0, 0), hand.at(1, 0, 0))))
        .isBetween(5000, 20_000);
    editor.press(KeyEvent.VK_O);
    int ball =
        selectedAfter(
            () -> hand.drag(hand.at(1.3, -1.3, 0), hand.at(1.5, -1.3, 0), hand.at(1.8, -1.3, 0)));
    assertThat(ball).isCloseTo(7854, withinPercentage(12));
    editor.menu("Select|Grow");
    editor.await("clean grown", () -> editor.status("Selected") > ball);
    editor.press(KeyEvent.VK_C);
    assertThat(selectedAfter(() -> hand.click(1.6, 1.6, 0))).isBetween(159_000, 160_000);

    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_H);
    new JComboBoxOperator(
            editor.window,
            Editor.chooser(
                part ->
                    part instanceof JComboBox<?> box
                        && box.isShowing()
                        && "x".equals(box.getSelectedItem())))
        .selectItem(6);
    Component bars = editor.named("Bars").getSource();
    assertThat(
            selectedAfter(
                () ->
                    hand.drag(Hand.on(bars, 1, 50), Hand.on(bars, bars.getWidth() / 4.0 - 1, 50))))
        .isCloseTo(40_000, withinPercentage(5));
    editor.await("clean histogram", () -> true);
  }

  private void theGizmoMovesOnlyTheSelection(Cloud before) throws Exception {
    Hand hand = editor.hand;
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_5);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_7);
    editor.press(KeyEvent.VK_CONTROL, KeyEvent.VK_0);
    editor.press(KeyEvent.VK_R);
    int selected =
        selectedAfter(
            () -> hand.drag(hand.at(-1.5, -0.5, 0), hand.at(-1, 0, 0), hand.at(-0.5, 0.5, 0)));
    editor.press(KeyEvent.VK_G);
    hand.drag(hand.at(-0.6, 0, 0), hand.at(-0.3, 0.2, 0), hand.at(0.4, 0.4, 0));
    editor.status("Move: ");
    editor.await("clean gizmo", () -> true);
    Cloud after = editor.export(folder.resolve("moved.ply"));

    assertThat(
            after
                .rows()
                .filter(row -> Cloud.distance(after.position(row), before.position(row)) > 1e-5))
        .hasSize(selected)
        .allMatch(
            row ->
                Math.abs(after.column("x")[row] - before.column("x")[row] - 1) < 0.04
                    && Math.abs(after.column("y")[row] - before.column("y")[row]) < 1e-5);
  }
}
