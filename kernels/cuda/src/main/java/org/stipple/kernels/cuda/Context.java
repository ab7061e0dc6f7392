package org.stipple.kernels.cuda;

import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuMemGetInfo;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;

/** A GPU's primary context, with the kernels loaded. */
final class Context {
  /** The share of the memory that is left to the desktop and the viewport. */
  private static final double LEFT_FREE = 0.1;

  private final CUcontext handle = new CUcontext();
  private final Map<Kernel, CUfunction> functions = new EnumMap<>(Kernel.class);

  Context(CUdevice device, Fatbin fatbin) {
    Driver.check(cuDevicePrimaryCtxRetain(handle, device));
    enter();
    CUmodule module = new CUmodule();
    Driver.check(cuModuleLoadData(module, fatbin.image()));
    for (Kernel kernel : Kernel.values()) {
      CUfunction function = new CUfunction();
      Driver.check(cuModuleGetFunction(function, module, kernel.symbol));
      functions.put(kernel, function);
    }
  }

  /** Makes it the calling thread's. */
  void enter() {
    Driver.check(cuCtxSetCurrent(handle));
  }

  CUfunction function(Kernel kernel) {
    return Objects.requireNonNull(functions.get(kernel));
  }

  /** How much more memory may be taken; negative when too little is free already. */
  long spareBytes() {
    long[] free = new long[1];
    long[] total = new long[1];
    enter();
    Driver.check(cuMemGetInfo(free, total));
    return free[0] - (long) (LEFT_FREE * total[0]);
  }
}
