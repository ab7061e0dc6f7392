package org.stipple.kernels.api;

/**
 * A render, as planes that go row after row: red, green and blue, not clamped. With depth there are
 * two more: the blended camera z of the centres, not divided by the coverage, and the coverage.
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is passed on, never compared.
public record Frame(int width, int height, float[][] planes) {
  public static final int DEPTH = 3;
  public static final int COVERAGE = 4;
}
