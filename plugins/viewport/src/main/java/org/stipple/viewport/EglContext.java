package org.stipple.viewport;

import java.nio.IntBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGL14;
import org.lwjgl.egl.EGL15;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/**
 * A context through EGL, which needs no display: on the first device that works, or else on Mesa's
 * surfaceless platform.
 */
final class EglContext implements GlContext {
  private static final int PLATFORM_DEVICE = 0x313F;
  private static final int PLATFORM_SURFACELESS = 0x31DD;

  private long display;
  private long context;

  EglContext() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer devices = stack.callocPointer(16);
      IntBuffer count = stack.callocInt(1);
      long query = EGL.getFunctionProvider().getFunctionAddress("eglQueryDevicesEXT");
      if (query != 0) {
        JNI.callPPI(devices.capacity(), devices.address(), MemoryUtil.memAddress(count), query);
      }
      for (int device = 0; device < count.get(0); device++) {
        if (tryOn(PLATFORM_DEVICE, devices.get(device), stack)) {
          return;
        }
      }
      if (!tryOn(PLATFORM_SURFACELESS, 0, stack)) {
        throw new IllegalStateException("EGL has no device with it");
      }
    }
  }

  /** The display stays initialised, because other contexts in this process share it. */
  @Override
  public void close() {
    EGL14.eglMakeCurrent(display, EGL14.EGL_NO_SURFACE, EGL14.EGL_NO_SURFACE, EGL14.EGL_NO_CONTEXT);
    EGL14.eglDestroyContext(display, context);
    EGL14.eglReleaseThread();
  }

  private boolean tryOn(int platform, long device, MemoryStack stack) {
    // A raw call, since LWJGL's wrapper refuses the 0 that the surfaceless platform needs.
    long getDisplay = EGL.getFunctionProvider().getFunctionAddress("eglGetPlatformDisplayEXT");
    display = getDisplay == 0 ? 0 : JNI.callPPP(platform, device, 0L, getDisplay);
    PointerBuffer config = stack.callocPointer(1);
    int[] found = new int[1];
    context = 0;
    int[] wanted = {
      EGL14.EGL_SURFACE_TYPE,
      EGL14.EGL_PBUFFER_BIT,
      EGL14.EGL_RENDERABLE_TYPE,
      EGL14.EGL_OPENGL_BIT,
      EGL14.EGL_NONE
    };
    if (display == 0
        || !EGL14.eglInitialize(display, new int[1], new int[1])
        || !EGL14.eglBindAPI(EGL14.EGL_OPENGL_API)
        || !EGL14.eglChooseConfig(display, wanted, config, found)
        || found[0] == 0) {
      return false;
    }
    for (int minor : MINOR_VERSIONS) {
      int[] version = {
        EGL15.EGL_CONTEXT_MAJOR_VERSION,
        4,
        EGL15.EGL_CONTEXT_MINOR_VERSION,
        minor,
        EGL15.EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL15.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL14.EGL_NONE
      };
      context =
          context != 0
              ? context
              : EGL14.eglCreateContext(display, config.get(0), EGL14.EGL_NO_CONTEXT, version);
    }
    return context != 0
        && EGL14.eglMakeCurrent(display, EGL14.EGL_NO_SURFACE, EGL14.EGL_NO_SURFACE, context);
  }
}
