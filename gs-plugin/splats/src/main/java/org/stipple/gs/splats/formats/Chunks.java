package org.stipple.gs.splats.formats;

import java.util.List;
import java.util.stream.Stream;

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

  /** The bits of one value, in their place. */
  int pack(Triple triple, int axis, int row, double value) {
    return range(triple, axis, row).step(value, triple.steps(axis)) << triple.shift(axis);
  }

  private Range range(Triple triple, int axis, int row) {
    return new Range(
        limits[triple.limit(axis)][row / ROWS], limits[triple.limit(axis) + 3][row / ROWS]);
  }
}
