package org.stipple.editor;

import java.util.Optional;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;

/** View, Show Own Colours: takes the palettes off the layers. */
@ActionID(category = "View", id = "org.stipple.editor.OwnColoursAction")
@ActionRegistration(displayName = "Show Own Colours", lazy = false)
@ActionReference(path = "Menu/View", position = 20)
public final class OwnColoursAction extends WorkspaceAction {
  public OwnColoursAction() {
    super("Show &Own Colours", "Draw points in their own colours.");
  }

  @Override
  protected Optional<String> obstacle(Workspace workspace) {
    return workspace.document().scene().items().anyMatch(item -> item.palette() != null)
        ? Optional.empty()
        : Optional.of("They are.");
  }

  @Override
  protected void perform(Workspace workspace) {
    workspace
        .document()
        .edit("Show Own Colours", scene -> scene.map(item -> item.withPalette(null)));
  }
}
