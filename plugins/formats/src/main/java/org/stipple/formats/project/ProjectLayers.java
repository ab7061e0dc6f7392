package org.stipple.formats.project;

import java.nio.file.Path;
import org.stipple.formats.Imported;
import org.stipple.formats.LayerReader;
import org.stipple.scene.Progress;
import org.stipple.scene.Scene;

/** Lets a project be an input like any other. */
public final class ProjectLayers implements LayerReader {
  @Override
  public String description() {
    return "its own projects";
  }

  @Override
  public Match match(Path source, String head) {
    return Project.is(source) ? Match.SPECIFIC : Match.NONE;
  }

  @Override
  public Imported read(Path source, Progress progress) {
    Scene scene = Project.read(source, progress).scene();
    return new Imported(scene, Unavailable.warnings(scene));
  }
}
