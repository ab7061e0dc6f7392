package org.stipple.gs.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stipple.kernels.api.Backend;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;
import org.stipple.scene.Services;
import org.stipple.scene.StippleException;
import org.stipple.scene.VectorApi;

/** Chooses among the installed back ends and their devices. */
public final class Backends {
  public static final String AUTO = "auto";
  public static final String CUDA = "cuda";
  public static final String CPU = "cpu";

  /** From fastest to slowest. */
  public static final List<String> NAMES = List.of(CUDA, CPU);

  /** The devices that work, fastest first, and a sentence for each reason why others do not. */
  public record Survey(List<Device> devices, List<String> reasons) {
    /** The fastest. If there is none, the failure gives the reasons. */
    public Device best() {
      if (devices.isEmpty()) {
        throw new StippleException(String.join(" ", reasons));
      }
      return devices.getFirst();
    }

    /** Why the fastest is only the CPU, if it is. */
    public Optional<String> whyNoGpu() {
      return reasons.isEmpty() || !best().backend().equals(CPU)
          ? Optional.empty()
          : Optional.of("CUDA is not used. " + String.join(" ", reasons));
    }
  }

  private Backends() {}

  public static Device cpu() {
    return survey(CPU).best();
  }

  /** Surveys the back end of that name, or for {@link #AUTO} all of them. */
  public static Survey survey(String name) {
    List<Device> devices = new ArrayList<>();
    List<String> reasons = new ArrayList<>();
    for (String each : name.equals(AUTO) ? NAMES : List.of(name)) {
      try {
        for (Device device : devices(each)) {
          try {
            device.check();
            devices.add(device);
          } catch (DeviceException e) {
            reasons.add(String.valueOf(e.getMessage()));
          }
        }
      } catch (DeviceException e) {
        reasons.add(String.valueOf(e.getMessage()));
      }
    }
    return new Survey(List.copyOf(devices), List.copyOf(reasons));
  }

  /** A back end's device by its number, from 0. */
  public static Device numbered(String name, int number) {
    try {
      List<Device> devices = devices(name);
      if (number < 0 || number >= devices.size()) {
        throw new StippleException(
            "There is no "
                + name
                + " device "
                + number
                + ". There are: "
                + IntStream.range(0, devices.size())
                    .mapToObj(i -> i + " (" + devices.get(i).description() + ")")
                    .collect(Collectors.joining(", "))
                + ".");
      }
      devices.get(number).check();
      return devices.get(number);
    } catch (DeviceException e) {
      throw new StippleException(String.valueOf(e.getMessage()), e);
    }
  }

  public static Optional<Backend> installed(String name) {
    VectorApi.load();
    return Services.all(Backend.class).stream()
        .filter(backend -> backend.name().equals(name))
        .findFirst();
  }

  /** The back end and the hardware, as users are told them. */
  public static String label(Device device) {
    return device.backend() + " (" + device.description() + ")";
  }

  private static List<Device> devices(String name) {
    return installed(name)
        .orElseThrow(() -> new DeviceException("This build has no " + name + " back end."))
        .devices();
  }
}
