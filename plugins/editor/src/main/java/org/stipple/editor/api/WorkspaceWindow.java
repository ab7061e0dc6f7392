package org.stipple.editor.api;

import java.awt.BorderLayout;
import java.awt.event.HierarchyEvent;
import java.util.List;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.openide.awt.UndoRedo;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/**
 * A window that shows some of the workspace, and shares its undo. It is refreshed only while it can
 * be seen, and when a project is closed.
 */
public abstract class WorkspaceWindow extends TopComponent {
  private static final int PAUSE_MILLIS = 100;

  protected final transient Workspace workspace = Workspace.get();

  @SuppressWarnings("this-escape") // The listeners run later, on this thread.
  protected WorkspaceWindow(String name) {
    setName(name);
    setLayout(new BorderLayout());
    workspace.addListener(this::refreshIfShowing);
    workspace.addResetListener(this::refresh);
    addHierarchyListener(
        event -> {
          if ((event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0) {
            SwingUtilities.invokeLater(this::refreshIfShowing);
          }
        });
  }

  /** Opens a window and brings it to the front of its place, without taking the keyboard. */
  public static void reveal(Class<? extends WorkspaceWindow> kind) {
    SwingUtilities.invokeLater(
        () -> {
          TopComponent window = WindowManager.getDefault().findTopComponent(kind.getSimpleName());
          window.open();
          window.requestVisible();
        });
  }

  /**
   * Makes windows while the editor is idle, one at a time, so that none holds it up when it is
   * first wanted.
   */
  public static void prepare(List<Class<? extends WorkspaceWindow>> kinds) {
    if (!kinds.isEmpty()) {
      Timer later =
          new Timer(
              PAUSE_MILLIS,
              _ -> {
                var _ =
                    WindowManager.getDefault().findTopComponent(kinds.getFirst().getSimpleName());
                prepare(kinds.subList(1, kinds.size()));
              });
      later.setRepeats(false);
      later.start();
    }
  }

  protected abstract void refresh();

  @Override
  public final UndoRedo getUndoRedo() {
    return History.INSTANCE;
  }

  private void refreshIfShowing() {
    if (isShowing()) {
      refresh();
    }
  }
}
