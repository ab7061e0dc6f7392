package org.stipple.editor;

import java.awt.BorderLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.UndoRedo;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;
import org.stipple.editor.api.Workspace;
import org.stipple.scene.Group;
import org.stipple.scene.Scene;
import org.stipple.viewport.Viewport;

/** The viewport, as the editor's main window. It frames whatever has just been opened. */
@TopComponent.Description(
    preferredID = ViewportWindow.ID,
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "editor", openAtStartup = true)
@ActionID(category = "Window", id = "org.stipple.editor.ViewportWindow")
@ActionReference(path = "Menu/Window", position = 10)
@TopComponent.OpenActionRegistration(displayName = "&Viewport", preferredID = ViewportWindow.ID)
public final class ViewportWindow extends TopComponent {
  static final String ID = "ViewportWindow";

  private final Viewport viewport =
      new Viewport(
          "Import or open something to begin.\nDrag to orbit, drag with the right button to pan, and scroll to zoom.");
  private final Set<Long> framed = new HashSet<>();

  public ViewportWindow() {
    setName("Viewport");
    putClientProperty(PROP_CLOSING_DISABLED, true);
    setLayout(new BorderLayout());
    add(viewport);
    Workspace.get().setFrameTimer(viewport::frameSeconds);
    Workspace.get().addListener(this::refresh);
    refresh();
  }

  static void frameAll() {
    if (WindowManager.getDefault().findTopComponent(ID) instanceof ViewportWindow window) {
      window.viewport.frame(Workspace.get().shown());
    }
  }

  @Override
  public UndoRedo getUndoRedo() {
    return History.INSTANCE;
  }

  /** Undo follows the active window, so one must be active from the start. */
  @Override
  protected void componentOpened() {
    WindowManager.getDefault().invokeWhenUIReady(this::requestActive);
  }

  @Override
  protected void componentClosed() {
    viewport.release();
  }

  private void refresh() {
    Scene scene = Workspace.get().shown();
    List<Group> added =
        scene.groups().stream().filter(group -> !framed.contains(group.id())).toList();
    added.forEach(group -> framed.add(group.id()));
    if (!added.isEmpty()) {
      viewport.frame(new Scene(added));
    }
    viewport.show(scene);
  }
}
