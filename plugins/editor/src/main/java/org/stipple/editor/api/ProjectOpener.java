package org.stipple.editor.api;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Formats;
import org.stipple.formats.project.DamagedProject;
import org.stipple.formats.project.Project;
import org.stipple.formats.project.Unavailable;
import org.stipple.scene.Progress;
import org.stipple.scene.view.Framing;

/** Reads a project, and puts it in the document's place. */
public final class ProjectOpener {
  /** {@code damage} is empty if it is whole. */
  private record Read(Project project, Home home, String damage) {}

  private ProjectOpener() {}

  /** Drops the changes, after asking. */
  public static void revert() {
    Path file = Projects.get().home().orElseThrow().path();
    if (Messages.confirm(
        "Revert", "All changes since " + file + " was saved will be lost.", "Revert")) {
      read(
          file,
          read -> {
            show(read, read.home, true);
            Messages.status("Reverted to %s.", file);
          });
    }
  }

  static void open(Path file, Runnable then) {
    readAndSettle(
        file,
        read -> {
          show(read, read.home, true);
          RecentFiles.add(file);
          Messages.status("Opened %s.", Formats.nameOf(file));
          then.run();
        });
  }

  /** Opens a recovery file as unsaved changes to the project that it came from. */
  static void recover(Path file, @Nullable Home home, Runnable then) {
    readAndSettle(
        file,
        read -> {
          show(read, home, false);
          Messages.status("Recovered the unsaved work.");
          then.run();
        });
  }

  /** The question about unsaved work comes last, so that it covers all that was done meanwhile. */
  private static void readAndSettle(Path file, Consumer<Read> then) {
    read(file, read -> Projects.get().settle(() -> then.accept(read)));
  }

  private static void read(Path file, Consumer<Read> then) {
    Job.start(
        "Open",
        job -> read(file, job),
        read -> {
          if (read.damage.isEmpty()
              || Messages.confirm("Damaged Project", read.damage, "Open the Intact Layers")) {
            then.accept(read);
          }
        });
  }

  private static Read read(Path file, Progress progress) {
    Home home = Home.of(file);
    try {
      return new Read(framed(Project.read(file, progress)), home, "");
    } catch (DamagedProject damaged) {
      if (damaged.intact().scene().groups().isEmpty()) {
        throw damaged;
      }
      return new Read(framed(damaged.intact()), home, damaged.damage());
    }
  }

  private static Project framed(Project project) {
    return project.view() != null
        ? project
        : new Project(
            project.scene(), Framing.opening(project.scene().visible()), project.active());
  }

  /**
   * What is left of a damaged project has no name, so that saving cannot replace the file by
   * mistake.
   */
  private static void show(Read read, @Nullable Home home, boolean saved) {
    boolean whole = read.damage.isEmpty();
    Projects.get().become(read.project, whole ? home : null, saved && whole);
    Messages.warnings("Open", Unavailable.warnings(read.project.scene()));
  }
}
