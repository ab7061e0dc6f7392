package org.stipple.kernels.cuda;

import static jcuda.driver.JCudaDriver.cuDeviceGetCount;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jcuda.driver.CUresult;
import org.stipple.kernels.api.Backend;
import org.stipple.kernels.api.Device;
import org.stipple.kernels.api.DeviceException;

/** Trains on NVIDIA's GPUs. It needs only their driver. */
public final class CudaBackend implements Backend {
  static final String NAME = "cuda";

  /** A context takes a good part of a second to make, so each lasts as long as the process. */
  private static List<Device> found = List.of();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Device> devices() {
    return find();
  }

  @Override
  public Map<String, Object> facts() {
    try {
      var _ = Fatbin.built();
      return Map.of("kernels", true);
    } catch (DeviceException e) {
      return Map.of("kernels", false);
    }
  }

  private static synchronized List<Device> find() {
    if (found.isEmpty()) {
      Fatbin fatbin = Fatbin.built();
      Driver.start(fatbin.toolkit());
      int[] count = new int[1];
      Driver.check(cuDeviceGetCount(count));
      Driver.check(count[0] == 0 ? CUresult.CUDA_ERROR_NO_DEVICE : CUresult.CUDA_SUCCESS);
      found =
          IntStream.range(0, count[0])
              .<Device>mapToObj(index -> new CudaDevice(index, fatbin))
              .toList();
    }
    return found;
  }
}
