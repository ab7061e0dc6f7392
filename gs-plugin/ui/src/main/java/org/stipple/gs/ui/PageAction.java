package org.stipple.gs.ui;

import java.nio.file.Path;
import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.FileDialogs;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.formats.Export;
import org.stipple.formats.Formats;
import org.stipple.gs.page.Page;
import org.stipple.gs.page.PageSettings;

/** Exports what the viewport shows as a web page. */
public final class PageAction {
  private static final String NAME = "Export Web Page";

  private PageAction() {}

  @ActionID(category = "File", id = "org.stipple.exportPage")
  @ActionRegistration(displayName = NAME, lazy = false)
  @ActionReference(path = "Menu/File", position = 96)
  public static Action exportPage() {
    return WorkspaceAction.of(
        "Export &Web Page...",
        "Write all that is shown as one file that any browser opens, at this view.",
        Needs.SHOWN.and(_ -> Page.obstacle()),
        PageAction::ask);
  }

  private static void ask(Workspace workspace) {
    Page page = new Page(workspace.scene(), Viewer.viewport().orbit());
    String stem = Formats.stem(page.scene().groups().getFirst().name());
    String heading =
        page.scene().path().keys().size() > 1
            ? "The page opens at this view, and can play the camera path."
            : "The page opens at this view.";
    Dialogs.askAgain(NAME, Widgets.label(heading), PageSettings.class, PageSettings.DEFAULT)
        .ifPresent(
            settings ->
                FileDialogs.saveAs(NAME, stem, "html")
                    .ifPresent(file -> export(page, settings, file)));
  }

  private static void export(Page page, PageSettings settings, Path file) {
    Job.start(
        NAME,
        job -> page.write(settings, file, job),
        notes -> {
          Messages.status("Exported a page of %s to %s.", Export.size(Export.bytesOf(file)), file);
          Messages.warnings(NAME, notes);
        });
  }
}
