package org.stipple.scene;

import java.util.List;

/** Colours for the whole numbers 0, 1, 2 and so on of a column, with what each one means. */
public record Palette(String column, List<Entry> entries) {
  /** {@code rgb} is {@code 0xRRGGBB}. */
  public record Entry(String label, int rgb) {}

  public Palette {
    entries = List.copyOf(entries);
  }

  /** The entry for a value; one outside the palette takes the nearest. */
  public int indexOf(int value) {
    return Math.clamp(value, 0, entries.size() - 1);
  }
}
