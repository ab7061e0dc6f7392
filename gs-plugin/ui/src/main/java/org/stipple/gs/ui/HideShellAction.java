package org.stipple.gs.ui;

import java.util.Locale;
import java.util.Optional;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.gs.splats.ShellMark;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Group;
import org.stipple.scene.Item;

/** Splats, Hide Shell: moves a fit's backdrop to a hidden layer of its own. */
@ActionID(category = "Splats", id = "org.stipple.gs.ui.HideShellAction")
@ActionRegistration(displayName = "Hide Shell", lazy = false)
@ActionReference(path = "Menu/Splats", position = 700, separatorBefore = 650)
public final class HideShellAction extends WorkspaceAction {
  public HideShellAction() {
    super("&Hide Shell", "Move the soft backdrop of the selected splats to a hidden layer.");
  }

  @Override
  protected Optional<String> obstacle(Workspace workspace) {
    return workspace
            .selected()
            .filter(item -> item.layer() instanceof SplatLayer splats && ShellMark.divides(splats))
            .isPresent()
        ? Optional.empty()
        : Optional.of("First select splats that have a shell.");
  }

  @Override
  protected void perform(Workspace workspace) {
    Item item = workspace.selected().orElseThrow();
    Group group = workspace.groupsByFocus().findFirst().orElseThrow();
    SplatLayer splats = (SplatLayer) item.layer();
    Item shell = Item.of(item.name() + " shell", ShellMark.shell(splats)).withVisible(false);
    workspace
        .document()
        .edit(
            "Hide Shell",
            scene -> scene.with(group.with(item.withLayer(ShellMark.rest(splats))).with(shell)));
    workspace.select(item);
    Messages.status(
        String.format(Locale.ROOT, "Hid the shell's %,d splats.", shell.layer().count()));
  }
}
