package org.stipple.editor.actions;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.swing.Action;
import javax.swing.JFileChooser;
import org.jspecify.annotations.Nullable;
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
import org.stipple.formats.Export;
import org.stipple.formats.Formats;
import org.stipple.formats.LayerWriter;
import org.stipple.formats.Writers;
import org.stipple.scene.Item;
import org.stipple.scene.Layer;
import org.stipple.scene.Scene;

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
    Scene scene = Workspace.get().scene();
    Layer layer = item.layer();
    String stem =
        Formats.stem(scene.groupOf(item).name()).replaceFirst("\\.compressed$", "")
            + "-"
            + layer.kind();
    // Baking a large layer takes time, so whoever needs it first does that, off the Swing thread.
    AtomicReference<@Nullable Export> made = new AtomicReference<>();
    Supplier<Export> export =
        () ->
            Objects.requireNonNull(
                made.updateAndGet(
                    old ->
                        old != null
                            ? old
                            : new Export(
                                scene.place(item), Export.camerasOf(scene, List.of(item)))));
    new ExportDialog(layer, export)
        .ask()
        .ifPresent(
            answer ->
                FileDialogs.save(
                        "Export " + layer.kind(), stem, List.of(answer.writer().extension()))
                    .ifPresent(file -> write(item, export, answer, file)));
  }

  /** A name that is typed with another format's extension gets that format. */
  private static void write(
      Item item, Supplier<Export> export, ExportDialog.Answer answer, Path file) {
    Job.start(
        "Export",
        job -> {
          Class<? extends Layer> kind = item.layer().getClass();
          LayerWriter named = Writers.writerOf(kind, file);
          // A compressed PLY may be named .ply.
          return ("." + answer.writer().extension()).endsWith("." + named.extension())
              ? export.get().write(answer.writer(), answer.options(), file, false, job)
              : export.get().write(named, answer.options().in(named), file, false, job);
        },
        result -> {
          Messages.status(
              "Exported %s%s to %s, %s.",
              result.counted(),
              item.hidden().isEmpty() ? "" : ", the hidden ones too,",
              file,
              Export.size(result.bytes()));
          Messages.warnings("Export", result.notes());
        });
  }
}
