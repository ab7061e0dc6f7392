package org.stipple.editor.api;

import java.awt.Cursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.swing.SwingUtilities;
import org.openide.util.RequestProcessor;
import org.stipple.scene.Scene;

/**
 * Work that is too long for the Swing thread and too short for a progress bar. What the user does
 * meanwhile waits its turn, so a lasso followed at once by Delete deletes what was lassoed.
 */
public final class Quick {
  private static final RequestProcessor THREAD = new RequestProcessor("stipple-quick");
  private static final Deque<Runnable> WAITING = new ArrayDeque<>();
  private static boolean busy;

  private Quick() {}

  /** Runs on the Swing thread, once all that was asked for before is done. */
  public static void inTurn(Runnable action) {
    if (busy) {
      WAITING.add(action);
    } else {
      action.run();
    }
  }

  /** {@code finish} runs on the Swing thread. A failure is shown under the name. */
  public static <T> void run(String name, Supplier<T> work, Consumer<T> finish) {
    inTurn(
        () -> {
          busy = true;
          Viewer.viewport().setCursor(Cursor.getPredefinedCursor(Cursor.WAIT_CURSOR));
          var _ =
              THREAD.post(
                  () -> {
                    Runnable last = Job.attempt(name, work, finish);
                    SwingUtilities.invokeLater(() -> end(last));
                  });
        });
  }

  /** Works out a new scene from the document's, as one undo step. Nothing else edits meanwhile. */
  public static void edit(String name, UnaryOperator<Scene> change, Consumer<Scene> after) {
    Workspace workspace = Workspace.get();
    inTurn(
        () -> {
          Scene before = workspace.scene();
          run(
              name,
              () -> change.apply(before),
              next -> {
                workspace.document().edit(name, _ -> next);
                after.accept(next);
              });
        });
  }

  /** A change that takes no time, as one undo step. */
  public static void set(String name, UnaryOperator<Scene> change) {
    inTurn(() -> Workspace.get().document().edit(name, change));
  }

  public static boolean isBusy() {
    return busy;
  }

  private static void end(Runnable last) {
    busy = false;
    Viewer.viewport().setCursor(null);
    try {
      last.run();
    } finally {
      while (!busy && !WAITING.isEmpty()) {
        WAITING.remove().run();
      }
    }
  }
}
