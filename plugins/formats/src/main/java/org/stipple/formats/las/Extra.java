package org.stipple.formats.las;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Field;
import org.stipple.formats.cloud.Limits;
import org.stipple.scene.ScalarType;

/**
 * One attribute in a point's extra bytes.
 *
 * @param fields one for each of its numbers, with offsets in the whole record
 */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is a whole array.
record Extra(ByteBuffer descriptor, List<Field> fields) {
  static final int BYTES = 192;
  static final int MOST = Vlr.MOST_BYTES / BYTES;
  static final int NAME_BYTES = 32;

  /** By their code less 1. The seventh and eighth are wide. */
  private static final List<ScalarType> TYPES =
      List.of(
          ScalarType.UINT8,
          ScalarType.INT8,
          ScalarType.UINT16,
          ScalarType.INT16,
          ScalarType.UINT32,
          ScalarType.INT32,
          ScalarType.UINT32,
          ScalarType.INT32,
          ScalarType.FLOAT32,
          ScalarType.FLOAT64);

  /** A file's own, in their order. */
  static List<Extra> of(Storage storage) throws IOException {
    List<Field> standard = new PointFormat(storage.format()).fields();
    Set<String> taken = ColumnNames.taken(standard.stream().map(Field::name));
    int offset = PointFormat.end(standard);
    List<Extra> extras = new ArrayList<>();
    int columns = 0;
    for (Vlr record : storage.records()) {
      ByteBuffer all = record.bytes();
      while (record.id() == Vlr.EXTRA_BYTES && all.remaining() >= BYTES) {
        ByteBuffer descriptor = Vlr.buffer(BYTES);
        all.get(descriptor.array());
        List<Field> fields = fields(descriptor, offset, taken);
        if (!fields.isEmpty()) {
          extras.add(new Extra(descriptor, fields));
          offset = PointFormat.end(fields);
          columns += fields.size();
          Limits.columns(columns);
        }
      }
    }
    return extras;
  }

  /** A new one for a column, under a name that is not yet taken. */
  static Extra of(String name, ScalarType type, Set<String> taken) {
    String brief = name;
    while (brief.getBytes(StandardCharsets.UTF_8).length > NAME_BYTES) {
      brief = brief.substring(0, brief.offsetByCodePoints(brief.length(), -1));
    }
    if (taken.contains(brief)) {
      brief = brief.replaceFirst("(?s)(?<=.).{0,4}$", "");
    }
    String stored = ColumnNames.unique(brief, taken);
    ByteBuffer descriptor =
        Vlr.buffer(BYTES)
            .put(2, (byte) (TYPES.indexOf(type) + 1))
            .put(4, stored.getBytes(StandardCharsets.UTF_8));
    return new Extra(descriptor, List.of(Field.of(stored, 0, type)));
  }

  /** Its descriptor without the least and greatest value, which an edit may have changed. */
  byte[] withoutRange() {
    byte[] bytes = descriptor.array().clone();
    bytes[3] &= (byte) (bytes[2] == 0 ? 0xff : ~0b110);
    return bytes;
  }

  private static List<Field> fields(ByteBuffer descriptor, int offset, Set<String> taken)
      throws IOException {
    int code = Byte.toUnsignedInt(descriptor.get(2));
    int options = Byte.toUnsignedInt(descriptor.get(3));
    if (code > 30) {
      throw new IOException("its extra bytes have the unknown type " + code);
    }
    // Code 0 is so many plain bytes; 11 to 30 are pairs and triples.
    int count = code == 0 ? options : (code + 9) / 10;
    int kind = code == 0 ? 0 : (code - 1) % 10;
    String stem = Vlr.text(descriptor, 4, NAME_BYTES).replaceFirst("^$", "extra");
    List<Field> fields = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      String name = ColumnNames.unique(count > 1 ? stem + "_" + k : stem, taken);
      int at = k == 0 ? offset : PointFormat.end(fields);
      Field field =
          kind == 6 || kind == 7
              ? Field.wide(name, at, kind == 7)
              : Field.of(name, at, TYPES.get(kind));
      double scale = code > 0 && (options & 8) != 0 ? descriptor.getDouble(112 + 8 * k) : 1;
      double add = code > 0 && (options & 16) != 0 ? descriptor.getDouble(136 + 8 * k) : 0;
      fields.add(field.scaled(scale == 0 ? 1 : scale, add));
    }
    return fields;
  }
}
