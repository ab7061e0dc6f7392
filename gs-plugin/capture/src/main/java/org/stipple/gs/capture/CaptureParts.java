package org.stipple.gs.capture;

import java.nio.file.Path;
import java.util.List;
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
    return List.of(
        PartFormat.plain("cameras", 1, Views.class),
        PartFormat.plain("photos left out", 1, LeftOut.class));
  }

  /**
   * A project's first cameras, and the cloud of their group if that is wanted, as the world has
   * them.
   */
  static Group read(Path project, boolean withPoints, Progress progress) {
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
