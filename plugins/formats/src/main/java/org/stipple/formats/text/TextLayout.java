package org.stipple.formats.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stipple.formats.Clouds;
import org.stipple.formats.Csv;
import org.stipple.formats.Note;
import org.stipple.formats.cloud.ColumnNames;
import org.stipple.formats.cloud.Limits;
import org.stipple.scene.PointLayer;

/** Settles how a text cloud is laid out, from its start and from what the user has said. */
final class TextLayout {
  private static final Pattern LEADING_ZERO = Pattern.compile("0\\d+");

  private final Path file;
  private final Dialect dialect;
  private final Sample sample;
  private final boolean pts;
  private final List<String> names;

  TextLayout(Path file, TextBlocks.Block start, TextOptions options, List<Note> notes)
      throws IOException {
    this.file = file;
    List<Dialect.Fit> fits = Dialect.fits(start, options.decimal());
    if (fits.isEmpty()) {
      throw new IOException(
          "it has no rows of three or more numbers, so it is cut off or no point cloud");
    }
    Dialect.Fit fit = fits.getFirst();
    Limits.columns(fit.width());
    dialect = fit.dialect();
    sample = Sample.of(start, fit);
    pts = TextCloud.suffix(file).equals("pts") && String.join(" ", sample.above()).matches("\\d+");
    names = new ArrayList<>(options.columns().isEmpty() ? found(notes) : given(options.columns()));
    if (dialect.grouped()
        && fits.stream()
            .anyMatch(
                other ->
                    Dialect.Fit.BEST_FIRST.compare(fit, other) == 0
                        && other.dialect().decimal() != dialect.decimal())) {
      throw unclear(
          "its numbers have both points and commas, and either may mark the decimals",
          names,
          "Say which with --decimal point or --decimal comma");
    }
    // Cells that are empty in every row need not be there.
    while (names.getLast().isEmpty() && sample.columns().get(names.size() - 1).isEmpty()) {
      names.removeLast();
    }
  }

  long firstLine() {
    return sample.firstLine();
  }

  /** A PTS's own count of its first scan's points, or -1. */
  long announced() {
    return pts ? (long) Double.parseDouble(sample.above().getFirst()) : -1;
  }

  TextRows rows(LongConsumer counts) {
    return new TextRows(dialect, names, List.of(), pts ? counts : null, sample.header());
  }

  private List<String> given(List<String> columns) throws IOException {
    List<String> all =
        ColumnNames.canonical(
            columns.stream()
                .map(String::strip)
                .map(name -> name.equals(TextOptions.SKIP) ? "" : name)
                .toList());
    if (all.size() > width()) {
      throw new IOException(all.size() + " columns were named, and it has " + width());
    }
    Clouds.checkPositions(all.stream().filter(name -> !name.isEmpty()).toList());
    return padded(all);
  }

  private List<String> found(List<Note> notes) throws IOException {
    List<String> result = sample.header().isEmpty() ? guessed(notes) : fromHeader();
    for (int k = 0; k < width(); k++) {
      if (!sample.columns().get(k).numeric() && !PointLayer.XYZ.contains(result.get(k))) {
        String name = result.get(k).isEmpty() ? String.valueOf(k + 1) : result.get(k);
        notes.add(Note.warning(file + ": left out the column " + name + ", which holds text"));
        result.set(k, "");
      }
    }
    return result;
  }

  private List<String> fromHeader() {
    List<String> header = padded(sample.header().stream().map(Csv::original).toList());
    int unnamed =
        (int)
            IntStream.range(sample.header().size(), width())
                .filter(k -> !sample.columns().get(k).isEmpty())
                .count();
    if (header.size() > width() || unnamed > 0) {
      throw unclear(
          "its header names %d columns, and line %d has %d"
                  .formatted(sample.header().size(), firstLine(), width())
              + (unnamed > 0 && dialect.separator() == ','
                  ? "; decimal commas need semicolons or tabs between the numbers"
                  : ""),
          new ColumnGuess(sample.columns(), pts).names());
    }
    for (int k = 0; k < width(); k++) {
      if (header.get(k).isEmpty() && !sample.columns().get(k).isEmpty()) {
        header.set(k, "column_" + (k + 1));
      }
    }
    return new ArrayList<>(ColumnNames.canonical(header));
  }

  private List<String> guessed(List<Note> notes) {
    ColumnGuess guess = new ColumnGuess(sample.columns(), pts);
    if (!unknownHeader().isEmpty()) {
      throw unclear(
          "its header names no x, y and z, only " + String.join(", ", unknownHeader()),
          guess.names());
    }
    if (mayHaveDecimalCommas()) {
      throw unclear(
          "its commas may separate columns or mark decimals, which need semicolons or tabs between"
              + " the numbers",
          guess.names());
    }
    if (!guess.doubt().isEmpty() || !guess.names().contains("z")) {
      throw unclear(
          guess.doubt().isEmpty() ? "fewer than three columns hold numbers" : guess.doubt(),
          guess.names());
    }
    if (width() > 3 && !pts) {
      notes.add(Note.info(file + ": took its columns as " + option(guess.names())));
    }
    return new ArrayList<>(guess.names());
  }

  /** A name for each column. Where spaces part them, an XYZ's title can look the same. */
  private List<String> unknownHeader() {
    boolean title =
        dialect.separator() == ' ' && List.of("xyz", "pts", "asc").contains(TextCloud.suffix(file));
    return sample.above().size() == width() && !sample.commented() && !title
        ? sample.above()
        : List.of();
  }

  /** Six whole numbers and more, of which some are no colours or start with a zero. */
  private boolean mayHaveDecimalCommas() {
    List<Sample.Values> columns = sample.columns();
    return dialect.separator() == ','
        && width() >= 6
        && columns.stream().allMatch(column -> column.all(value -> value == Math.rint(value)))
        && columns.stream().flatMap(c -> c.cells().stream()).noneMatch(cell -> cell.contains("."))
        && (!columns.subList(3, 6).stream().allMatch(column -> column.wholeUpTo(0xff))
            || columns.stream()
                .flatMap(column -> column.cells().stream())
                .anyMatch(LEADING_ZERO.asMatchPredicate()));
  }

  private UnclearColumns unclear(String cause, List<String> guess) {
    return unclear(
        cause,
        guess,
        "Name the columns, as in --columns " + option(guess.stream().limit(16).toList()));
  }

  private UnclearColumns unclear(String cause, List<String> guess, String remedy) {
    return new UnclearColumns(
        new UnclearColumns.Question(
            file,
            cause,
            sample.header().isEmpty() ? unknownHeader() : sample.header(),
            sample.preview(),
            new TextOptions(
                skipping(guess), dialect.decimal() == '.' ? Decimal.POINT : Decimal.COMMA)),
        remedy);
  }

  private static String option(List<String> columns) {
    return String.join(",", skipping(columns));
  }

  private static List<String> skipping(List<String> columns) {
    return columns.stream().map(name -> name.isEmpty() ? TextOptions.SKIP : name).toList();
  }

  private List<String> padded(List<String> some) {
    List<String> all = new ArrayList<>(some);
    all.addAll(Collections.nCopies(Math.max(0, width() - some.size()), ""));
    return all;
  }

  private int width() {
    return sample.columns().size();
  }
}
