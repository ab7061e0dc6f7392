package org.stipple.formats.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a file writes its cells and numbers.
 *
 * @param separator a space stands for any run of spaces and tabs
 * @param grouped whether numbers may have a mark between thousands
 */
public record Dialect(char separator, char decimal, boolean grouped) {
  public static final Dialect PLAIN = new Dialect(' ', '.', false);

  /** The decimal mark of a file in which some columns have points and others commas. */
  static final char EITHER = 0;

  /** The likeliest first. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', ' ');

  /** What a dialect makes of a sample: rows of the usual width, and cells that are no numbers. */
  record Fit(Dialect dialect, int width, int rows, int texts) {
    static final Comparator<Fit> BEST_FIRST =
        Comparator.comparingInt((Fit fit) -> -fit.rows).thenComparingInt(Fit::texts);
  }

  /** Those that find rows of three numbers or more, the best first. */
  static List<Fit> fits(TextBlocks.Block sample, @Nullable Decimal decimal) {
    String text = new String(sample.bytes().array(), StandardCharsets.ISO_8859_1);
    List<Character> marks =
        decimal != null
            ? List.of(decimal.mark)
            : text.contains(",") ? List.of('.', ',', EITHER) : List.of('.');
    List<Fit> fits = new ArrayList<>();
    for (char mark : marks) {
      for (char separator : SEPARATORS) {
        if (text.indexOf(separator) >= 0 || (separator == ' ' && text.contains("\t"))) {
          fits.add(new Dialect(separator, mark, false).fit(sample));
          if (mark != EITHER) {
            fits.add(new Dialect(separator, mark, true).fit(sample));
          }
        }
      }
    }
    return fits.stream()
        .filter(fit -> fit.rows > 0)
        .sorted(
            Fit.BEST_FIRST
                .thenComparing(fit -> fit.dialect.decimal == EITHER)
                .thenComparing(fit -> fit.dialect.grouped)
                .thenComparingInt(fit -> SEPARATORS.indexOf(fit.dialect.separator)))
        .toList();
  }

  boolean marksDecimals(byte letter) {
    return decimal == EITHER ? letter == '.' || letter == ',' : letter == decimal;
  }

  private Fit fit(TextBlocks.Block sample) {
    Map<Integer, Fit> byWidth = new TreeMap<>();
    for (Cells cells = new Cells(sample, this); cells.nextRow(); ) {
      int numbers = cells.count(Cells.Kind::isNumber);
      if (numbers >= 3) {
        byWidth.merge(
            cells.width(),
            new Fit(this, cells.width(), 1, cells.count(kind -> kind == Cells.Kind.TEXT)),
            (a, b) -> new Fit(this, a.width, a.rows + b.rows, a.texts + b.texts));
      }
    }
    return byWidth.values().stream().min(Fit.BEST_FIRST).orElse(new Fit(this, 0, 0, 0));
  }
}
