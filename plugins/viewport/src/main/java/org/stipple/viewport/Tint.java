package org.stipple.viewport;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;
import org.stipple.scene.Item;
import org.stipple.scene.Rows;

/**
 * What an item's look does to each row's colour, as {@code 0xAARRGGBB}: the row takes AA 254ths of
 * that colour, and with 255 it is hidden.
 */
public final class Tint {
  /** No class, and little in a photo, has this colour. */
  public static final int SELECTION = 0xff3df0;

  static final int HIDDEN = 0xff;
  static final int WHOLE = 0xfe;
  private static final int SELECTED = 0xb0;

  private Tint() {}

  public static boolean isPlain(Item item) {
    return item.colouring().isEmpty() && item.selected().isEmpty() && item.hidden().isEmpty();
  }

  public static IntUnaryOperator of(Item item) {
    IntUnaryOperator colours =
        item.colouring().map(colouring -> colouring.colours(item.points().table())).orElse(null);
    Rows selected = item.selected();
    Rows hidden = item.hidden();
    return row -> {
      if (hidden.has(row)) {
        return HIDDEN << 24;
      }
      if (selected.has(row)) {
        return ((colours == null ? SELECTED : WHOLE) << 24) | SELECTION;
      }
      return colours == null ? 0 : (WHOLE << 24) | colours.applyAsInt(row);
    };
  }

  /** Writes {@code 0xAARRGGBB} as the bytes r, g, b and a of an element. */
  public static void put(ByteBuffer bytes, int index, int argb) {
    int rgba = Integer.rotateLeft(argb, 8);
    bytes.putInt(
        4 * index, bytes.order().equals(ByteOrder.BIG_ENDIAN) ? rgba : Integer.reverseBytes(rgba));
  }
}
