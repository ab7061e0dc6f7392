package org.stipple.editor;

import java.util.Optional;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;

/** Stops the running job. */
@ActionID(category = "Edit", id = "org.stipple.editor.StopAction")
@ActionRegistration(displayName = "Stop", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/Edit", position = 950),
  @ActionReference(path = "Toolbars/Work", position = 800),
  @ActionReference(path = "Shortcuts", name = "D-PERIOD")
})
public final class StopAction extends WorkspaceAction {
  public StopAction() {
    super("&Stop", "Stop the work that is running.");
  }

  @Override
  protected boolean waitsForJobs() {
    return false;
  }

  @Override
  protected Optional<String> obstacle(Workspace workspace) {
    return workspace.job().isPresent() ? Optional.empty() : Optional.of("Nothing is.");
  }

  @Override
  protected void perform(Workspace workspace) {
    workspace.job().ifPresent(Job::cancel);
  }
}
