package org.stipple.formats.las;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.stipple.formats.cloud.Field;
import org.stipple.scene.ScalarType;

/** The fields of one of the point formats 0 to 10, as LAS 1.4 lays them out. */
record PointFormat(int number) {
  static final String INTENSITY = "intensity";
  static final String RETURN = "return_number";
  static final String RETURNS = "number_of_returns";
  static final String ANGLE = "scan_angle";
  static final String TIME = "gps_time";
  static final String NIR = "nir";

  /** The least format of a family, with no waveform, that has these. */
  static PointFormat with(boolean extended, boolean time, boolean colour, boolean nir) {
    return new PointFormat(
        extended ? (colour ? (nir ? 8 : 7) : 6) : (time ? 1 : 0) + (colour ? 2 : 0));
  }

  boolean isExtended() {
    return number >= 6;
  }

  boolean hasWaveform() {
    return Set.of(4, 5, 9, 10).contains(number);
  }

  int bytes() {
    return end(fields());
  }

  /** The three positions come first, and are not yet scaled. */
  List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    add(fields, ScalarType.INT32, "x", "y", "z");
    add(fields, ScalarType.UINT16, INTENSITY);
    if (isExtended()) {
      addBits(fields, List.of(RETURN, RETURNS), 4, 4);
      addBits(
          fields,
          List.of(
              "synthetic",
              "key_point",
              "withheld",
              "overlap",
              "scanner_channel",
              "scan_direction_flag",
              "edge_of_flight_line"),
          1,
          1,
          1,
          1,
          2,
          1,
          1);
      add(fields, ScalarType.UINT8, "classification", "user_data");
      fields.add(Field.of(ANGLE, end(fields), ScalarType.INT16).scaled(0.006, 0));
    } else {
      addBits(
          fields,
          List.of(RETURN, RETURNS, "scan_direction_flag", "edge_of_flight_line"),
          3,
          3,
          1,
          1);
      addBits(fields, List.of("classification", "synthetic", "key_point", "withheld"), 5, 1, 1, 1);
      add(fields, ScalarType.INT8, ANGLE);
      add(fields, ScalarType.UINT8, "user_data");
    }
    add(fields, ScalarType.UINT16, "point_source_id");
    if (number != 0 && number != 2) {
      add(fields, ScalarType.FLOAT64, TIME);
    }
    if (Set.of(2, 3, 5, 7, 8, 10).contains(number)) {
      add(fields, ScalarType.UINT16, "red", "green", "blue");
    }
    if (number == 8 || number == 10) {
      add(fields, ScalarType.UINT16, NIR);
    }
    if (hasWaveform()) {
      add(fields, ScalarType.UINT8, "wave_descriptor");
      fields.add(Field.wide("wave_offset", end(fields), false));
      add(fields, ScalarType.UINT32, "wave_bytes");
      add(fields, ScalarType.FLOAT32, "wave_location", "wave_dx", "wave_dy", "wave_dz");
    }
    return fields;
  }

  static int end(List<Field> fields) {
    return fields.isEmpty() ? 0 : fields.getLast().offset() + fields.getLast().bytes();
  }

  private static void add(List<Field> fields, ScalarType type, String... names) {
    for (String name : names) {
      fields.add(Field.of(name, end(fields), type));
    }
  }

  /** One byte, from its lowest bit up. */
  private static void addBits(List<Field> fields, List<String> names, int... widths) {
    int offset = end(fields);
    for (int k = 0, shift = 0; k < widths.length; shift += widths[k++]) {
      fields.add(Field.bits(names.get(k), offset, shift, widths[k]));
    }
  }
}
