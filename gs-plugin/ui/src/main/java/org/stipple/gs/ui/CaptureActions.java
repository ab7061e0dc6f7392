package org.stipple.gs.ui;

import java.nio.file.Path;
import java.util.List;
import javax.swing.Action;
import javax.swing.JFileChooser;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.stipple.editor.api.FileDialogs;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Opener;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.gs.capture.DemoCapture;

/** Ways to get a capture. */
public final class CaptureActions {
  private CaptureActions() {}

  @ActionID(category = "Splats", id = "org.stipple.importCapture")
  @ActionRegistration(displayName = "Import Capture", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 100, separatorAfter = 101),
    @ActionReference(path = "Menu/File", position = 20),
    @ActionReference(path = "Toolbars/Work", position = 100),
    @ActionReference(path = "Stipple/Start", position = 20),
    @ActionReference(path = "Shortcuts", name = "DS-O")
  })
  public static Action importCapture() {
    return WorkspaceAction.of(
        "&Import Capture...",
        "Read photos, cameras and points from a folder that MASt3R, VGGT or COLMAP made.",
        Needs.NOTHING,
        _ ->
            FileDialogs.open("Import Capture", "Import", JFileChooser.DIRECTORIES_ONLY)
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
}
