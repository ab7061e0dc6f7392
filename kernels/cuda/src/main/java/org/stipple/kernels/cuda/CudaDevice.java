package org.stipple.kernels.cuda;

import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDeviceGetAttribute;
import static jcuda.driver.JCudaDriver.cuDeviceGetName;
import static jcuda.driver.JCudaDriver.cuDeviceTotalMem;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import org.jspecify.annotations.Nullable;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Session;
import org.stipple.kernels.api.Target;

/** One GPU. */
final class CudaDevice implements Device {
  /** Turing's. */
  private static final int LEAST_CAPABILITY = 75;

  private final CUdevice handle = new CUdevice();
  private final Fatbin fatbin;
  private final String description;
  private @Nullable Context context;

  CudaDevice(int index, Fatbin fatbin) {
    this.fatbin = fatbin;
    byte[] name = new byte[256];
    long[] bytes = new long[1];
    Driver.check(cuDeviceGet(handle, index));
    Driver.check(cuDeviceGetName(name, name.length, handle));
    Driver.check(cuDeviceTotalMem(bytes, handle));
    description =
        String.format(
            Locale.ROOT,
            "%s, %.1f GiB",
            new String(name, StandardCharsets.UTF_8).split("\0", 2)[0],
            bytes[0] / (double) (1 << 30));
  }

  @Override
  public String backend() {
    return CudaBackend.NAME;
  }

  @Override
  public String description() {
    return description;
  }

  /**
   * A context that has failed answers no call, so this also notices a GPU that was lost earlier.
   */
  @Override
  public synchronized void check() {
    int major = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    int minor = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    if (10 * major + minor < LEAST_CAPABILITY) {
      throw new DeviceException(
          "The GPU ("
              + description
              + ") is too old: it has compute capability "
              + major
              + "."
              + minor
              + ", and 7.5 is needed.");
    }
    if (context != null) {
      var _ = context.spareBytes();
    }
  }

  @Override
  public boolean canFail() {
    return true;
  }

  @Override
  public Session open(Layout layout, int count, List<Target> targets) {
    return new CudaSession(new Queue(context()), layout, count, targets);
  }

  synchronized Context context() {
    if (context == null) {
      check();
      context = new Context(handle, fatbin);
    }
    return context;
  }

  private int attribute(int which) {
    int[] value = new int[1];
    Driver.check(cuDeviceGetAttribute(value, which, handle));
    return value[0];
  }
}
