package org.stipple.editor.actions;

import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.ProjectOpener;
import org.stipple.editor.api.Projects;
import org.stipple.editor.api.WorkspaceAction;

/** Starting, saving and reverting a project. */
public final class ProjectActions {
  private static final Needs SOMETHING =
      Needs.that(
          workspace -> Projects.get().home().isPresent() || !workspace.scene().groups().isEmpty(),
          "There is nothing to save.");

  private ProjectActions() {}

  @ActionID(category = "File", id = "org.stipple.newProject")
  @ActionRegistration(displayName = "New Project", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/File", position = 5),
    @ActionReference(path = "Shortcuts", name = "D-N")
  })
  public static Action newProject() {
    return WorkspaceAction.of(
        "&New",
        "Close this project, and start an empty one.",
        Needs.NOTHING,
        _ -> Projects.get().begin());
  }

  @ActionID(category = "File", id = "org.stipple.save")
  @ActionRegistration(displayName = "Save", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/File", position = 50),
    @ActionReference(path = "Toolbars/Work", position = 15),
    @ActionReference(path = "Shortcuts", name = "D-S")
  })
  public static Action save() {
    return new WorkspaceAction(
        "&Save",
        "Save everything as a project, also while training runs.",
        SOMETHING,
        _ -> Projects.get().save(() -> {}));
  }

  @ActionID(category = "File", id = "org.stipple.saveAs")
  @ActionRegistration(displayName = "Save As", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/File", position = 52),
    @ActionReference(path = "Shortcuts", name = "DS-S")
  })
  public static Action saveAs() {
    return new WorkspaceAction(
        "Save &As...",
        "Save the project under another name.",
        SOMETHING,
        _ -> Projects.get().saveAs(() -> {}));
  }

  @ActionID(category = "File", id = "org.stipple.revert")
  @ActionRegistration(displayName = "Revert", lazy = false)
  @ActionReference(path = "Menu/File", position = 54, separatorAfter = 55)
  public static Action revert() {
    return WorkspaceAction.of(
        "Re&vert",
        "Go back to the project as its file has it.",
        Needs.that(_ -> Projects.get().home().isPresent(), "It has never been saved."),
        _ -> ProjectOpener.revert());
  }
}
