package org.stipple.gs.capture;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.stipple.formats.Note;
import org.stipple.formats.project.PartFormat;
import org.stipple.formats.project.Project;
import org.stipple.scene.Group;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;
import org.stipple.scene.StippleException;

/** How projects hold cameras with their photos, and how a project stands in for a capture. */
public final class CaptureParts implements PartFormat.Source {
  @Override
  public List<PartFormat<?, ?>> formats() {
    List<PartFormat<?, ?>> formats =
        new ArrayList<>(
            PartFormat.plain("cameras", 1, Views.class).andNext(views -> !views.arePlain()));
    formats.add(PartFormat.plain("photos left out", 1, LeftOut.class));
    return formats;
  }

  /** Without the photos that are switched off. */
  static Capture capture(Path project, List<Note> notes, Progress progress) {
    Group group = read(project, true, progress);
    Set<String> off = LeftOut.in(group);
    if (!off.isEmpty()) {
      notes.add(
          Note.info(
              project + ": left out the photos that are switched off, " + String.join(", ", off)));
    }
    return Capture.in(group)
        .orElseThrow(() -> new StippleException(project, "the project's cameras have no points"))
        .without(off);
  }

  /**
   * A project's first cameras, and the cloud of their group if that is wanted, as the world has
   * them.
   */
  private static Group read(Path project, boolean withPoints, Progress progress) {
    return Project.read(
            project,
            kind -> kind == Views.class || (withPoints && kind == PointCloud.class),
            progress)
        .scene()
        .groups()
        .stream()
        .filter(group -> group.first(Views.class).isPresent())
        .findFirst()
        .orElseThrow(() -> new StippleException(project, "the project has no cameras"))
        .baked();
  }

  static Views views(Path project) {
    return (Views) read(project, false, Progress.NONE).first(Views.class).orElseThrow().layer();
  }
}
