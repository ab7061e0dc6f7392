package org.stipple.gs.splats.formats;

import static org.stipple.gs.splats.formats.Records.unsigned;
import static org.stipple.gs.splats.formats.Records.unsignedInt;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stipple.formats.BinaryInput;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;

/**
 * Some splats of a .ksplat. At level 0 they are floats. Above it they are halves, with positions of
 * 16 bits about the centre of a bucket, and at level 2 harmonics are bytes.
 *
 * @param room how many records it has space for
 */
record KsplatSection(int level, int degree, long count, long room, Buckets buckets) {
  static final int HEADER_BYTES = 1024;

  /**
   * Splats lie bucket by bucket: first in the full ones, and then in those whose sizes are listed.
   *
   * @param bytes what each one's centre takes
   * @param zero the stored position that is the centre
   */
  record Buckets(
      long count, int bytes, long full, long capacity, long partial, double step, long zero) {}

  static KsplatSection of(ByteBuffer header, int level) throws IOException {
    long zero = header.getInt(24) == 0 ? Short.MAX_VALUE : unsignedInt(header, 24);
    Buckets buckets =
        new Buckets(
            unsignedInt(header, 12),
            Short.toUnsignedInt(header.getShort(20)),
            unsignedInt(header, 32),
            unsignedInt(header, 8),
            unsignedInt(header, 36),
            header.getFloat(16) / 2.0 / zero,
            zero);
    KsplatSection section =
        new KsplatSection(
            level,
            Short.toUnsignedInt(header.getShort(40)),
            unsignedInt(header, 0),
            unsignedInt(header, 4),
            buckets);
    if (section.degree > Harmonics.MAX_DEGREE
        || section.count > section.room
        || (level > 0
            && section.count > 0
            && (buckets.bytes < 12 || buckets.full + buckets.partial > buckets.count))) {
      throw new IOException("the file is damaged: a section's header makes no sense");
    }
    return section;
  }

  long bytes() {
    return bucketBytes() + room * stride();
  }

  /** Reads its data into the rows from {@code first} on. */
  void read(BinaryInput in, Range harmonics, SplatBuilder splats, int first, Progress progress)
      throws IOException {
    if (count == 0) {
      in.skip(bytes());
      return;
    }
    long end = in.position() + bytes();
    Column.Builder[] xyz = splats.columns(PointLayer.XYZ);
    Records.Coder position =
        level > 0
            ? bucketed(in, xyz, first)
            : (bytes, at, row) -> {
              for (int axis = 0; axis < 3; axis++) {
                xyz[axis].set(row, number(bytes, at, axis));
              }
            };
    in.skip(end - room * stride() - in.position());
    Column.Builder[] scale = splats.columns(SplatLayer.SCALE);
    Column.Builder[] rotation = splats.columns(SplatLayer.ROTATION);
    Column.Builder[] rest = splats.columns(restNames(splats.degree()));
    Records.Coder colour = DotSplat.colours(splats);
    Records.read(
        in::read,
        (int) count,
        stride(),
        progress,
        (bytes, at, index) -> {
          int row = first + index;
          position.code(bytes, at, row);
          for (int axis = 0; axis < 3; axis++) {
            scale[axis].set(row, SplatBuilder.logScale(number(bytes, at, 3 + axis)));
          }
          for (int k = 0; k < 4; k++) {
            rotation[k].set(row, number(bytes, at, 6 + k));
          }
          colour.code(bytes, at + 10 * width(), row);
          int start = at + 10 * width() + 4;
          for (int k = 0; k < rest.length; k++) {
            rest[k].set(
                row,
                level == 2
                    ? harmonics.at(unsigned(bytes, start + k), 255)
                    : number(bytes, start, k));
          }
        });
    in.skip(end - in.position());
  }

  /** Reads the buckets, and gives the decoder of positions that lie in them. */
  private Records.Coder bucketed(BinaryInput in, Column.Builder[] xyz, int first)
      throws IOException {
    int used = in.checkedCount(buckets.full + buckets.partial, buckets.bytes);
    // Doubled and made odd, so that a search for a doubled row finds none, even of empty buckets.
    long[] ends = new long[used];
    long filled = 0;
    for (int bucket = 0; bucket < used; bucket++) {
      filled +=
          bucket < buckets.full ? buckets.capacity : Integer.toUnsignedLong(in.next(4).getInt());
      ends[bucket] = 2 * Math.min(filled, count) - 1;
    }
    if (filled < count) {
      throw new IOException("the file is damaged: some splats are in no bucket");
    }
    float[][] centres = new float[3][used];
    for (int bucket = 0; bucket < used; bucket++) {
      for (float[] axis : centres) {
        axis[bucket] = in.next(4).getFloat();
      }
      in.skip(buckets.bytes - 12L);
    }
    return (bytes, at, row) -> {
      int bucket = ~Arrays.binarySearch(ends, 2L * (row - first));
      for (int axis = 0; axis < 3; axis++) {
        long steps = Short.toUnsignedInt(bytes.getShort(at + 2 * axis)) - buckets.zero;
        xyz[axis].set(row, centres[axis][bucket] + steps * buckets.step);
      }
    };
  }

  /** Its harmonics go band by band, and within a band channel by channel. */
  private List<String> restNames(int layerDegree) {
    List<String> names = new ArrayList<>();
    for (int band = 1; band <= degree; band++) {
      for (int channel = 0; channel < 3; channel++) {
        for (int k = band * band; k < (band + 1) * (band + 1); k++) {
          names.add(SplatLayer.harmonicName(layerDegree, k, channel));
        }
      }
    }
    return names;
  }

  private float number(ByteBuffer bytes, int start, int index) {
    return level == 0
        ? bytes.getFloat(start + 4 * index)
        : Float.float16ToFloat(bytes.getShort(start + 2 * index));
  }

  private int width() {
    return level == 0 ? 4 : 2;
  }

  private int stride() {
    return 10 * width() + 4 + 3 * Harmonics.restCount(degree) * (4 >> level);
  }

  private long bucketBytes() {
    return 4 * buckets.partial + buckets.count * buckets.bytes;
  }
}
