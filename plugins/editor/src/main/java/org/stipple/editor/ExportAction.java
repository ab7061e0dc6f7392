package org.stipple.editor;

import java.util.Locale;
import java.util.Optional;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.FileDialogs;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.formats.Formats;
import org.stipple.scene.Layer;

/** File, Export: writes the selected layer. */
@ActionID(category = "File", id = "org.stipple.editor.ExportAction")
@ActionRegistration(displayName = "Export", lazy = false)
@ActionReferences({
  @ActionReference(path = "Menu/File", position = 90),
  @ActionReference(path = "Toolbars/Work", position = 900),
  @ActionReference(path = "Shortcuts", name = "D-E")
})
public final class ExportAction extends WorkspaceAction {
  public ExportAction() {
    super("&Export...", "Write the selected layer to a file.");
  }

  @Override
  protected Optional<String> obstacle(Workspace workspace) {
    boolean writable =
        workspace
            .selected()
            .filter(item -> !Formats.extensions(item.layer().getClass()).isEmpty())
            .isPresent();
    return writable ? Optional.empty() : Optional.of("First select a layer other than cameras.");
  }

  @Override
  protected void perform(Workspace workspace) {
    Layer layer = workspace.selected().orElseThrow().layer();
    String stem =
        workspace.groupsByFocus().findFirst().orElseThrow().name().replaceFirst("\\.\\w+$", "")
            + "-"
            + layer.kind();
    FileDialogs.save("Export " + layer.kind(), stem, Formats.extensions(layer.getClass()))
        .ifPresent(
            file ->
                Job.start(
                    "Export",
                    job -> Formats.write(layer, file, job),
                    notes -> {
                      workspace.markOnDisk(layer);
                      Messages.status(
                          String.format(
                              Locale.ROOT,
                              "Exported %,d %s to %s.",
                              layer.count(),
                              layer.kind(),
                              file));
                      Messages.warnings("Export", notes);
                    }));
  }
}
