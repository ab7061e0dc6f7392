package org.stipple.kernels.cuda;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Properties;
import org.stipple.kernels.api.DeviceException;

/**
 * The compiled kernels.
 *
 * @param toolkit the major version of the CUDA that compiled them, which a driver must support
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
record Fatbin(byte[] image, int toolkit) {
  private static final String REBUILD =
      " Put nvcc 12 or later on the PATH, and run './mvnw package'.";

  /** Those that the build put beside this class. */
  static Fatbin built() {
    try (InputStream description = Fatbin.class.getResourceAsStream("kernels.properties");
        InputStream image = Fatbin.class.getResourceAsStream("kernels.fatbin")) {
      if (description == null || image == null) {
        throw new DeviceException("This build has no CUDA kernels." + REBUILD);
      }
      Properties build = new Properties();
      build.load(description);
      return checked(image.readAllBytes(), build);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The stamp is the name of a symbol, made from a digest of the sources. */
  static Fatbin checked(byte[] image, Properties build) {
    if (!new String(image, StandardCharsets.ISO_8859_1)
        .contains(Objects.requireNonNull(build.getProperty("stamp")))) {
      throw new DeviceException("The CUDA kernels are stale: other sources made them." + REBUILD);
    }
    return new Fatbin(
        image, Integer.parseInt(Objects.requireNonNull(build.getProperty("toolkit"))));
  }
}
