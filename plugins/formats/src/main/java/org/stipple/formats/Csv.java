package org.stipple.formats;

import java.nio.file.Path;
import java.util.List;
import tools.jackson.dataformat.csv.CsvMapper;

/** Writes rows for a spreadsheet, in UTF-8. */
public final class Csv {
  private static final CsvMapper MAPPER = new CsvMapper();

  /** Where a cell starts, or where one would for a spreadsheet that splits at other marks. */
  private static final String START = "(^|[;\t])";

  private static final String FORMULA = "(?=['\"\\s]*+[-+=@])";

  private Csv() {}

  /** Text that a spreadsheet would take for a formula gets an apostrophe in front. */
  public static void write(List<List<Object>> rows, Path target) {
    OutputFile.write(target, out -> out.write(bytes(rows)));
  }

  public static byte[] bytes(List<List<Object>> rows) {
    return MAPPER.writeValueAsBytes(
        rows.stream().map(row -> row.stream().map(Csv::inert).toList()).toList());
  }

  /** A cell's text without the apostrophes that writing gave it. */
  public static String original(String cell) {
    return cell.replaceAll(START + "'" + FORMULA, "$1");
  }

  private static Object inert(Object cell) {
    return cell instanceof String text ? text.replaceAll(START + FORMULA, "$1'") : cell;
  }
}
