package org.stipple.application;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What the editor in this JVM holds, after a full collection.
 *
 * @param residentMb 0 where the system does not say
 */
record Footprint(int glObjects, int threads, long heapMb, long directMb, long residentMb) {
  private static final Pattern BULK =
      Pattern.compile(
          "(\\d+) +\\d+ +org\\.stipple\\.\\S*\\.(Column|Photo|Picture|Pack|CpuSession)(?=\\s)");
  private static final List<String> GL_KINDS =
      List.of(
          "Texture", "Buffer", "Framebuffer", "Renderbuffer", "VertexArray", "Program", "Shader");

  /** More names than any test makes OpenGL give out. */
  private static final int GL_NAMES = 20_000;

  /** How many objects there are of the classes that hold a document's data. */
  static int bulk() {
    try {
      Object histogram =
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "gcClassHistogram",
                  new Object[] {new String[0]},
                  new String[] {String[].class.getName()});
      return BULK.matcher(histogram.toString())
          .results()
          .mapToInt(row -> Integer.parseInt(row.group(1)))
          .sum();
    } catch (JMException e) {
      throw new AssertionError(e);
    }
  }

  static Footprint of(Editor editor) throws Exception {
    System.gc();
    long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    long direct =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
    Path status = Path.of("/proc/self/status");
    long resident =
        Files.exists(status)
            ? Long.parseLong(
                Files.readString(status).replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"))
            : 0;
    return new Footprint(
        glObjects(editor.viewport.getSource()),
        ManagementFactory.getThreadMXBean().getThreadCount(),
        heap >> 20,
        direct >> 20,
        resident >> 10);
  }

  /** Asks the driver, on the thread that has the viewport's context. */
  private static int glObjects(Object viewport) throws Exception {
    Class<?> gl = viewport.getClass().getClassLoader().loadClass("org.lwjgl.opengl.GL41");
    return ((ExecutorService) field(field(viewport, "renderer"), "thread"))
        .submit(
            () -> {
              int live = 0;
              for (String kind : GL_KINDS) {
                Method is = gl.getMethod("glIs" + kind, int.class);
                for (int name = 1; name < GL_NAMES; name++) {
                  live += (boolean) is.invoke(null, name) ? 1 : 0;
                }
              }
              return live;
            })
        .get();
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
