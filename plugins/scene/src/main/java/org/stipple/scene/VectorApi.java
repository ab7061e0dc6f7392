package org.stipple.scene;

/**
 * A JVM started with --add-modules prints a warning about incubation on every run, so the command
 * line leaves that out, and opens the JDK's own module loader to us instead.
 */
public final class VectorApi {
  private static final String MODULE = "jdk.incubator.vector";
  private static boolean loaded = ModuleLayer.boot().findModule(MODULE).isPresent();

  private VectorApi() {}

  /** It must come before any class that names a vector is first used. */
  public static synchronized void load() {
    if (!loaded) {
      try {
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, MODULE);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Start Java with --add-modules=" + MODULE, e);
      }
      loaded = true;
    }
  }
}
