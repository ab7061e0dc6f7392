package org.stipple.gs.splats.formats;

import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stipple.formats.Note;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.PointLayer;

/** Warns of what a format, which starts the sentences, cannot hold of some splats. */
public record Losses(String format, SplatLayer splats, List<Note> notes) {
  /** Where a format puts a splat along an axis. */
  interface Places {
    double of(int axis, int row);
  }

  /** A splat's footprint, in standard deviations. */
  private static final double REACH = 3;

  /** For a format with only the standard columns. Trainers' normals, all zero, are no loss. */
  public void columns() {
    List<String> standard = SplatLayer.columnNames(splats.shDegree());
    List<String> lost =
        splats.table().columns().keySet().stream()
            .filter(name -> !standard.contains(name) && !name.equals(Antialiasing.COLUMN))
            .filter(name -> !PointLayer.NORMAL.contains(name) || !isZero(name))
            .toList();
    if (!lost.isEmpty()) {
      warn("has no place for these columns, which are left out: " + String.join(", ", lost));
    }
  }

  /** For a format with no harmonics above degree 0. */
  public void harmonics() {
    if (splats.shDegree() > 0) {
      warn("holds one colour for each splat, so the harmonics above degree 0 are left out.");
    }
  }

  /**
   * The mark of antialiasing that all splats share, or 0. For a format that has one mark for the
   * whole file.
   */
  public float sharedMark() {
    float mark = Antialiasing.shared(splats.table()).orElse(0f);
    if (mark == 0 && isMarked()) {
      warn("has one mark of antialiasing for all splats, and these differ, so it is left out.");
    }
    return mark;
  }

  /** For a format with no mark of antialiasing. */
  public void mark() {
    if (isMarked()) {
      warn("cannot say that splats were trained with antialiasing, so small ones look bolder.");
    }
  }

  /** For columns that the writer clamps. */
  public void clamped(List<String> names, Range range, String what) {
    some(range.rowsOutside(splats.columns(names)).cardinality(), "clamps the " + what);
  }

  /** For splats that land outside their own footprint and a typical one, as beside a far stray. */
  void displaced(Places kept) {
    Column[] xyz = splats.columns(PointLayer.XYZ);
    IntToDoubleFunction logSize = Precision.logSizes(splats);
    double typical = Precision.typicalSize(splats);
    IntPredicate displaced =
        row -> {
          double error = 0;
          for (int axis = 0; axis < 3; axis++) {
            error = Math.max(error, Math.abs(kept.of(axis, row) - xyz[axis].get(row)) / REACH);
          }
          return error > typical && error > Math.exp(logSize.applyAsDouble(row));
        };
    some(
        IntStream.range(0, splats.count()).parallel().filter(displaced).count(),
        "has steps so coarse here that it shifts the place");
  }

  /** What is done to a number of the splats, if any. */
  public void some(long count, String harm) {
    if (count > 0) {
      warn(String.format(Locale.ROOT, "%s of %,d of the %,d splats.", harm, count, splats.count()));
    }
  }

  private boolean isMarked() {
    return splats.table().has(Antialiasing.COLUMN) && !isZero(Antialiasing.COLUMN);
  }

  private boolean isZero(String name) {
    return new Range(0, 0).rowsOutside(splats.table().column(name)).isEmpty();
  }

  private void warn(String rest) {
    notes.add(Note.warning(format + " " + rest));
  }
}
