package org.stipple.viewport;

import org.lwjgl.glfw.GLFW;

/** The context of a hidden GLFW window. */
final class GlfwContext implements GlContext {
  private final long window;

  GlfwContext() {
    if (!GLFW.glfwInit()) {
      throw new IllegalStateException("GLFW finds no display");
    }
    GLFW.glfwWindowHint(GLFW.GLFW_VISIBLE, GLFW.GLFW_FALSE);
    GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MAJOR, 4);

    GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_PROFILE, GLFW.GLFW_OPENGL_CORE_PROFILE);
    window =
        MINOR_VERSIONS.stream()
            .mapToLong(
                minor -> {
                  GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MINOR, minor);
                  return GLFW.glfwCreateWindow(1, 1, "Stipple", 0, 0);
                })
            .filter(made -> made != 0)
            .findFirst()
            .orElse(0);
    if (window == 0) {
      throw new IllegalStateException("the display's driver lacks it");
    }
    GLFW.glfwMakeContextCurrent(window);
  }

  @Override
  public void close() {
    GLFW.glfwMakeContextCurrent(0);
    GLFW.glfwDestroyWindow(window);
  }
}
