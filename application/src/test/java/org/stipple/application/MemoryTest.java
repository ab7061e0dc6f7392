package org.stipple.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.netbeans.jemmy.operators.JButtonOperator;
import org.netbeans.jemmy.operators.JDialogOperator;

/** A closed project leaves nothing behind. {@code -Dstipple.rounds=50} makes a soak test of it. */
class MemoryTest {
  private static final int ROUNDS = Integer.getInteger("stipple.rounds", 2);

  /** Some classes keep a few empty columns. With the demo's cloud there would be more than this. */
  private static final int CONSTANTS = 12;

  @Test
  void roundsOfOpenTrainAndCloseKeepNothing() throws Exception {
    Editor editor = Editor.whole();
    editor.button("Open the Demo").push();
    editor.status("Opened demo");
    // These windows end up behind Training, where they are not refreshed.
    editor.menu("Window|Histogram");
    editor.named("Bars");
    editor.button("Classify").push();
    editor.named("Priors");
    editor.menu("Splats|Next Least Certain");
    editor.named("Crop");
    editor.menu("Select|Box");

    train(editor, true);
    Footprint first = close(editor);
    for (int round = 2; round <= ROUNDS; round++) {
      editor.open(Path.of(System.getProperty("netbeans.user"), "demo"));
      train(editor, false);
      assertThat(close(editor).glObjects()).isPositive().isLessThanOrEqualTo(first.glObjects());
    }
  }

  private static void train(Editor editor, boolean first) {
    editor.button("Train").push();
    JDialogOperator dialog = new JDialogOperator("Train");
    if (first) {
      editor.set(dialog, "steps", "10");
      editor.set(dialog, "max size", "64");
    }
    new JButtonOperator(dialog, "Train").push();
    editor.status("Trained");
    editor.hand.pause();
    // So short a run leaves photos that fit badly, and says so.
    var photos = JDialogOperator.findJDialog("Photos", true, true);
    if (photos != null) {
      new JButtonOperator(new JDialogOperator(photos), "OK").push();
    }
  }

  private static Footprint close(Editor editor) throws Exception {
    editor.menu("File|New");
    new JButtonOperator(new JDialogOperator("Unsaved"), "Discard").push();
    editor.button("Open the Demo");
    editor.await("memory freed", () -> Footprint.bulk() <= CONSTANTS);
    Footprint now = Footprint.of(editor);
    System.out.println(now);
    return now;
  }
}
