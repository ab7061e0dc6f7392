package org.stipple.scene;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Colours that follow a column, in place of a layer's own. */
public sealed interface Colouring permits Palette, Ramp {
  /** So few whole values are told apart by a palette. */
  int CATEGORIES = 10;

  /** An attachment that knows what a column's values mean. */
  interface Source {
    Colouring colouring();
  }

  String column();

  /** Each row's colour, as {@code 0xRRGGBB}. */
  IntUnaryOperator colours(Table table);

  /**
   * A palette for a few small whole numbers, and otherwise a ramp between the column's percentiles.
   */
  static Colouring of(Table table, String name) {
    Column column = table.column(name);
    Ramp all =
        new Ramp(
            name,
            Percentiles.of(column.size(), column::get, 0),
            Percentiles.of(column.size(), column::get, 1));
    if (column.type().isInteger() && all.low() >= 0 && all.high() < CATEGORIES) {
      int top = IntStream.range(0, column.size()).parallel().map(column::getInt).max().orElse(0);
      if (top < CATEGORIES) {
        return new Palette(
            name,
            IntStream.rangeClosed(0, top)
                .mapToObj(
                    value -> new Palette.Entry(name + " " + value, Palette.DISTINCT.get(value)))
                .toList(),
            null);
      }
    }
    Ramp bulk =
        new Ramp(
            name,
            Percentiles.of(column.size(), column::get, 0.02),
            Percentiles.of(column.size(), column::get, 0.98));
    return bulk.high() > bulk.low() ? bulk : all;
  }
}
