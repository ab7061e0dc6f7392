package org.stipple.gs.splats.formats;

import java.util.List;
import java.util.stream.Stream;
import org.stipple.scene.Span;

/**
 * The limits of each 256 splats of a compressed PLY, between which their positions, logarithms of
 * size and colours are packed, three values to an int.
 *
 * @param limits by property, as in {@link #PROPERTIES}, and then by chunk
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Chunks(float[][] limits) {
  static final int ROWS = 256;

  /** Older files end before the colours, whose limits are then 0 and 1. */
  static final List<String> PROPERTIES =
      Stream.of("x y z", "scale_x scale_y scale_z", "r g b")
          .flatMap(
              three ->
                  Stream.of("min_", "max_")
                      .flatMap(end -> Stream.of(three.split(" ")).map(name -> end + name)))
          .toList();

  static final List<String> PACKED =
      List.of("packed_position", "packed_rotation", "packed_scale", "packed_color");

  static final int TURN_STEPS = 1023;

  /** A harmonic's byte is one of 256 equal parts of this. */
  static final Range HARMONICS = new Range(-4, 4);

  /** Three values that share an int. A colour leaves the lowest byte to the opacity. */
  enum Triple {
    POSITION,
    SCALE,
    COLOUR;

    /** The index of the lower limit. The upper one's is 3 more. */
    int limit(int axis) {
      return (this == POSITION ? 0 : this == SCALE ? 6 : 12) + axis;
    }

    int steps(int axis) {
      return this == COLOUR ? 255 : axis == 1 ? 1023 : 2047;
    }

    int shift(int axis) {
      return this == COLOUR ? 24 - 8 * axis : axis == 0 ? 21 : axis == 1 ? 11 : 0;
    }
  }

  Chunks(int splats) {
    this(new float[PROPERTIES.size()][Math.ceilDiv(splats, ROWS)]);
  }

  int count() {
    return limits[0].length;
  }

  double unpack(Triple triple, int axis, int row, int packed) {
    int steps = triple.steps(axis);
    return range(triple, axis, row).at(packed >>> triple.shift(axis) & steps, steps);
  }

  /** Sets the limits of whole chunks from their values, and adds those to the rows' packed ints. */
  void pack(Triple triple, int axis, int firstRow, float[] values, int[] packed) {
    int steps = triple.steps(axis);
    int shift = triple.shift(axis);
    for (int from = 0; from < values.length; from += ROWS) {
      int to = Math.min(values.length, from + ROWS);
      Span span = Span.of(values, from, to);
      limits[triple.limit(axis)][(firstRow + from) / ROWS] = span.low();
      limits[triple.limit(axis) + 3][(firstRow + from) / ROWS] = span.high();
      Range range = range(triple, axis, firstRow + from);
      for (int i = from; i < to; i++) {
        packed[firstRow + i] |= range.step(values[i], steps) << shift;
      }
    }
  }

  private Range range(Triple triple, int axis, int row) {
    return new Range(
        limits[triple.limit(axis)][row / ROWS], limits[triple.limit(axis) + 3][row / ROWS]);
  }
}
