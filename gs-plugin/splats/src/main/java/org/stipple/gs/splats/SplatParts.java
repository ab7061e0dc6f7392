package org.stipple.gs.splats;

import java.util.List;
import org.stipple.formats.project.PartFormat;
import org.stipple.scene.view.Upright;

/** How projects hold splats. */
public final class SplatParts implements PartFormat.Source {
  @Override
  public List<PartFormat<?, ?>> formats() {
    return List.of(
        PartFormat.plain("splats", 1, SplatLayer.class),
        PartFormat.plain("way up", 1, Upright.class));
  }
}
