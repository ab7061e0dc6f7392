package org.stipple.formats.gltf;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Undoes, in place, the forms in which meshopt makes attributes easier to compress. */
final class MeshoptFilters {
  /** Changes a row's four numbers, which come with their signs. */
  private interface Filter {
    void undo(int[] row, int bits);
  }

  private MeshoptFilters() {}

  static void undo(String name, int stride, ByteBuffer data) throws IOException {
    switch (name) {
      case "NONE" -> {}
      case "EXPONENTIAL" -> {
        for (int at = 0; at < data.capacity(); at += 4) {
          int word = data.getInt(at);
          data.putFloat(at, Math.scalb((float) ((word << 8) >> 8), word >> 24));
        }
      }
      case "OCTAHEDRAL" -> undo(MeshoptFilters::octahedral, stride, data);
      case "QUATERNION" -> undo(MeshoptFilters::quaternion, stride == 8 ? 8 : 0, data);
      case "COLOR" -> undo(MeshoptFilters::colour, stride, data);
      default -> throw Meshopt.damaged("has the filter " + name);
    }
  }

  private static void undo(Filter filter, int stride, ByteBuffer data) throws IOException {
    if (stride != 4 && stride != 8) {
      throw Meshopt.damaged("has a stride that does not suit its filter");
    }
    int[] row = new int[4];
    for (int at = 0; at < data.capacity(); at += stride) {
      for (int k = 0; k < 4; k++) {
        row[k] = stride == 4 ? data.get(at + k) : data.getShort(at + 2 * k);
      }
      filter.undo(row, 2 * stride);
      for (int k = 0; k < 4; k++) {
        if (stride == 4) {
          data.put(at + k, (byte) row[k]);
        } else {
          data.putShort(at + 2 * k, (short) row[k]);
        }
      }
    }
  }

  /** A place on an unfolded octahedron, and the number that stands for 1. The fourth stays. */
  private static void octahedral(int[] row, int bits) {
    double z = row[2] - Math.abs(row[0]) - Math.abs(row[1]);
    double fold = Math.min(z, 0);
    double x = row[0] + (row[0] < 0 ? -fold : fold);
    double y = row[1] + (row[1] < 0 ? -fold : fold);
    double scale = ((1 << (bits - 1)) - 1) / Math.sqrt(x * x + y * y + z * z);
    row[0] = round(scale * x);
    row[1] = round(scale * y);
    row[2] = round(scale * z);
  }

  /** The three smallest; the fourth number stands for 1, and its low bits name the largest. */
  private static void quaternion(int[] row, int bits) {
    int largest = row[3] & 3;
    double full = (1 << (bits - 1)) - 1;
    double scale = full * Math.sqrt(0.5) / (row[3] | 3);
    double a = scale * row[0];
    double b = scale * row[1];
    double c = scale * row[2];
    row[largest] = round(Math.sqrt(Math.max(0, full * full - a * a - b * b - c * c)));
    row[(largest + 1) & 3] = round(a);
    row[(largest + 2) & 3] = round(b);
    row[(largest + 3) & 3] = round(c);
  }

  /** Luma, orange and green; the opacity's highest bit marks how many bits they have. */
  private static void colour(int[] row, int bits) {
    int full = (1 << bits) - 1;
    int luma = row[0] & full;
    int orange = row[1];
    int green = row[2];
    int mark = Integer.highestOneBit(row[3] & full);
    int opacity = row[3] & (mark - 1);
    double scale = full / (2.0 * mark - 1);
    row[0] = round(scale * (luma + orange - green));
    row[1] = round(scale * (luma + green));
    row[2] = round(scale * (luma - orange - green));
    row[3] = round(scale * (2 * opacity + (opacity & 1)));
  }

  private static int round(double value) {
    return (int) (value + Math.copySign(0.5, value));
  }
}
