package org.stipple.kernels.contract;

import java.util.ServiceLoader;
import org.junit.jupiter.api.Assumptions;
import org.stipple.kernels.api.Backend;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;

/**
 * The device that the contract suite runs on: the first of the back end that {@code
 * stipple.backend} names.
 */
public final class Tested {
  private Tested() {}

  /** Without one the test is skipped. In CI it fails instead, if it was meant for the stand-in. */
  public static Device device() {
    try {
      Device device = backend(System.getProperty("stipple.backend")).devices().getFirst();
      device.check();
      return device;
    } catch (DeviceException e) {
      boolean meant = System.getenv().getOrDefault("LD_LIBRARY_PATH", "").contains("standin");
      if (Boolean.getBoolean("stipple.required")
          || (meant && Boolean.parseBoolean(System.getenv("CI")))) {
        throw e;
      }
      return Assumptions.abort(e.getMessage());
    }
  }

  public static Device cpu() {
    return backend("cpu").devices().getFirst();
  }

  private static Backend backend(String name) {
    return ServiceLoader.load(Backend.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(backend -> backend.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
