package org.stipple.gs.commands;

import java.util.Map;
import org.stipple.gs.reconstruct.Installation;
import org.stipple.gs.reconstruct.Tool;
import org.stipple.gs.reconstruct.Toolbox;
import org.stipple.scene.Probe;
import org.stipple.scene.StippleException;

/** Whether a reconstruction tool is installed. A network's own packages are not checked. */
public abstract class ToolProbe implements Probe {
  /** For InstantSplat's MASt3R step. */
  public static final class Mast3r extends ToolProbe {
    public Mast3r() {
      super(Tool.MAST3R);
    }
  }

  /** For VGGT. */
  public static final class Vggt extends ToolProbe {
    public Vggt() {
      super(Tool.VGGT);
    }
  }

  /** For COLMAP. */
  public static final class Colmap extends ToolProbe {
    public Colmap() {
      super(Tool.COLMAP);
    }
  }

  private final Tool tool;

  private ToolProbe(Tool tool) {
    this.tool = tool;
  }

  @Override
  public String name() {
    return tool.key();
  }

  @Override
  public Result run() {
    try {
      Installation found = Toolbox.current().find(tool);
      String version = found.version();
      return new Result(
          true,
          (tool.isNetwork() ? tool.title() + ", on " : "")
              + version
              + ": "
              + String.join(" ", found.command()),
          Map.of("command", found.command(), "version", version));
    } catch (StippleException e) {
      return new Result(false, String.valueOf(e.getMessage()), Map.of());
    }
  }
}
