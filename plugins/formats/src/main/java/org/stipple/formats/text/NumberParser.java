package org.stipple.formats.text;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import tools.jackson.core.io.NumberInput;

/** Reads numbers from bytes, correctly rounded, and makes no object for a usual one. */
final class NumberParser {
  /** The powers of ten that a double holds exactly. */
  private static final double[] TENS = DoubleStream.iterate(1, ten -> 10 * ten).limit(23).toArray();

  /** What a spreadsheet has for a formula that failed. */
  static final Pattern SHEET_ERROR = Pattern.compile("#(N/A|NAME\\?|(DIV/0|VALUE|REF|NUM|NULL)!)");

  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)|[-+]?(nan(\\(\\w*\\))?|inf(inity)?|1[.,]#(qnan|ind|inf)0*)|n/?a|null|none|-+");

  /** In the integer part: one to three digits, and then threes, each after a mark. */
  private static final Pattern THOUSANDS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}+([.,' \u00a0\u202f\u2019])\\d{3}+(?:\\1\\d{3})*+(?!\\d)");

  private final Dialect dialect;
  private final char[] letters = new char[400];
  private Cells.Kind kind = Cells.Kind.TEXT;

  NumberParser(Dialect dialect) {
    this.dialect = dialect;
  }

  /** That of the last cell. */
  Cells.Kind kind() {
    return kind;
  }

  double parse(byte[] bytes, int start, int end) {
    double value = plain(bytes, start, end);
    return kind == Cells.Kind.TEXT ? unusual(bytes, start, end) : value;
  }

  private double plain(byte[] bytes, int start, int end) {
    kind = Cells.Kind.TEXT;
    boolean negative = start < end && bytes[start] == '-';
    int at = afterSign(bytes, start, end);
    long digits = 0;
    int count = 0;
    int mark = -1;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
        count++;
      } else if (dialect.marksDecimals(bytes[at]) && mark < 0) {
        mark = count;
      } else {
        break;
      }
    }
    // "1, 2, 3" has no decimal commas.
    if (count == 0 || end - start > letters.length || (mark == count && bytes[at - 1] == ',')) {
      return Double.NaN;
    }
    int exponent = at < end ? exponent(bytes, at, end) : 0;
    if (exponent == Integer.MIN_VALUE) {
      return Double.NaN;
    }
    kind =
        mark < 0 && at == end
            ? Cells.Kind.WHOLE
            : count < 19 && digits < 1 << 23 ? Cells.Kind.SHORT : Cells.Kind.LONG;
    exponent -= mark < 0 ? 0 : count - mark;
    if (count < 19 && digits < 1L << 53 && Math.abs(exponent) < TENS.length) {
      double value = exponent < 0 ? digits / TENS[-exponent] : digits * TENS[exponent];
      return negative ? -value : value;
    }
    for (int k = start; k < end; k++) {
      letters[k - start] = k == at ? 'e' : bytes[k] == ',' ? '.' : (char) bytes[k];
    }
    return NumberInput.parseDouble(letters, 0, end - start, true);
  }

  /** After an e or Fortran's d. The least integer if it is none. */
  private static int exponent(byte[] bytes, int letter, int end) {
    int at = afterSign(bytes, letter + 1, end);
    if ("eEdD".indexOf(bytes[letter]) < 0 || at >= end || end - at > 4) {
      return Integer.MIN_VALUE;
    }
    int exponent = 0;
    for (; at < end; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return Integer.MIN_VALUE;
      }
      exponent = 10 * exponent + bytes[at] - '0';
    }
    return bytes[letter + 1] == '-' ? -exponent : exponent;
  }

  private static int afterSign(byte[] bytes, int at, int end) {
    return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
  }

  /** Missing values, thousands, and the minus signs and spaces of typesetting. */
  private double unusual(byte[] bytes, int start, int end) {
    if (end - start > letters.length) {
      return Double.NaN;
    }
    String text =
        new String(bytes, start, end - start, StandardCharsets.UTF_8)
            .replace('\u2212', '-')
            .replace('\u00a0', ' ')
            .strip();
    if (MISSING.matcher(text).matches() || SHEET_ERROR.matcher(text).matches()) {
      kind = Cells.Kind.MISSING;
      return !text.toLowerCase(Locale.ROOT).contains("inf")
          ? Double.NaN
          : text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    Matcher groups = THOUSANDS.matcher(text);
    if (dialect.grouped() && groups.lookingAt() && groups.group(1).charAt(0) != dialect.decimal()) {
      text = groups.group().replace(groups.group(1), "") + text.substring(groups.end());
    }
    byte[] tidy = text.getBytes(StandardCharsets.UTF_8);
    return plain(tidy, 0, tidy.length);
  }
}
