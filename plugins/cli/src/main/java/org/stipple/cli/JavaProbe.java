package org.stipple.cli;

import java.util.Locale;
import java.util.Map;
import org.stipple.scene.Probe;

/** The JDK and its heap. */
public final class JavaProbe implements Probe {
  @Override
  public String name() {
    return "jdk";
  }

  @Override
  public Result run() {
    String version = Runtime.version().toString();
    String home = System.getProperty("java.home");
    long heap = Runtime.getRuntime().maxMemory();
    return new Result(
        true,
        String.format(
            Locale.ROOT, "%s at %s, with a heap of up to %.1f GB", version, home, heap / 1e9),
        Map.of("version", version, "home", home, "maxHeapBytes", heap));
  }
}
