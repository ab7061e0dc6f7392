package org.stipple.editor.film;

import java.awt.BorderLayout;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.swing.JFileChooser;
import javax.swing.JToolBar;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.windows.TopComponent;
import org.stipple.editor.api.Dialogs;
import org.stipple.editor.api.FileDialogs;
import org.stipple.editor.api.Messages;
import org.stipple.editor.api.Needs;
import org.stipple.editor.api.Quick;
import org.stipple.editor.api.Viewer;
import org.stipple.editor.api.Widgets;
import org.stipple.editor.api.Workspace;
import org.stipple.editor.api.WorkspaceAction;
import org.stipple.editor.api.WorkspaceWindow;
import org.stipple.formats.Json;
import org.stipple.formats.film.Film;
import org.stipple.formats.film.PathFile;
import org.stipple.scene.Camera;
import org.stipple.scene.CameraLayer;
import org.stipple.scene.Placed;
import org.stipple.scene.Setting;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Framing;

/** Makes the camera path, and plays it in the viewport. */
@TopComponent.Description(
    preferredID = "TimelineWindow",
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "strip", openAtStartup = false, position = 65)
@ActionID(category = "Window", id = "org.stipple.TimelineWindow")
@ActionReference(path = "Menu/Window", position = 65)
@TopComponent.OpenActionRegistration(displayName = "Time&line", preferredID = "TimelineWindow")
public final class TimelineWindow extends WorkspaceWindow {
  private static final Needs KEYS =
      Needs.that(workspace -> !workspace.scene().path().keys().isEmpty(), "There is no path.");
  private static final Needs PATH =
      Needs.that(
          workspace -> workspace.scene().path().keys().size() > 1, "First add two keyframes.");

  private final transient Player player = new Player(this::refresh);
  private final Track track =
      new Track(
          player::seek,
          (key, seconds) ->
              change("Move Keyframe", path -> path.without(key).with(key.at(seconds))));

  public TimelineWindow() {
    super("Timeline");
    JToolBar buttons = new JToolBar();
    Stream.of(
            new WorkspaceAction(
                    "Play",
                    "Move the camera along the path, or stop it.",
                    PATH,
                    _ -> player.toggle())
                .checked(player::isPlaying),
            WorkspaceAction.of(
                "Add Keyframe",
                "Keep the view at the playhead, in place of any keyframe there.",
                Needs.LAYER,
                _ -> addKeyframe()),
            WorkspaceAction.of(
                "Delete Keyframe",
                "Delete the keyframe that is nearest to the playhead.",
                KEYS,
                _ ->
                    change(
                        "Delete Keyframe",
                        path ->
                            path.without(
                                Collections.min(
                                    path.keys(),
                                    Comparator.comparingDouble(
                                        key -> Math.abs(key.seconds() - player.seconds())))))),
            WorkspaceAction.of(
                "Turntable",
                "Go once around the middle of the view.",
                Needs.LAYER,
                _ ->
                    start(
                        "Turntable",
                        _ ->
                            CameraPath.turntable(
                                player.keyframe(0).eye(1, 1), Viewer.viewport().orbit().up()))),
            WorkspaceAction.of(
                "From Cameras",
                "Go through the capture's cameras, in the order of their names.",
                Needs.that(workspace -> cameras().size() > 1, "First open a capture."),
                workspace ->
                    start(
                        "Path from Cameras",
                        _ ->
                            CameraPath.through(
                                cameras(), Framing.subject(workspace.scene().visible())))),
            WorkspaceAction.of(
                    "Loop",
                    "Go on from the last keyframe to the first.",
                    PATH,
                    _ -> change("Loop", path -> new CameraPath(path.keys(), !path.loops())))
                .checked(() -> workspace.scene().path().loops()),
            WorkspaceAction.of(
                "Length...", "Make the whole path faster or slower.", PATH, _ -> askLength()),
            WorkspaceAction.of(
                "Clear", "Delete the path.", KEYS, _ -> start("Clear Path", _ -> CameraPath.NONE)),
            WorkspaceAction.of(
                "Load...",
                "Read a path from a file.",
                Needs.LAYER,
                _ ->
                    FileDialogs.open("Load Path", "Load", JFileChooser.FILES_ONLY)
                        .ifPresent(
                            file ->
                                Quick.run(
                                    "Load Path",
                                    () -> PathFile.read(file),
                                    loaded -> start("Load Path", _ -> loaded)))),
            WorkspaceAction.of(
                "Save...",
                "Write the path to a file, for 'stipple film --path'.",
                KEYS,
                _ -> save()),
            Exports.filmAction())
        .forEach(action -> buttons.add(action.getToolbarPresenter()));
    add(buttons, BorderLayout.NORTH);
    add(track);
  }

  /** A path's length. */
  public record Length(
      @Setting(value = "How long the whole path takes.", min = 0.1, max = Film.LONGEST)
          double seconds) {}

  @Override
  protected void componentShowing() {
    Viewer.viewport().addOverlay(player);
  }

  @Override
  protected void componentHidden() {
    player.stop();
    Viewer.viewport().removeOverlay(player);
  }

  @Override
  protected void refresh() {
    track.show(workspace.scene().path(), player.seconds());
  }

  /** One at the end moves the playhead on, ready for the next. */
  private void addKeyframe() {
    double at = workspace.scene().path().keys().isEmpty() ? 0 : player.seconds();
    change("Add Keyframe", path -> path.with(player.keyframe(at)));
    player.mark(
        at >= workspace.scene().path().keys().getLast().seconds() ? at + CameraPath.GAP : at);
  }

  private void askLength() {
    Dialogs.ask(
            "Length",
            Widgets.label("The keyframes keep their places in it."),
            new Length(workspace.scene().path().seconds()))
        .ifPresent(length -> start("Path Length", path -> path.lasting(length.seconds)));
  }

  private void save() {
    PathFile path = PathFile.of(workspace.scene().path());
    FileDialogs.save("Save Path", "path", List.of("json"))
        .ifPresent(
            file ->
                Quick.run(
                    "Save Path",
                    () -> {
                      Json.write(path, file);
                      return file;
                    },
                    _ -> Messages.status("Saved the path to %s.", file)));
  }

  /** Those of the capture that is nearest to the user's attention. */
  private static List<Camera> cameras() {
    return Workspace.get()
        .groupsByFocus()
        .flatMap(
            group ->
                group
                    .first(CameraLayer.class)
                    .map(item -> Framing.cameras(List.of(new Placed(item, group.transform()))))
                    .stream())
        .findFirst()
        .orElse(List.of());
  }

  private void start(String name, UnaryOperator<CameraPath> change) {
    change(name, change);
    player.mark(0);
  }

  private void change(String name, UnaryOperator<CameraPath> change) {
    Quick.set(name, scene -> scene.withPath(change.apply(scene.path())));
    Viewer.viewport().repaint();
  }
}
