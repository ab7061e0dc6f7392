package org.stipple.gs.splats.formats;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.stipple.formats.Note;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * A PLY's higher harmonics in half precision. PLY has no such type, so the bits are a {@code
 * ushort}, under a name that no other program takes for a coefficient.
 */
final class HalfHarmonics {
  private static final String WHOLE = "f_rest_";
  private static final String HALF = "half_rest_";
  private static final Range HELD = new Range(-65504, 65504);

  private HalfHarmonics() {}

  /** The table is that of these splats, as it goes into the file. */
  static Table pack(Table table, SplatLayer splats, List<Note> notes) {
    List<String> names = SplatBuilder.restNames(splats.shDegree());
    new Losses("Half precision", splats, notes).clamped(names, HELD, "harmonics");
    if (!names.isEmpty()) {
      notes.add(
          Note.warning(
              "Only Stipple reads harmonics in half precision. Other programs see each splat's base colour at most; for them, write SOG or SPZ."));
    }
    Table packed = table;
    for (int k = 0; k < names.size(); k++) {
      Column whole = table.column(WHOLE + k);
      IntToDoubleFunction bits =
          row ->
              Short.toUnsignedInt(
                  Float.floatToFloat16(
                      (float) Math.clamp(whole.get(row), HELD.low(), HELD.high())));
      packed =
          packed
              .without(WHOLE + k)
              .with(HALF + k, Column.of(ScalarType.UINT16, table.rows(), bits));
    }
    return packed;
  }

  /** Other programs may have passed the bits on as floats of the same value. */
  static Table unpack(Table table) {
    for (int k = 0; table.has(HALF + k) && !table.has(WHOLE + k); k++) {
      Column half = table.column(HALF + k);
      IntToDoubleFunction value = row -> Float.float16ToFloat((short) half.getInt(row));
      table =
          table
              .without(HALF + k)
              .with(WHOLE + k, Column.of(ScalarType.FLOAT32, half.size(), value));
    }
    return table;
  }
}
