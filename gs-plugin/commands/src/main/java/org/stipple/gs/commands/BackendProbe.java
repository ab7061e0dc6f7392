package org.stipple.gs.commands;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stipple.gs.training.Backends;
import org.stipple.kernels.api.Backend;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;
import org.stipple.kernels.api.Layout;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Poses;
import org.stipple.kernels.api.Session;
import org.stipple.scene.Probe;

/** Tries each of a back end's devices, by drawing a picture on it. */
abstract class BackendProbe implements Probe {
  private static final Lens LENS = new Lens(1, 1, 1, 1, 0, 0, 0);

  private final String name;

  BackendProbe(String name) {
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Result run() {
    Backend backend = Backends.installed(name).orElse(null);
    if (backend == null) {
      return new Result(
          false, Backends.survey(name).reasons().getFirst(), Map.of("kernels", false));
    }
    try {
      List<Device> devices = backend.devices();
      List<Result> results = devices.stream().map(BackendProbe::attempt).toList();
      return new Result(
          results.stream().anyMatch(Result::works),
          IntStream.range(0, devices.size())
              .mapToObj(
                  i -> (devices.size() > 1 ? "device " + i + ": " : "") + results.get(i).summary())
              .collect(Collectors.joining("; ")),
          backend.facts());
    } catch (DeviceException e) {
      return new Result(false, String.valueOf(e.getMessage()), backend.facts());
    }
  }

  private static Result attempt(Device device) {
    try (Session session = device.open(new Layout(0, false), 1, List.of())) {
      var _ = session.render(LENS, Arrays.copyOf(new float[] {1}, Poses.FLOATS), false);
      return new Result(true, device.description(), Map.of());
    } catch (DeviceException e) {
      return new Result(false, String.valueOf(e.getMessage()), Map.of());
    }
  }
}
