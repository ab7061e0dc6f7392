package org.stipple.viewport;

import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Colouring;
import org.stipple.scene.Layer;
import org.stipple.scene.Palette;
import org.stipple.scene.Placed;
import org.stipple.scene.Ramp;

/**
 * What a colouring's colours mean.
 *
 * @param counts for a palette, how many rows have each entry
 */
record Legend(@Nullable Colouring colouring, @Nullable Layer layer, List<Integer> counts) {
  static final Legend NONE = new Legend(null, null, List.of());

  private static final int MARGIN = 12;
  private static final int RAMP_WIDTH = 180;

  /** That of the last layer that has a colouring. */
  Legend following(List<Placed> layers) {
    for (Placed placed : layers.reversed()) {
      Colouring next = placed.item().colouring().orElse(null);
      if (next != null) {
        return next.equals(colouring) && placed.layer().equals(layer)
            ? this
            : new Legend(
                next,
                placed.layer(),
                next instanceof Palette palette
                    ? Arrays.stream(palette.counts(placed.item().points().table())).boxed().toList()
                    : List.of());
      }
    }
    return NONE;
  }

  void paint(Graphics2D graphics) {
    switch (colouring) {
      case Palette palette -> paint(graphics, palette.entries());
      case Ramp ramp -> paint(graphics, ramp);
      case null -> {}
    }
  }

  private void paint(Graphics2D graphics, List<Palette.Entry> entries) {
    FontMetrics metrics = graphics.getFontMetrics();
    int line = metrics.getHeight() + 4;
    int width =
        line
            + 3 * MARGIN
            + IntStream.range(0, entries.size())
                .map(k -> metrics.stringWidth(entries.get(k).label() + count(k)))
                .max()
                .orElseThrow();
    int baseline = plate(graphics, width, entries.size());
    for (int k = 0; k < entries.size(); k++, baseline += line) {
      graphics.setColor(new Color(entries.get(k).rgb()));
      graphics.fillOval(2 * MARGIN - 2, baseline - metrics.getAscent() + 2, 11, 11);
      graphics.setColor(Sketch.TEXT);
      graphics.drawString(entries.get(k).label(), MARGIN + MARGIN / 2 + line, baseline);
      graphics.drawString(count(k), MARGIN / 2 + width - metrics.stringWidth(count(k)), baseline);
    }
  }

  private static void paint(Graphics2D graphics, Ramp ramp) {
    FontMetrics metrics = graphics.getFontMetrics();
    int line = metrics.getHeight() + 4;
    int baseline =
        plate(graphics, Math.max(RAMP_WIDTH, metrics.stringWidth(ramp.column())) + 2 * MARGIN, 3);
    for (int x = 0; x < RAMP_WIDTH; x++) {
      graphics.setColor(new Color(Ramp.colour(x / (RAMP_WIDTH - 1.0))));
      graphics.fillRect(2 * MARGIN + x, baseline + 8, 2, line - 6);
    }
    String high = Sketch.number(ramp.high());
    graphics.setColor(Sketch.TEXT);
    graphics.drawString(ramp.column(), 2 * MARGIN, baseline);
    graphics.drawString(Sketch.number(ramp.low()), 2 * MARGIN, baseline + 2 * line);
    graphics.drawString(
        high, 2 * MARGIN + RAMP_WIDTH - metrics.stringWidth(high), baseline + 2 * line);
  }

  /** Returns the first line's baseline. */
  private static int plate(Graphics2D graphics, int width, int lines) {
    FontMetrics metrics = graphics.getFontMetrics();
    graphics.setColor(Sketch.PLATE);
    graphics.fillRoundRect(MARGIN, MARGIN, width, (metrics.getHeight() + 4) * lines + MARGIN, 8, 8);
    return MARGIN + MARGIN / 2 + metrics.getAscent() + 2;
  }

  private String count(int entry) {
    return String.format(Locale.ROOT, "%,d", counts.get(entry));
  }
}
