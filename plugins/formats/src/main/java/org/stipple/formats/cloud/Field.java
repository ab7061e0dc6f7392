package org.stipple.formats.cloud;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.stipple.formats.Clouds;
import org.stipple.formats.Note;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * A number's place in little-endian records.
 *
 * @param offset in bytes
 * @param type of the number, or of the upper half of a {@code wide} integer of 64 bits
 * @param bits if not 0, it is only so many bits of a byte, from bit {@code shift} up
 * @param scale its value is the stored number times this, plus {@code add}
 */
public record Field(
    String name,
    int offset,
    ScalarType type,
    boolean wide,
    int shift,
    int bits,
    double scale,
    double add) {
  public static Field of(String name, int offset, ScalarType type) {
    return new Field(name, offset, type, false, 0, 0, 1, 0);
  }

  public static Field wide(String name, int offset, boolean signed) {
    return new Field(name, offset, signed ? ScalarType.INT32 : ScalarType.UINT32, true, 0, 0, 1, 0);
  }

  public static Field bits(String name, int offset, int shift, int bits) {
    return new Field(name, offset, ScalarType.UINT8, false, shift, bits, 1, 0);
  }

  public Field scaled(double by, double plus) {
    return new Field(name, offset, type, wide, shift, bits, by, plus);
  }

  public Field at(String newName, int newOffset) {
    return new Field(newName, newOffset, type, wide, shift, bits, scale, add);
  }

  public int bytes() {
    return wide ? 8 : type.bytes();
  }

  /** The columns of records that lie {@code stride} bytes apart. */
  public static Table read(List<Field> fields, byte[] records, int rows, int stride) {
    return Clouds.table(
        rows,
        fields.stream().map(Field::name).toList(),
        fields.stream().map(field -> field.read(records, rows, stride)).toList());
  }

  /** Warns of the wide integers that a double could not hold exactly. */
  public static void checkWide(List<Field> fields, Table table, Path file, List<Note> notes) {
    for (Field field : fields) {
      Column column = field.wide ? table.columns().get(field.name) : null;
      if (column != null
          && IntStream.range(0, table.rows()).anyMatch(row -> Math.abs(column.get(row)) > 0x1p53)) {
        notes.add(Note.warning(file + ": " + field.name + " is rounded to 16 digits"));
      }
    }
  }

  public Column read(byte[] records, int rows, int stride) {
    if (wide || isScaled() || bits > 0) {
      Column.Builder values = Column.builder(bits > 0 ? type : ScalarType.FLOAT64, rows);
      for (int row = 0; row < rows; row++) {
        values.set(row, get(records, row * stride));
      }
      return values.build();
    }
    Column.Builder values = Column.builder(type, rows);
    values.copyFrom(0, rows, records, offset, stride);
    return values.build();
  }

  /** The value in the record that starts at an offset. */
  public double get(byte[] records, int start) {
    int at = start + offset;
    double stored =
        bits > 0
            ? (records[at] >> shift) & ((1 << bits) - 1)
            : wide
                ? type.get(records, at + 4) * 0x1p32 + ScalarType.UINT32.get(records, at)
                : type.get(records, at);
    return stored * scale + add;
  }

  /** Sets the value in a record whose bits for it are still zero. */
  public void set(byte[] records, int start, double value) {
    int at = start + offset;
    double stored = (value - add) / scale;
    if (bits > 0) {
      records[at] |= (byte) (((int) stored & ((1 << bits) - 1)) << shift);
    } else if (wide) {
      double upper = Math.floor(Math.rint(stored) / 0x1p32);
      type.set(records, at + 4, upper);
      ScalarType.UINT32.set(records, at, Math.rint(stored) - upper * 0x1p32);
    } else {
      type.set(records, at, stored);
    }
  }

  /** Whether it can hold each of a column's values: exactly, or if it is scaled to a step. */
  public boolean holds(Column column) {
    if (column.type() == type && bits == 0 && !isScaled()) {
      return true;
    }
    Field alone = at(name, 0);
    byte[] record = new byte[8];
    double slack = isScaled() ? Math.abs(scale) * 0.501 : 0;
    for (int row = 0; row < column.size(); row++) {
      double value = column.get(row);
      record[0] = 0;
      alone.set(record, 0, value);
      double back = alone.get(record, 0);
      if (!(Math.abs(back - value) <= slack) && Double.compare(back, value) != 0) {
        return false;
      }
    }
    return true;
  }

  private boolean isScaled() {
    return scale != 1 || add != 0;
  }
}
