package org.stipple.editor.film;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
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
import org.stipple.formats.Formats;
import org.stipple.formats.Note;
import org.stipple.formats.film.Film;
import org.stipple.formats.film.Stills;
import org.stipple.scene.Setting;
import org.stipple.scene.select.Eye;
import org.stipple.scene.view.CameraPath;
import org.stipple.scene.view.Setup;
import org.stipple.scene.view.Still;
import org.stipple.scene.view.StillRenderer;
import org.stipple.viewport.GlRenderer;
import org.stipple.viewport.Sketch;
import org.stipple.viewport.Viewport;

/** Exports what the viewport shows, as a still or a film. */
public final class Exports {
  private static Film film = Film.DEFAULT;

  /** What a still is like. */
  public record Picture(
      @Setting(value = "Pixels across.", min = 1, max = Still.LARGEST) int width,
      @Setting(
              value =
                  "Pixels down. In another shape than the viewport's, the shorter side shows as much.",
              min = 1,
              max = Still.LARGEST)
          int height,
      @Setting("Leave the background clear, and not black.") boolean transparent,
      @Setting("Also write each pixel's depth as floats, to a file whose name ends in -depth.tif.")
          boolean depth) {}

  private Exports() {}

  @ActionID(category = "File", id = "org.stipple.exportStill")
  @ActionRegistration(displayName = "Export Still", lazy = false)
  @ActionReferences({
    @ActionReference(path = "Menu/File", position = 92),
    @ActionReference(path = "Shortcuts", name = "DS-E")
  })
  public static Action exportStill() {
    return WorkspaceAction.of(
        "Export S&till...",
        "Write the view as a picture of any size, with no grid, cameras or selection.",
        Needs.SHOWN,
        _ -> still());
  }

  @ActionID(category = "File", id = "org.stipple.exportFilm")
  @ActionRegistration(displayName = "Export Film", lazy = false)
  @ActionReference(path = "Menu/File", position = 94)
  public static Action exportFilm() {
    return filmAction();
  }

  static WorkspaceAction filmAction() {
    return WorkspaceAction.of(
        "Export &Film...",
        "Write the camera path as an MP4, or as numbered PNGs.",
        Needs.SHOWN.and(
            Needs.that(
                workspace -> workspace.scene().path().keys().size() > 1,
                "First make a camera path, in Window, Timeline.")),
        Exports::film);
  }

  /** The settings that were last used. */
  static Film film() {
    return film;
  }

  private static void still() {
    Viewport viewport = Viewer.viewport();
    Dialogs.askAgain(
            "Export Still",
            Widgets.label(
                "The viewport is " + viewport.getWidth() + " by " + viewport.getHeight() + "."),
            Picture.class,
            new Picture(2 * viewport.getWidth(), 2 * viewport.getHeight(), false, false))
        .ifPresent(
            picture ->
                FileDialogs.save("Export Still", "still", List.of("png", "jpg"))
                    .ifPresent(file -> still(picture, file)));
  }

  private static void still(Picture picture, Path file) {
    Optional<Path> depth =
        Optional.of(file.resolveSibling(Formats.stem(Formats.nameOf(file)) + "-depth.tif"))
            .filter(_ -> picture.depth);
    if (depth.filter(Files::exists).isEmpty()
        || Messages.confirm("Export Still", depth.get() + " exists already.", "Replace")) {
      Eye eye = Viewer.viewport().orbit().eye(picture.width, picture.height);
      export(
          "Export Still",
          picture.width,
          picture.height,
          (studio, job) -> {
            List<Note> notes = Stills.write(studio, eye, file, picture.transparent, depth, job);
            return () -> {
              Messages.status("Exported a still to %s.", file);
              Messages.warnings("Export Still", notes);
            };
          });
    }
  }

  private static void film(Workspace workspace) {
    CameraPath path = workspace.scene().path();
    Dialogs.ask(
            "Export Film",
            Widgets.label("The path takes " + Sketch.number(path.seconds()) + " seconds."),
            film)
        .ifPresent(
            chosen -> {
              film = chosen;
              FileDialogs.save(
                      "Export Film: an .mp4, or a folder of PNGs",
                      chosen.transparent() ? "frames" : "film.mp4")
                  .ifPresent(
                      file ->
                          export(
                              "Export Film",
                              chosen.width(),
                              chosen.height(),
                              (studio, job) -> {
                                Film.Written written = chosen.write(studio, path, file, job);
                                return () -> {
                                  Messages.status(
                                      "Exported %,d frames to %s.",
                                      written.frames(), written.path());
                                  Messages.warnings("Export Film", written.notes());
                                };
                              }));
            });
  }

  /**
   * The work has a context of its own, so the viewport stays free. It returns what is then to be
   * said.
   */
  private static void export(
      String name, int width, int height, BiFunction<StillRenderer.Studio, Job, Runnable> work) {
    Viewport viewport = Viewer.viewport();
    Setup setup =
        viewport
            .setup(
                (double) Math.min(width, height)
                    / Math.max(1, Math.min(viewport.getWidth(), viewport.getHeight())))
            .clean();
    Job.start(
        name,
        job -> {
          try (StillRenderer.Studio studio = new GlRenderer().open(setup)) {
            return work.apply(studio, job);
          }
        },
        Runnable::run);
  }
}
