package org.stipple.kernels.cuda;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.stipple.kernels.api.Stage;

/**
 * What the device has done since the session opened.
 *
 * @param loss the sum over the steps
 * @param mostPairs the most pairs that a view has had, whether or not there was room for them
 * @param nanos the time in each {@link Stage}
 */
record Status(double loss, int steps, long mostPairs, List<Long> nanos) {
  static final int LOSS = 0;
  static final int STEPS = 8;
  static final int MOST_PAIRS = 12;
  static final int NANOS = 24;
  static final int BYTES = NANOS + Long.BYTES * Stage.values().length;

  static Status of(byte[] struct) {
    ByteBuffer bytes = ByteBuffer.wrap(struct).order(ByteOrder.nativeOrder());
    return new Status(
        bytes.getDouble(LOSS),
        bytes.getInt(STEPS),
        Integer.toUnsignedLong(bytes.getInt(MOST_PAIRS)),
        IntStream.range(0, Stage.values().length)
            .mapToObj(stage -> bytes.getLong(NANOS + Long.BYTES * stage))
            .toList());
  }
}
