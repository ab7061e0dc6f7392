package org.stipple.viewport;

import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.stipple.scene.Column;
import org.stipple.scene.Palette;
import org.stipple.scene.PointLayer;

/** What a palette's colours mean, with how many points have each. */
record Legend(List<Legend.Row> rows) {
  private static final int MARGIN = 12;

  record Row(Palette.Entry entry, int count) {}

  /** The legend of the last layer that has a palette; it has no rows if none does. */
  static Legend of(List<Placed> layers) {
    for (Placed placed : layers.reversed()) {
      Palette palette = placed.palette();
      if (palette != null
          && placed.layer() instanceof PointLayer layer
          && layer.table().has(palette.column())) {
        Column column = layer.table().column(palette.column());
        int[] counts = new int[palette.entries().size()];
        for (int row = 0; row < column.size(); row++) {
          counts[palette.indexOf(column.getInt(row))]++;
        }
        return new Legend(
            IntStream.range(0, counts.length)
                .mapToObj(k -> new Row(palette.entries().get(k), counts[k]))
                .toList());
      }
    }
    return new Legend(List.of());
  }

  void paint(Graphics2D graphics) {
    if (rows.isEmpty()) {
      return;
    }
    FontMetrics metrics = graphics.getFontMetrics();
    int line = metrics.getHeight() + 4;
    int width =
        line
            + 3 * MARGIN
            + rows.stream()
                .mapToInt(row -> metrics.stringWidth(row.entry().label() + count(row)))
                .max()
                .orElseThrow();
    graphics.setColor(new Color(0xc0101216, true));
    graphics.fillRoundRect(MARGIN, MARGIN, width, line * rows.size() + MARGIN, 8, 8);
    int baseline = MARGIN + MARGIN / 2 + metrics.getAscent() + 2;
    for (Row row : rows) {
      graphics.setColor(new Color(row.entry().rgb()));
      graphics.fillOval(2 * MARGIN - 2, baseline - metrics.getAscent() + 2, 11, 11);
      graphics.setColor(new Color(0xe6e6e6));
      graphics.drawString(row.entry().label(), MARGIN + MARGIN / 2 + line, baseline);
      graphics.drawString(
          count(row), MARGIN / 2 + width - metrics.stringWidth(count(row)), baseline);
      baseline += line;
    }
  }

  private static String count(Row row) {
    return String.format(Locale.ROOT, "%,d", row.count());
  }
}
