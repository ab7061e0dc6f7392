package org.stipple.formats.text;

/** The mark before a number's fraction. */
public enum Decimal {
  POINT('.'),
  COMMA(',');

  final char mark;

  Decimal(char mark) {
    this.mark = mark;
  }
}
