package org.stipple.scene;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Colours for the whole numbers 0, 1, 2 and so on of a column, with what each one means.
 *
 * @param doubt which rows take the last entry, whatever their number
 */
public record Palette(String column, List<Entry> entries, @Nullable Doubt doubt)
    implements Colouring {
  static final List<Integer> DISTINCT =
      List.of(
          0x4e79a7, 0xf28e2b, 0x59a14f, 0xe15759, 0xb07aa1, 0x76b7b2, 0xedc948, 0x9c755f, 0xff9da7,
          0xbab0ac);

  /** {@code rgb} is {@code 0xRRGGBB}. */
  public record Entry(String label, int rgb) {}

  /** The rows whose value in a column is not above a bar. */
  public record Doubt(String column, double bar) {}

  public Palette {
    entries = List.copyOf(entries);
  }

  /** Each row's entry. A value outside the palette takes the nearest. */
  public IntUnaryOperator indices(Table table) {
    Column values = table.column(column);
    int last = entries.size() - 1;
    if (doubt == null || !table.has(doubt.column)) {
      return row -> Math.clamp(values.getInt(row), 0, last);
    }
    Column sureness = table.column(doubt.column);
    double bar = doubt.bar;
    return row -> sureness.get(row) > bar ? Math.clamp(values.getInt(row), 0, last) : last;
  }

  /** How many rows have each entry. */
  public int[] counts(Table table) {
    IntUnaryOperator index = indices(table);
    int[] counts = new int[entries.size()];
    for (int row = 0; row < table.rows(); row++) {
      counts[index.applyAsInt(row)]++;
    }
    return counts;
  }

  @Override
  public IntUnaryOperator colours(Table table) {
    int[] colours = entries.stream().mapToInt(Entry::rgb).toArray();
    return indices(table).andThen(index -> colours[index]);
  }
}
