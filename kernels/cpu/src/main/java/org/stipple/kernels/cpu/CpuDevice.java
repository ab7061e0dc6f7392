package org.stipple.kernels.cpu;

import static org.stipple.kernels.cpu.Lanes.FLOATS;

import java.util.List;
import java.util.Map;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Target;

/** Trains and renders on every core, or on as many as the property {@code stipple.threads} says. */
public final class CpuDevice implements Device {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  static {
    // A JVM started with --add-modules prints a warning about incubation on every run, so the
    // command line leaves that out, and opens the JDK's own module loader to us instead.
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
      try {
        Class.forName("jdk.internal.module.Modules")
            .getMethod("loadModule", String.class)
            .invoke(null, VECTOR_MODULE);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Start Java with --add-modules=" + VECTOR_MODULE, e);
      }
    }
  }

  private final int threads;

  public CpuDevice() {
    this(Integer.getInteger("stipple.threads", Runtime.getRuntime().availableProcessors()));
  }

  CpuDevice(int threads) {
    this.threads = Math.max(1, threads);
  }

  @Override
  public String backend() {
    return CpuBackend.NAME;
  }

  @Override
  public String description() {
    return threads
        + (threads == 1 ? " thread, " : " threads, ")
        + FLOATS.vectorBitSize()
        + "-bit vectors";
  }

  Map<String, Object> facts() {
    return Map.of("threads", threads, "vectorBits", FLOATS.vectorBitSize());
  }

  @Override
  public Session open(Layout layout, int count, List<Target> targets) {
    return new CpuSession(layout, count, targets, threads);
  }
}
