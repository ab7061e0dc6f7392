package org.stipple.gs.splats;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.stipple.scene.Column;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;

/**
 * The mark on the splats of a fit's shell: the backdrop for what has no depth, or no photo shows.
 */
public final class ShellMark {
  /**
   * 1 for the shell's splats, and 0 for the others. Floats, since splat viewers expect no other
   * type.
   */
  public static final String COLUMN = "shell";

  private ShellMark() {}

  public static SplatLayer put(SplatLayer splats, IntPredicate isShell) {
    return splats.withTable(
        splats
            .table()
            .with(
                COLUMN,
                Column.of(ScalarType.FLOAT32, splats.count(), row -> isShell.test(row) ? 1 : 0)));
  }

  /** Whether a layer has splats both with the mark and without it. */
  public static boolean divides(SplatLayer splats) {
    return splats.table().has(COLUMN)
        && rows(splats).anyMatch(marked(splats))
        && !rows(splats).allMatch(marked(splats));
  }

  /** The rows that are not the shell, or all where there is nothing else. */
  public static Rows subject(SplatLayer splats) {
    return Rows.where(splats.count(), divides(splats) ? marked(splats).negate() : _ -> true);
  }

  public static SplatLayer shell(SplatLayer splats) {
    return splats.withTable(splats.table().keep(marked(splats)));
  }

  public static SplatLayer rest(SplatLayer splats) {
    return splats.withTable(splats.table().keep(marked(splats).negate()).without(COLUMN));
  }

  private static IntStream rows(SplatLayer splats) {
    return IntStream.range(0, splats.count());
  }

  private static IntPredicate marked(SplatLayer splats) {
    Column column = splats.table().column(COLUMN);
    return row -> column.get(row) != 0;
  }
}
