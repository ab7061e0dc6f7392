package org.stipple.viewport;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.Platform;
import org.stipple.scene.StippleException;

/**
 * An OpenGL 4.1 core context with no window, current on the thread that opened it. All that differs
 * between systems is behind this.
 */
interface GlContext extends AutoCloseable {
  /**
   * Of OpenGL 4, in the order in which they are asked for. Some drivers give no more than that, and
   * 4.3 has compute shaders.
   */
  List<Integer> MINOR_VERSIONS = List.of(3, 1);

  @Override
  void close();

  /** Tries each way that this system has, and says why each failed if none works. */
  static GlContext open() {
    List<Supplier<GlContext>> ways =
        switch (Platform.get()) {
          case MACOSX -> List.of(CglContext::new);
          case WINDOWS -> List.of(GlfwContext::new);
          default -> List.of(EglContext::new, GlfwContext::new);
        };
    List<String> reasons = new ArrayList<>();
    for (Supplier<GlContext> way : ways) {
      try {
        return withFunctions(way.get());
      } catch (RuntimeException | LinkageError e) {
        Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
        // From the second try on, the JVM wraps a failed class's message in its own words.
        reasons.add(
            Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .replaceAll("^Exception \\S+: | \\[in thread .*", ""));
      }
    }
    throw new StippleException(
        "OpenGL 4.1 is not available ("
            + String.join("; ", reasons)
            + "). Install a graphics driver"
            + (Platform.get() == Platform.LINUX
                ? ", or Mesa's libgl1, libegl1 and libgl1-mesa-dri."
                : "."));
  }

  /** OpenGL's own library may be missing even where a context can be had. */
  private static GlContext withFunctions(GlContext context) {
    try {
      GL.createCapabilities();
      return context;
    } catch (RuntimeException | LinkageError e) {
      context.close();
      throw e;
    }
  }
}
