package org.stipple.editor;

import java.util.List;
import javax.swing.JFileChooser;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.FileDialogs;
import org.stipple.editor.api.Opener;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;

/** File, Open. */
@ActionID(category = "File", id = "org.stipple.editor.OpenAction")
@ActionRegistration(displayName = "Open", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/File", position = 10),
  @ActionReference(path = "Toolbars/Work", position = 10),
  @ActionReference(path = "Shortcuts", name = "D-O")
})
public final class OpenAction extends WorkspaceAction {
  public OpenAction() {
    super("&Open...", "Add a file or a folder to the scene.");
  }

  @Override
  protected void perform(Workspace workspace) {
    FileDialogs.open("Open", "Open", JFileChooser.FILES_AND_DIRECTORIES)
        .ifPresent(path -> Opener.open("Open", List.of(path)));
  }
}
