package org.stipple.kernels.cuda;

import static jcuda.driver.JCudaDriver.cuDriverGetVersion;
import static jcuda.driver.JCudaDriver.cuInit;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.stipple.kernels.api.DeviceException;

/** Loads NVIDIA's driver, and puts its errors into words. */
final class Driver {
  private static final String TEMPORARY = "java.io.tmpdir";
  private static final String SYSTEM = System.getProperty("os.name", "");
  private static boolean bound;

  private Driver() {}

  /** Starts the driver, which must support a major version of CUDA. */
  static synchronized void start(int toolkit) {
    if (!bound) {
      find();
      bind();
      bound = true;
    }
    int[] version = new int[1];
    check(cuDriverGetVersion(version));
    if (version[0] / 1000 < toolkit) {
      throw new DeviceException(
          "The NVIDIA driver is too old: it supports CUDA "
              + version[0] / 1000
              + "."
              + version[0] % 1000 / 10
              + ", and these kernels need "
              + toolkit
              + ". Update the driver.");
    }
    check(cuInit(0));
  }

  static void check(int result) {
    if (result != CUresult.CUDA_SUCCESS) {
      throw new DeviceException(explain(result));
    }
  }

  static String explain(int result) {
    return switch (result) {
      case CUresult.CUDA_ERROR_NO_DEVICE -> "The NVIDIA driver finds no GPU.";
      case CUresult.CUDA_ERROR_STUB_LIBRARY ->
          "There is no NVIDIA driver, only the toolkit's stub of one.";
      case CUresult.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ->
          "The NVIDIA driver's library and its kernel module differ in version. Restart the machine.";
      case CUresult.CUDA_ERROR_UNSUPPORTED_PTX_VERSION ->
          "The NVIDIA driver is too old for these kernels. Update the driver.";
      case CUresult.CUDA_ERROR_OUT_OF_MEMORY -> "The GPU ran out of memory.";
      default -> "The GPU failed (" + CUresult.stringFor(result) + ").";
    };
  }

  @SuppressWarnings("restricted")
  private static void find() {
    String processor = System.getProperty("os.arch");
    if (!"amd64".equals(processor) || !(SYSTEM.equals("Linux") || SYSTEM.startsWith("Windows"))) {
      throw new DeviceException(
          "CUDA needs Linux or Windows on x86-64, and this is "
              + SYSTEM
              + " on "
              + processor
              + ".");
    }
    String library = SYSTEM.equals("Linux") ? "libcuda.so.1" : "nvcuda.dll";
    try {
      var _ = SymbolLookup.libraryLookup(library, Arena.global());
    } catch (IllegalArgumentException e) {
      throw new DeviceException("There is no NVIDIA driver: " + library + " was not found.", e);
    }
  }

  /**
   * JCuda unpacks its library into the temporary folder, and runs any file that is already there
   * under that name. On Linux all users share that folder, so it gets a private one.
   */
  private static void bind() {
    String shared = System.getProperty(TEMPORARY);
    try {
      if (!SYSTEM.equals("Linux")) {
        JCudaDriver.setExceptionsEnabled(false);
        return;
      }
      Path own = Files.createTempDirectory("stipple-cuda");
      System.setProperty(TEMPORARY, own.toString());
      try {
        JCudaDriver.setExceptionsEnabled(false);
      } finally {
        System.setProperty(TEMPORARY, shared);
        try (Stream<Path> files = Files.list(own)) {
          files.forEach(file -> file.toFile().delete());
        }
        Files.delete(own);
      }
    } catch (IOException | LinkageError e) {
      throw new DeviceException(
          "JCuda's library could not be loaded. It needs a recent NVIDIA driver, and to be unpacked and run in "
              + shared
              + ".",
          e);
    }
  }
}
