package org.stipple.gs.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
import org.stipple.formats.Formats;
import org.stipple.gs.capture.Capture;
import org.stipple.gs.capture.CaptureReader;
import org.stipple.gs.capture.DemoCapture;
import org.stipple.gs.training.CaptureExport;
import org.stipple.scene.Group;

/** Ways to get a capture. */
public final class CaptureActions {
  private CaptureActions() {}

  @ActionID(category = "Splats", id = "org.stipple.importCapture")
  @ActionRegistration(displayName = "Import Capture", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 100),
    @ActionReference(path = "Menu/File", position = 20),
    @ActionReference(path = "Toolbars/Work", position = 100),
    @ActionReference(path = "Stipple/Start", position = 20),
    @ActionReference(path = "Shortcuts", name = "DS-O")
  })
  public static Action importCapture() {
    return WorkspaceAction.of(
        "&Import Capture...",
        "Read photos, cameras and points from a folder, a zip or a file that MASt3R, VGGT or COLMAP made.",
        Needs.NOTHING,
        _ ->
            FileDialogs.open("Import Capture", "Import", JFileChooser.FILES_AND_DIRECTORIES)
                .ifPresent(folder -> Opener.open("Import Capture", List.of(folder))));
  }

  @ActionID(category = "Splats", id = "org.stipple.demo")
  @ActionRegistration(displayName = "Open the Demo", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/File", position = 30),
    @ActionReference(path = "Stipple/Start", position = 30)
  })
  public static Action demo() {
    return WorkspaceAction.of(
        "Open the &Demo",
        "Generate a small capture to try Stipple on.",
        Needs.NOTHING,
        _ -> {
          Path folder = Path.of(System.getProperty("netbeans.user"), "demo");
          Job.start(
              "Demo",
              job -> {
                DemoCapture.write(folder, DemoCapture.WIDTH, job);
                return folder;
              },
              written -> Opener.open("Open the Demo", List.of(written)));
        });
  }

  @ActionID(category = "Splats", id = "org.stipple.importWithPhotos")
  @ActionRegistration(displayName = "Import Capture with Photos", lazy = false)
  @ActionReference(path = "Menu/Splats", position = 110, separatorAfter = 111)
  public static Action importWithPhotos() {
    return WorkspaceAction.of(
        "Import Capture with &Photos...",
        "Read a capture whose photos lie elsewhere, or take its full-size photos in place of the network's pictures.",
        Needs.NOTHING,
        _ ->
            FileDialogs.open("The Capture", "Next", JFileChooser.FILES_AND_DIRECTORIES)
                .ifPresent(
                    source ->
                        FileDialogs.open(
                                "The Folder of Its Photos", "Import", JFileChooser.DIRECTORIES_ONLY)
                            .ifPresent(
                                photos ->
                                    Opener.open(
                                        "Import Capture",
                                        progress ->
                                            CaptureReader.read(source, photos, progress)))));
  }

  @ActionID(category = "Splats", id = "org.stipple.exportCapture")
  @ActionRegistration(displayName = "Export Capture", lazy = false)
  @ActionReference(path = "Menu/File", position = 91)
  public static Action exportCapture() {
    return WorkspaceAction.of(
        "Export Capture as C&OLMAP...",
        "Write the photos, the refined cameras and the points as a folder for any other trainer.",
        Needs.that(workspace -> capture(workspace).isPresent(), "First import a capture."),
        workspace -> {
          Group group = capture(workspace).orElseThrow();
          FileDialogs.save("Export Capture", Formats.stem(group.name()) + "-colmap")
              .ifPresent(
                  folder ->
                      Job.start(
                          "Export Capture",
                          job -> CaptureExport.write(group, folder, job),
                          notes -> {
                            Messages.status("Exported %s.", notes.getFirst().text());
                            Messages.warnings("Export Capture", notes);
                          }));
        });
  }

  private static Optional<Group> capture(Workspace workspace) {
    return workspace.groupsByFocus().filter(group -> Capture.in(group).isPresent()).findFirst();
  }
}
