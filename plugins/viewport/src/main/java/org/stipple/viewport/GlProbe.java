package org.stipple.viewport;

import java.util.Map;
import java.util.Objects;
import org.stipple.scene.Probe;

/** Whether the viewport can draw here. */
public final class GlProbe implements Probe {
  @Override
  public String name() {
    return "opengl";
  }

  @Override
  public Result run() {
    try (Engine engine = new Engine()) {
      return new Result(
          true,
          engine.version() + " on " + engine.device(),
          Map.of("version", engine.version(), "renderer", engine.device()));
    } catch (RuntimeException | LinkageError e) {
      return new Result(false, Objects.requireNonNullElse(e.getMessage(), e.toString()), Map.of());
    }
  }
}
