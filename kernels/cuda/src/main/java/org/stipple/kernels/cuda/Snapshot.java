package org.stipple.kernels.cuda;

import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.kernels.api.DeviceException;

/** Planes that wait in a buffer on the device, until some thread fetches them. */
final class Snapshot implements Supplier<float[][]> {
  private final Context context;
  private final Buffer buffer;
  private final int planes;
  private final int count;
  private float @Nullable [][] fetched;
  private @Nullable DeviceException failure;

  Snapshot(Context context, Buffer buffer, int planes, int count) {
    this.context = context;
    this.buffer = buffer;
    this.planes = planes;
    this.count = count;
  }

  @Override
  public synchronized float[][] get() {
    release();
    if (failure != null) {
      throw failure;
    }
    return Objects.requireNonNull(fetched);
  }

  /** Fetches the planes if nobody has, so that the buffer may be reused or freed. */
  synchronized void release() {
    if (fetched == null && failure == null) {
      try {
        context.enter();
        fetched =
            IntStream.range(0, planes)
                .mapToObj(plane -> buffer.floats((long) plane * count, count))
                .toArray(float[][]::new);
      } catch (DeviceException e) {
        failure = e;
      }
    }
  }
}
