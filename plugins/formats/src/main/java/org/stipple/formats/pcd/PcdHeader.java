package org.stipple.formats.pcd;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.stipple.formats.BinaryInput;
import org.stipple.formats.Clouds;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Field;
import org.stipple.formats.cloud.Limits;
import org.stipple.scene.ScalarType;

/**
 * What a PCD file says that it holds.
 *
 * @param fields as the file groups them
 * @param stride the bytes of a point
 * @param data ascii, binary or binary_compressed
 */
record PcdHeader(List<Group> fields, int stride, long count, String data) {
  static final List<String> NORMAL = List.of("normal_x", "normal_y", "normal_z");

  /** The letter and the size of each type. */
  static final Map<String, ScalarType> TYPES =
      Map.of(
          "I1", ScalarType.INT8,
          "U1", ScalarType.UINT8,
          "I2", ScalarType.INT16,
          "U2", ScalarType.UINT16,
          "I4", ScalarType.INT32,
          "U4", ScalarType.UINT32,
          "F4", ScalarType.FLOAT32,
          "F8", ScalarType.FLOAT64);

  private static final int MOST_BYTES = 1 << 20;

  /** One of the file's fields, with a value for each of its COUNT. Padding has no names. */
  record Group(List<Field> values) {
    int offset() {
      return values.getFirst().offset();
    }

    int bytes() {
      return values.size() * values.getFirst().bytes();
    }
  }

  /** Leaves the input at the start of the points. */
  static PcdHeader read(BinaryInput in) throws IOException {
    Map<String, List<String>> lines = new HashMap<>();
    while (!lines.containsKey("DATA")) {
      String line = new String(in.readUntil('\n', MOST_BYTES), StandardCharsets.UTF_8);
      List<String> words = List.of(line.replace("\uFEFF", "").strip().split("\\s+"));
      lines.put(words.getFirst().toUpperCase(Locale.ROOT), words.subList(1, words.size()));
      if (in.position() > MOST_BYTES) {
        throw new IOException("the PCD header runs past the limit of 1 MB");
      }
    }
    List<Group> fields = fields(lines);
    double points =
        lines.containsKey("POINTS")
            ? whole(lines, "POINTS")
            : (double) whole(lines, "WIDTH")
                * (lines.containsKey("HEIGHT") ? whole(lines, "HEIGHT") : 1);
    return new PcdHeader(
        fields,
        fields.getLast().offset() + fields.getLast().bytes(),
        (long) points,
        String.join(" ", lines.getOrDefault("DATA", List.of())).toLowerCase(Locale.ROOT));
  }

  List<Field> values() {
    return fields.stream().flatMap(group -> group.values.stream()).toList();
  }

  private static List<Group> fields(Map<String, List<String>> lines) throws IOException {
    List<String> given = lines.getOrDefault("FIELDS", lines.getOrDefault("COLUMNS", List.of()));
    Limits.columns(given.size());
    List<String> names =
        ColumnNames.canonical(given.stream().map(name -> name.equals("_") ? "" : name).toList());
    Clouds.checkPositions(names);
    List<String> sizes = each(lines, "SIZE", "4", names.size());
    List<String> types = each(lines, "TYPE", "F", names.size());
    List<String> counts = each(lines, "COUNT", "1", names.size());
    Set<String> taken = new HashSet<>(names);
    List<Group> groups = new ArrayList<>();
    long columns = 0;
    for (int k = 0, offset = 0; k < names.size(); k++) {
      long count = whole("COUNT", counts.get(k));
      columns += Math.min(count, Integer.MAX_VALUE);
      Limits.columns(columns);
      Field first = field(types.get(k).toUpperCase(Locale.ROOT) + sizes.get(k));
      List<Field> values = new ArrayList<>();
      // Some old files say 0 for 1.
      for (int value = 0; value < Math.max(1, count); value++, offset += first.bytes()) {
        String name = names.get(k);
        values.add(
            first.at(
                count < 2 || name.isEmpty() ? name : ColumnNames.unique(name + "_" + value, taken),
                offset));
      }
      groups.add(new Group(values));
    }
    return groups;
  }

  private static Field field(String type) throws IOException {
    ScalarType known = TYPES.get(type);
    if (known != null) {
      return Field.of("", 0, known);
    }
    if (!type.matches("[IU]8")) {
      throw new IOException("the PCD header has the unknown type and size " + type);
    }
    return Field.wide("", 0, type.equals("I8"));
  }

  private static List<String> each(
      Map<String, List<String>> lines, String key, String usual, int count) throws IOException {
    List<String> words = lines.getOrDefault(key, Collections.nCopies(count, usual));
    if (words.size() != count) {
      throw new IOException(
          "the PCD header has %d FIELDS, and %d values of %s".formatted(count, words.size(), key));
    }
    return words;
  }

  private static long whole(Map<String, List<String>> lines, String key) throws IOException {
    return whole(key, String.join(" ", lines.getOrDefault(key, List.of())));
  }

  private static long whole(String key, String text) throws IOException {
    if (!text.matches("\\d{1,18}")) {
      throw new IOException("the PCD header's " + key + " is no count: \"" + text + "\"");
    }
    return Long.parseLong(text);
  }
}
