package org.stipple.editor.api;

import java.awt.BorderLayout;
import java.awt.event.HierarchyEvent;
import javax.swing.SwingUtilities;
import org.openide.awt.UndoRedo;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/**
 * A window that shows some of the workspace, and shares its undo. It is refreshed only while it can
 * be seen.
 */
public abstract class WorkspaceWindow extends TopComponent {
  protected final transient Workspace workspace = Workspace.get();

  @SuppressWarnings("this-escape") // The listeners run only once the window is showing.
  protected WorkspaceWindow(String name) {
    setName(name);
    setLayout(new BorderLayout());
    workspace.addListener(this::refreshIfShowing);
    addHierarchyListener(
        event -> {
          if ((event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0) {
            SwingUtilities.invokeLater(this::refreshIfShowing);
          }
        });
  }

  /** Opens a window and brings it to the front of its place, without taking the keyboard. */
  public static void reveal(Class<? extends WorkspaceWindow> kind) {
    TopComponent window = WindowManager.getDefault().findTopComponent(kind.getSimpleName());
    window.open();
    window.requestVisible();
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
