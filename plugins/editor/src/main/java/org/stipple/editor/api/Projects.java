package org.stipple.editor.api;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.progress.ProgressHandle;
import org.stipple.formats.Formats;
import org.stipple.formats.project.Project;
import org.stipple.scene.Group;
import org.stipple.scene.Scene;
import org.stipple.scene.view.Orbit;

/**
 * Which project the document is, whether it has changed since, and saving it. For the Swing thread.
 */
public final class Projects {
  private static final Projects INSTANCE = new Projects();
  private static final int UNITS = 1000;

  private final Workspace workspace = Workspace.get();
  private @Nullable Home home;

  /** The scene that nothing is lost by dropping, if there is one. */
  private @Nullable Scene safe = Scene.EMPTY;

  /** The document at the last save. The file may have a job's work besides. */
  private @Nullable Scene asked;

  private int saving;

  /** Goes up whenever the document becomes another project. */
  private int era;

  private Projects() {}

  public static Projects get() {
    return INSTANCE;
  }

  public Optional<Home> home() {
    return Optional.ofNullable(home);
  }

  /** Whether there is work that is in no file. */
  public boolean isChanged() {
    return !workspace.scene().equals(safe) || workspace.job().filter(Job::isOffering).isPresent();
  }

  /** The project's name, with a star while it has changes. */
  public String title() {
    return home == null && !isChanged() ? "" : name() + (isChanged() ? "*" : "");
  }

  /** Starts an empty project. */
  public void begin() {
    settle(() -> become(Project.of(Scene.EMPTY), null, true));
  }

  /**
   * Saves in the background, and then goes on, unless it fails, is cancelled or has something to
   * say.
   */
  public void save(Runnable then) {
    Home known = home;
    if (known == null) {
      saveAs(then);
    } else if (saving > 0) {
      afterSaves(() -> save(then));
    } else if (!known.hasChanged()) {
      write(known.path(), then);
    } else {
      Messages.choose(
              "Save",
              known.file() + " has been changed by something else since it was opened.",
              "Save As...",
              "Overwrite")
          .ifPresent(
              answer -> {
                if (answer.equals("Overwrite")) {
                  write(known.path(), then);
                } else {
                  saveAs(then);
                }
              });
    }
  }

  public void saveAs(Runnable then) {
    String stem =
        home != null
            ? name()
            : workspace.scene().groups().stream().findFirst().map(Group::name).orElse("project");
    FileDialogs.saveAs("Save As", Formats.stem(stem), Project.EXTENSION)
        .ifPresent(file -> write(file, then));
  }

  /** Goes on once nothing would be lost by dropping the document, or the user lets it go. */
  public void settle(Runnable then) {
    if (saving > 0) {
      afterSaves(() -> settle(then));
    } else if (!isChanged()) {
      then.run();
    } else {
      Messages.choose(
              "Unsaved Changes",
              "The project " + name() + " has changes that are not saved.",
              "Save",
              "Discard")
          .ifPresent(
              answer -> {
                if (answer.equals("Discard")) {
                  then.run();
                } else {
                  // Edits made while it was being saved are asked about again. Training is kept as
                  // far as it had got.
                  save(
                      () -> {
                        if (workspace.scene().equals(asked) || workspace.scene().equals(safe)) {
                          then.run();
                        } else {
                          settle(then);
                        }
                      });
                }
              });
    }
  }

  /** Whether it holds only files as they were opened. */
  boolean isPristine() {
    return home == null && !isChanged();
  }

  void markPristine() {
    safe = workspace.scene();
    workspace.changed();
  }

  /** Makes the document a project, with no history. */
  void become(Project project, @Nullable Home from, boolean saved) {
    era++;
    Messages.status("");
    Bar.closeAny();
    home = from;
    safe = saved ? project.scene() : null;
    asked = null;
    workspace.reset(
        project.scene(),
        project
            .scene()
            .items()
            .skip(Math.max(0, project.active()))
            .limit(project.active() < 0 ? 0 : 1)
            .toList());
    Viewer.viewport().setOrbit(Objects.requireNonNullElse(project.view(), Orbit.START));
    Viewer.viewport().requestFocusInWindow();
  }

  private String name() {
    return home == null ? "Untitled" : Formats.nameOf(home.path());
  }

  private static void afterSaves(Runnable then) {
    var _ = Snapshot.WRITER.post(() -> SwingUtilities.invokeLater(then));
  }

  private void write(Path file, Runnable then) {
    Snapshot snapshot = new Snapshot();
    int began = era;
    saving++;
    Messages.status("Saving %s.", file);
    var _ =
        Snapshot.WRITER.post(
            () -> {
              try (ProgressHandle handle = ProgressHandle.createHandle("Save")) {
                handle.start(UNITS);
                Runnable last =
                    Job.attempt(
                        "Save",
                        () ->
                            Map.entry(
                                snapshot.write(
                                    file, (_, share) -> handle.progress((int) (UNITS * share))),
                                Home.of(file)),
                        written -> {
                          if (era == began) {
                            home = written.getValue();
                            safe = written.getKey().scene();
                            asked = snapshot.scene;
                            Recovery.saved(snapshot.scene);
                          }
                          RecentFiles.add(file);
                          Messages.status("Saved %s.", file);
                          Messages.warnings("Save", written.getKey().notes());
                          workspace.changed();
                          if (written.getKey().notes().isEmpty()) {
                            then.run();
                          }
                        });
                SwingUtilities.invokeLater(
                    () -> {
                      saving--;
                      last.run();
                    });
              }
            });
  }
}
