package org.stipple.formats;

import java.nio.file.Path;
import java.util.List;
import tools.jackson.dataformat.csv.CsvMapper;

/** Writes rows for a spreadsheet, in UTF-8. */
public final class Csv {
  private static final CsvMapper MAPPER = new CsvMapper();

  private Csv() {}

  /** Text that a spreadsheet would take for a formula gets an apostrophe in front. */
  public static void write(List<List<Object>> rows, Path target) {
    List<List<Object>> safe =
        rows.stream().map(row -> row.stream().map(Csv::inert).toList()).toList();
    OutputFile.write(target, out -> out.write(MAPPER.writeValueAsBytes(safe)));
  }

  private static Object inert(Object cell) {
    return cell instanceof String text && text.matches("(?s)\\s*[-+=@].*") ? "'" + text : cell;
  }
}
