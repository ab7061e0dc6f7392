package org.stipple.gs.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.swing.Action;
import javax.swing.SwingUtilities;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.windows.WindowManager;
import org.stipple.editor.api.FileDialogs;
import org.stipple.editor.api.Job;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Opener;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.gs.reconstruct.Installation;
import org.stipple.gs.reconstruct.Reconstruction;
import org.stipple.gs.reconstruct.Source;
import org.stipple.gs.reconstruct.Toolbox;

/** From bare photos or a video to a capture, and on into classification and training. */
public final class FromPhotos implements Opener.Diversion {
  static final String NAME = "New from Photos";

  private record Found(Source source, Toolbox toolbox, List<Installation> tools) {}

  @ActionID(category = "Splats", id = "org.stipple.fromPhotos")
  @ActionRegistration(displayName = NAME, lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/Splats", position = 90),
    @ActionReference(path = "Menu/File", position = 7),
    @ActionReference(path = "Stipple/Start", position = 5)
  })
  public static Action action() {
    return WorkspaceAction.of(
        "New from &Photos...",
        "Make a capture of photos or a video, with InstantSplat, VGGT or COLMAP.",
        Needs.NOTHING,
        _ ->
            Optional.of(FileDialogs.openSeveral("Choose Photos, Their Folder or a Video", "Choose"))
                .filter(paths -> !paths.isEmpty())
                .ifPresent(FromPhotos::start));
  }

  @Override
  public boolean wants(List<Path> paths) {
    return Source.isBare(paths);
  }

  @Override
  public void take(List<Path> paths) {
    start(paths);
  }

  private static void start(List<Path> paths) {
    Job.start(
        NAME,
        _ -> {
          Source source = Source.of(paths);
          Toolbox toolbox = Toolbox.current();
          return new Found(source, toolbox, toolbox.all(source.count(Reconstruction.FRAMES)));
        },
        found ->
            WindowManager.getDefault()
                .invokeWhenUIReady(
                    () ->
                        new FromPhotosDialog(found.source, found.toolbox, found.tools)
                            .ask()
                            .ifPresent(FromPhotos::run)));
  }

  private static void run(FromPhotosDialog.Answer answer) {
    Reconstruction work = answer.work();
    Job.start(
        NAME,
        job -> new ToolLog(work.installation().tool().title(), job).watch(work),
        result -> SwingUtilities.invokeLater(() -> open(work.output(), result, answer.train())));
  }

  private static void open(Path capture, Reconstruction.Result result, boolean train) {
    Messages.warnings(NAME, result.notes());
    Opener.openThen(NAME, capture, train ? FromPhotos::classifyAndTrain : () -> {});
  }

  private static void classifyAndTrain() {
    BayesActions.classify(
        Subject.cloud(Workspace.get()).orElseThrow(), TrainActions::trainAsBefore);
  }
}
