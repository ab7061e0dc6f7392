package org.stipple.gs.ui;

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

/** Splats, Import Capture. */
@ActionID(category = "Splats", id = "org.stipple.gs.ui.ImportCaptureAction")
@ActionRegistration(displayName = "Import Capture", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/Splats", position = 100),
  @ActionReference(path = "Menu/File", position = 20),
  @ActionReference(path = "Toolbars/Work", position = 100),
  @ActionReference(path = "Shortcuts", name = "DS-O")
})
public final class ImportCaptureAction extends WorkspaceAction {
  private static final String TITLE = "Import Capture";

  public ImportCaptureAction() {
    super(
        "&Import Capture...",
        "Read photos, cameras and points from a folder that MASt3R, VGGT or COLMAP made.");
  }

  @Override
  protected void perform(Workspace workspace) {
    FileDialogs.open(TITLE, "Import", JFileChooser.DIRECTORIES_ONLY)
        .ifPresent(folder -> Opener.open(TITLE, List.of(folder)));
  }
}
