package org.stipple.formats.pcd;

import java.io.IOException;
import org.stipple.formats.BinaryInput;

/** Unpacks LZF as a stream, which can be forked to read several places of it side by side. */
final class Lzf {
  /** How far back a reference reaches. */
  private static final int WINDOW = 1 << 13;

  private final BinaryInput in;
  private final long end;
  private byte[] window = new byte[WINDOW];
  private long written;

  /** What is left of the current run, and how far back it is copied from; 0 for plain bytes. */
  private int left;

  private int distance;

  /** The packed bytes run from the input's place to {@code end}. */
  Lzf(BinaryInput in, long end) {
    this.in = in;
    this.end = end;
  }

  Lzf fork() {
    Lzf copy = new Lzf(in.fork(), end);
    copy.window = window.clone();
    copy.written = written;
    copy.left = left;
    copy.distance = distance;
    return copy;
  }

  void read(byte[] target, int length) throws IOException {
    for (int at = 0; at < length; ) {
      if (left == 0) {
        startRun();
      }
      int some = Math.min(left, length - at);
      if (distance == 0) {
        in.next(some).get(target, at, some);
      }
      int place = (int) written;
      for (int stop = at + some; at < stop; at++, place++) {
        if (distance > 0) {
          target[at] = window[(place - distance) & (WINDOW - 1)];
        }
        window[place & (WINDOW - 1)] = target[at];
      }
      written += some;
      left -= some;
    }
  }

  private void startRun() throws IOException {
    int control = nextByte();
    if (control < 32) {
      left = control + 1;
      distance = 0;
    } else {
      left = (control >> 5) + 2 + (control >> 5 == 7 ? nextByte() : 0);
      distance = ((control & 31) << 8) + nextByte() + 1;
    }
    if (distance > written || in.position() + (distance == 0 ? left : 0) > end) {
      throw new IOException("its compressed points are damaged");
    }
  }

  private int nextByte() throws IOException {
    return Byte.toUnsignedInt(in.next(1).get());
  }
}
