package org.stipple.editor;

import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;

/** View, Frame All. */
@ActionID(category = "View", id = "org.stipple.editor.FrameAction")
@ActionRegistration(displayName = "Frame All", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/View", position = 10, separatorAfter = 90),
  @ActionReference(path = "Shortcuts", name = "D-0")
})
public final class FrameAction extends WorkspaceAction {
  public FrameAction() {
    super("&Frame All", "Move the camera so that the visible layers fill the viewport.");
  }

  @Override
  protected boolean waitsForJobs() {
    return false;
  }

  @Override
  protected void perform(Workspace workspace) {
    ViewportWindow.frameAll();
  }
}
