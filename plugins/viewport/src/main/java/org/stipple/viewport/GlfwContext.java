package org.stipple.viewport;

import org.lwjgl.glfw.GLFW;

/**
 * The context of a hidden GLFW window. GLFW's hints and its list of windows are global, and the
 * viewport and an export each open a context on their own thread, so those parts take a lock.
 */
final class GlfwContext implements GlContext {
  private final long window = create();

  GlfwContext() {
    GLFW.glfwMakeContextCurrent(window);
  }

  @Override
  public void close() {
    GLFW.glfwMakeContextCurrent(0);
    destroy(window);
  }

  private static synchronized long create() {
    if (!GLFW.glfwInit()) {
      throw new IllegalStateException("GLFW finds no display");
    }
    GLFW.glfwWindowHint(GLFW.GLFW_VISIBLE, GLFW.GLFW_FALSE);
    GLFW.glfwWindowHint(GLFW.GLFW_OPENGL_PROFILE, GLFW.GLFW_OPENGL_CORE_PROFILE);
    GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MAJOR, 4);
    for (int minor : MINOR_VERSIONS) {
      GLFW.glfwWindowHint(GLFW.GLFW_CONTEXT_VERSION_MINOR, minor);
      long window = GLFW.glfwCreateWindow(1, 1, "Stipple", 0, 0);
      if (window != 0) {
        return window;
      }
    }
    throw new IllegalStateException("the display's driver lacks it");
  }

  private static synchronized void destroy(long window) {
    GLFW.glfwDestroyWindow(window);
  }
}
