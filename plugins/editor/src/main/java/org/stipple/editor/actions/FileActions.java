package org.stipple.editor.actions;

import java.util.List;
import javax.swing.Action;
import javax.swing.JFileChooser;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.FileDialogs;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Opener;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.formats.Writers;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Placed;

/** Opening, exporting and stopping. */
public final class FileActions {
  private FileActions() {}

  @ActionID(category = "File", id = "org.stipple.open")
  @ActionRegistration(displayName = "Open", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/File", position = 10),
    @ActionReference(path = "Toolbars/Work", position = 10),
    @ActionReference(path = "Stipple/Start", position = 10),
    @ActionReference(path = "Shortcuts", name = "D-O")
  })
  public static Action open() {
    return WorkspaceAction.of(
        "&Open...",
        "Open a project, or add a file or a folder to this one.",
        Needs.NOTHING,
        _ ->
            FileDialogs.open("Open", "Open", JFileChooser.FILES_AND_DIRECTORIES)
                .ifPresent(path -> Opener.open("Open", List.of(path))));
  }

  @ActionID(category = "File", id = "org.stipple.openRecent")
  @ActionRegistration(displayName = "Open Recent", lazy = false)
  @ActionReference(path = "Menu/File", position = 15)
  public static Action openRecent() {
    return new RecentMenu();
  }

  @ActionID(category = "File", id = "org.stipple.export")
  @ActionRegistration(displayName = "Export", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/File", position = 90),
    @ActionReference(path = "Toolbars/Work", position = 900),
    @ActionReference(path = "Stipple/Layer", position = 90),
    @ActionReference(path = "Shortcuts", name = "D-E")
  })
  public static Action export() {
    return WorkspaceAction.onItem(
        "&Export...",
        "Write the active layer to a file, where it is in the world.",
        Needs.item(
            item -> !Writers.extensions(item.layer().getClass()).isEmpty(),
            "First choose points, splats or a mesh."),
        FileActions::export);
  }

  @ActionID(category = "Edit", id = "org.stipple.stop")
  @ActionRegistration(displayName = "Stop", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Edit", position = 950),
    @ActionReference(path = "Toolbars/Work", position = 800),
    @ActionReference(path = "Shortcuts", name = "D-PERIOD")
  })
  public static Action stop() {
    return new WorkspaceAction(
        "&Stop",
        "Stop the work that is running.",
        Needs.that(workspace -> workspace.job().isPresent(), "Nothing is."),
        workspace -> workspace.job().ifPresent(Job::cancel));
  }

  private static void export(Item item) {
    Workspace workspace = Workspace.get();
    Placed placed = workspace.scene().place(item);
    Layer layer = item.layer();
    String stem =
        workspace.scene().groupOf(item).name().replaceFirst("\\.\\w+$", "") + "-" + layer.kind();
    FileDialogs.save("Export " + layer.kind(), stem, Writers.extensions(layer.getClass()))
        .ifPresent(
            file ->
                Job.start(
                    "Export",
                    job -> Writers.write(placed.baked(), file, job),
                    notes -> {
                      Messages.status(
                          "Exported %s%s to %s.",
                          layer.counted(),
                          item.hidden().isEmpty() ? "" : ", the hidden ones too,",
                          file);
                      Messages.warnings("Export", notes);
                    }));
  }
}
