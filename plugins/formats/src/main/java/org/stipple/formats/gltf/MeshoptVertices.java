package org.stipple.formats.gltf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Meshopt's attributes: blocks of rows, in which each byte of a row is a plane of changes from the
 * row before, packed in groups of 16.
 */
final class MeshoptVertices {
  private static final int GROUP = 16;
  private static final int MAX_BLOCK_ROWS = 256;
  private static final int BLOCK_BYTES = 8192;

  /** The bits that a group's code stands for: version 1's two controls, and then version 0. */
  private static final int[][] BITS = {{0, 1, 2, 4}, {1, 2, 4, 8}, {0, 2, 4, 8}};

  private static final int ALL_ZERO = 2;
  private static final int LITERAL = 3;

  private MeshoptVertices() {}

  static void decode(ByteBuffer in, int stride, ByteBuffer out) throws IOException {
    int version = Meshopt.version(in, 0xa);
    int words = stride / 4;
    int used = stride + version * words;
    byte[] tail = Meshopt.tail(in, Math.max(used, version == 0 ? 32 : 24));
    // The tail ends in the row before the first, and then in how each word of a row changes.
    ByteBuffer start = ByteBuffer.wrap(tail, tail.length - used, used);
    int[] last = new int[words];
    Arrays.setAll(last, _ -> start.order(ByteOrder.LITTLE_ENDIAN).getInt());
    int[] channels = new int[words];
    Arrays.setAll(channels, _ -> version == 0 ? 0 : start.get() & 0xff);
    if (Arrays.stream(channels).anyMatch(channel -> channel > 1 && (channel & 15) != 2)) {
      throw Meshopt.damaged("has an unknown channel mode");
    }
    int count = out.capacity() / stride;
    int blockRows = Math.min(MAX_BLOCK_ROWS, BLOCK_BYTES / stride / GROUP * GROUP);
    byte[] controls = new byte[words];
    byte[] plane = new byte[MAX_BLOCK_ROWS];
    int[] changes = new int[MAX_BLOCK_ROWS];
    for (int first = 0, rows; first < count; first += rows) {
      rows = Math.min(blockRows, count - first);
      in.get(controls, 0, version * words);
      for (int word = 0; word < words; word++) {
        Arrays.fill(changes, 0);
        for (int part = 0; part < 4; part++) {
          int control = (controls[word] >> (2 * part)) & 3;
          if (control == LITERAL) {
            in.get(plane, 0, rows);
          } else if (control == ALL_ZERO) {
            continue;
          } else {
            groups(in, BITS[version == 0 ? 2 : control], Math.ceilDiv(rows, GROUP), plane);
          }
          for (int row = 0; row < rows; row++) {
            changes[row] |= (plane[row] & 0xff) << (8 * part);
          }
        }
        for (int row = 0; row < rows; row++) {
          last[word] = changed(last[word], changes[row], channels[word]);
          out.putInt((first + row) * stride + 4 * word, last[word]);
        }
      }
    }
    Meshopt.checkEnd(in);
  }

  /** A word changes as four bytes, as two shorts, or by the bits of a rotated mask. */
  private static int changed(int word, int change, int channel) {
    if (channel > 1) {
      return word ^ Integer.rotateRight(change, channel >> 4);
    }
    int bits = 8 << channel;
    int mask = (1 << bits) - 1;
    int next = 0;
    for (int shift = 0; shift < 32; shift += bits) {
      next |= (((word >>> shift) + Meshopt.unzigzag((change >>> shift) & mask)) & mask) << shift;
    }
    return next;
  }

  /** Two bits for each group come first, and choose its width. */
  private static void groups(ByteBuffer in, int[] widths, int groups, byte[] plane) {
    int codes = 0;
    for (int k = 0; 4 * k < groups; k++) {
      codes |= (in.get() & 0xff) << (8 * k);
    }
    for (int group = 0; group < groups; group++) {
      int bits = widths[(codes >>> (2 * group)) & 3];
      if (bits == 0) {
        Arrays.fill(plane, GROUP * group, GROUP * (group + 1), (byte) 0);
      } else if (bits == 8) {
        in.get(plane, GROUP * group, GROUP);
      } else {
        narrow(in, bits, plane, GROUP * group);
      }
    }
  }

  /** A value of all ones says that the true one follows the group as a byte. */
  private static void narrow(ByteBuffer in, int bits, byte[] plane, int first) {
    long packed = 0;
    for (int k = 0; k < GROUP * bits / 8; k++) {
      int next = in.get() & 0xff;
      // Only single bits start from the low end of a byte.
      packed = (packed << 8) | (bits == 1 ? Integer.reverse(next) >>> 24 : next);
    }
    int mask = (1 << bits) - 1;
    for (int k = 0; k < GROUP; k++) {
      int value = (int) (packed >>> (bits * (GROUP - 1 - k))) & mask;
      plane[first + k] = value == mask ? in.get() : (byte) value;
    }
  }
}
