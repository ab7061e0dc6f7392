package org.stipple.kernels.api;

/** A device is missing, full or lost. The message is a whole sentence for users. */
public final class DeviceException extends RuntimeException {
  public DeviceException(String message) {
    super(message);
  }

  public DeviceException(String message, Throwable cause) {
    super(message, cause);
  }
}
