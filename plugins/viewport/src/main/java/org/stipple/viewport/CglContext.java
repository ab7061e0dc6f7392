package org.stipple.viewport;

import org.lwjgl.PointerBuffer;
import org.lwjgl.opengl.CGL;
import org.lwjgl.system.MemoryStack;

/**
 * A context through macOS's CGL, which unlike GLFW does not compete with Swing for the main thread.
 */
final class CglContext implements GlContext {
  private static final int PROFILE_4_1_CORE = 0x4100;

  private final long context;

  CglContext() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer format = stack.callocPointer(1);
      PointerBuffer created = stack.callocPointer(1);
      check(
          CGL.CGLChoosePixelFormat(
              stack.ints(CGL.kCGLPFAOpenGLProfile, PROFILE_4_1_CORE, 0),
              format,
              stack.callocInt(1)));
      // Finding no format is not an error to CGL.
      if (format.get(0) == 0) {
        throw new IllegalStateException("CGL has no renderer with it");
      }
      int made = CGL.CGLCreateContext(format.get(0), 0, created);
      CGL.CGLDestroyPixelFormat(format.get(0));
      check(made);
      context = created.get(0);
      check(CGL.CGLSetCurrentContext(context));
    }
  }

  @Override
  public void close() {
    CGL.CGLSetCurrentContext(0);
    CGL.CGLDestroyContext(context);
  }

  private static void check(int error) {
    if (error != CGL.kCGLNoError) {
      throw new IllegalStateException("CGL: " + CGL.CGLErrorString(error));
    }
  }
}
