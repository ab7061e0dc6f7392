package org.stipple.formats.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stipple.formats.Clouds;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/**
 * Turns blocks of text into tables.
 *
 * @param names one for each cell of a row; an empty one leaves that cell out
 * @param types those that a header declares, or none: then each is the least that holds the values
 * @param counts takes the number on a line that has nothing else. If null, such a line is too short
 * @param header a row that is passed over, as where files were joined
 */
public record TextRows(
    Dialect dialect,
    List<String> names,
    List<ScalarType> types,
    @Nullable LongConsumer counts,
    List<String> header) {
  public static TextRows declared(List<String> names, List<ScalarType> types) {
    return new TextRows(Dialect.PLAIN, names, types, null, List.of());
  }

  /**
   * Positions that are declared as floats stay doubles if they lie far out, since text may have
   * more digits than its type.
   */
  public static Column column(String name, ScalarType declared, double[] values, int rows) {
    boolean far =
        PointLayer.XYZ.contains(name)
            && Arrays.stream(values, 0, rows).anyMatch(value -> Math.abs(value) > PointLayer.FAR);
    return Column.of(far ? ScalarType.FLOAT64 : declared, rows, row -> values[row]);
  }

  /** The rows of a block, from a line on. */
  public Table parse(TextBlocks.Block block, long fromLine) throws IOException {
    int width = names.size();
    int[] wanted = IntStream.range(0, width).filter(k -> !names.get(k).isEmpty()).toArray();
    // A row takes at least a byte for each cell.
    int most = Math.min(block.rows(), block.bytes().limit() / width + 1);
    double[][] values = new double[wanted.length][most];
    boolean[] fractional = new boolean[wanted.length];
    boolean[] lengthy = new boolean[wanted.length];
    int rows = 0;
    for (Cells cells = new Cells(block, dialect); cells.nextRow(); ) {
      if (cells.line() < fromLine || isHeader(cells)) {
        continue;
      }
      if (counts != null && cells.filled() == 1) {
        counts.accept((long) cells.number(0));
        continue;
      }
      if (cells.filled() > width) {
        throw cells.error("more values than the " + width + " columns that the file has");
      }
      if (cells.width() < width) {
        throw cells.error("too few values for " + width + " columns; the file may be cut off");
      }
      for (int k = 0; k < wanted.length; k++) {
        values[k][rows] = cells.number(wanted[k]);
        fractional[k] |= cells.lastKind() != Cells.Kind.WHOLE;
        lengthy[k] |= cells.lastKind() == Cells.Kind.LONG;
      }
      rows++;
    }
    List<Column> columns = new ArrayList<>();
    for (int k = 0; k < wanted.length; k++) {
      String name = names.get(wanted[k]);
      ScalarType type =
          types.isEmpty()
              ? least(name, fractional[k], lengthy[k], values[k], rows)
              : types.get(wanted[k]);
      columns.add(column(name, type, values[k], rows));
    }
    return Clouds.table(rows, names.stream().filter(name -> !name.isEmpty()).toList(), columns);
  }

  private boolean isHeader(Cells cells) {
    return !header.isEmpty() && cells.kind(0) == Cells.Kind.TEXT && cells.texts().equals(header);
  }

  private static ScalarType least(
      String name, boolean fractional, boolean lengthy, double[] values, int rows) {
    if (PointLayer.XYZ.contains(name)) {
      return ScalarType.FLOAT64;
    }
    DoubleSummaryStatistics range = Arrays.stream(values, 0, rows).summaryStatistics();
    double largest = Math.max(range.getMax(), -range.getMin());
    if (!fractional && largest <= Integer.MAX_VALUE) {
      return range.getMin() < 0 || largest > 0xffff
          ? ScalarType.INT32
          : largest > 0xff ? ScalarType.UINT16 : ScalarType.UINT8;
    }
    boolean brief =
        !lengthy && Arrays.stream(values, 0, rows).noneMatch(value -> Math.abs(value) > 1 << 23);
    return brief || PointLayer.NORMAL.contains(name) ? ScalarType.FLOAT32 : ScalarType.FLOAT64;
  }
}
