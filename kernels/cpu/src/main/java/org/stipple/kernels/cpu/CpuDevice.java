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
