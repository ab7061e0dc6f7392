package org.stipple.formats.text;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Limits;
import org.stipple.scene.PointLayer;

/**
 * The start of a text cloud, in the dialect that fits it.
 *
 * @param header the names that it gives its columns, or none
 * @param firstLine the number of the line on which its points start
 * @param above the last line before that
 * @param commented whether that is a comment
 * @param columns their first values
 */
record Sample(
    List<String> header,
    long firstLine,
    List<String> above,
    boolean commented,
    List<Sample.Values> columns) {
  private static final int ROWS = 1000;
  private static final Pattern FRACTION = Pattern.compile("[-+]?\\d++[.,]\\d++");

  /** A column's cells, and its finite numbers. It is numeric unless most cells are text. */
  record Values(List<String> cells, List<Double> numbers, boolean numeric) {
    boolean all(DoublePredicate test) {
      return numeric && numbers.stream().filter(Double::isFinite).allMatch(test::test);
    }

    boolean wholeUpTo(int most) {
      return all(value -> value == Math.rint(value) && value >= 0 && value <= most);
    }

    boolean isEmpty() {
      return cells.stream().allMatch(String::isEmpty);
    }
  }

  /** The first lines of a block. Enough to judge by, and few enough to try each dialect on. */
  static TextBlocks.Block start(TextBlocks.Block block) {
    byte[] bytes = block.bytes().array();
    int end = 0;
    for (int line = 0; line < ROWS && end < Math.min(bytes.length, 1 << 17); line++) {
      end =
          TextBlocks.afterLineEnd(
              bytes, TextBlocks.lineEnd(bytes, end, bytes.length), bytes.length);
    }
    return new TextBlocks.Block(ByteBuffer.wrap(Arrays.copyOf(bytes, end)), 1, ROWS);
  }

  static Sample of(TextBlocks.Block block, Dialect.Fit fit) {
    List<String> header = List.of();
    List<String> above = List.of();
    boolean commented = false;
    Cells cells = new Cells(block, fit.dialect());
    boolean more = cells.nextLine();
    for (; more && !isData(cells, fit.width(), !header.isEmpty()); more = cells.nextLine()) {
      above = cells.texts().subList(0, cells.filled());
      commented = cells.isComment();
      for (List<String> names :
          List.of(above, List.of(String.join(" ", above).split("[\\s,;]+")))) {
        if (names.size() <= Math.min(Limits.COLUMNS, 2 * fit.width())
            && (names.equals(above) || names.size() == fit.width())
            && (!commented || names.size() == fit.width())
            && ColumnNames.canonical(names).containsAll(PointLayer.XYZ)) {
          header = names;
          break;
        }
      }
    }
    long firstLine = cells.line();
    List<List<String>> texts = new ArrayList<>();
    List<double[]> numbers = new ArrayList<>();
    int[] words = new int[fit.width()];
    for (; more; more = cells.nextRow()) {
      if (cells.width() == fit.width()) {
        texts.add(cells.texts());
        numbers.add(IntStream.range(0, fit.width()).mapToDouble(cells::value).toArray());
        Arrays.setAll(words, k -> words[k] + (isWord(cells, k) ? 1 : 0));
      }
    }
    return new Sample(
        header,
        firstLine,
        above,
        commented,
        IntStream.range(0, fit.width())
            .mapToObj(
                k ->
                    new Values(
                        texts.stream().map(row -> row.get(k)).toList(),
                        numbers.stream().map(row -> row[k]).toList(),
                        words[k] == 0
                            || words[k]
                                < numbers.stream().filter(row -> !Double.isNaN(row[k])).count()))
            .toList());
  }

  /** The first few rows. */
  List<List<String>> preview() {
    return IntStream.range(0, Math.min(12, columns.getFirst().cells.size()))
        .mapToObj(row -> columns.stream().map(column -> column.cells.get(row)).toList())
        .toList();
  }

  /** A number with the other decimal mark is none, so that it is reported and not left out. */
  private static boolean isWord(Cells cells, int cell) {
    return cells.kind(cell) == Cells.Kind.TEXT && !FRACTION.matcher(cells.text(cell)).matches();
  }

  /** A damaged row counts, so that it is reported. A title has more words than numbers. */
  private static boolean isData(Cells cells, int width, boolean afterHeader) {
    int numbers = cells.count(Cells.Kind::isNumber);
    int words = cells.count(kind -> kind == Cells.Kind.TEXT);
    // A lone number counts the points, and dashes stand for no unit.
    if (cells.isComment() || cells.filled() == 1 || String.join("", cells.texts()).matches("-+")) {
      return false;
    }
    return words == 0
        || (afterHeader
            ? numbers > 0
            : (numbers >= 3 && cells.width() == width)
                || (numbers > words && cells.kind(0).isNumber()));
  }
}
