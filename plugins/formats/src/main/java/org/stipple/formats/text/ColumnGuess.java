package org.stipple.formats.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.stipple.scene.PointCloud;
import org.stipple.scene.PointLayer;

/** Names the columns of a file with no header by their values, and says where that is in doubt. */
final class ColumnGuess {
  /** More are a table of something else. */
  private static final int MOST = 16;

  private final List<Sample.Values> columns;
  private final List<String> names;
  private final List<Integer> free = new ArrayList<>();
  private String doubt = "";

  /** PTS has the intensity before the colour. */
  ColumnGuess(List<Sample.Values> columns, boolean pts) {
    this.columns = columns;
    names = new ArrayList<>(Collections.nCopies(columns.size(), ""));
    IntStream.range(0, columns.size())
        .filter(k -> columns.get(k).numeric() && !columns.get(k).isEmpty())
        .forEach(free::add);
    if (free.size() > MOST) {
      doubt = "it has " + free.size() + " columns and no header";
    } else if (!pts && free.size() > 3 && numbersRows(at(0))) {
      doubt = "its first column may be x or a point's number, and no header says which";
      take(0, List.of("id"));
    }
    take(0, PointLayer.XYZ);
    if (pts && free.size() % 3 == 1) {
      take(0, List.of("intensity"));
    }
    first(this::isNormal).ifPresent(start -> take(start, PointLayer.NORMAL));
    first(start -> run(start, column -> column.wholeUpTo(0xff)))
        .or(() -> first(start -> run(start, column -> column.wholeUpTo(0xffff))))
        .or(() -> first(start -> run(start, column -> column.all(v -> v >= 0 && v <= 1))))
        .ifPresent(this::takeColour);
    if (free.size() == 1 && !names.contains("intensity")) {
      take(0, List.of("intensity"));
    }
    free.forEach(k -> names.set(k, "column_" + (k + 1)));
  }

  List<String> names() {
    return names;
  }

  /** Empty if there is none. */
  String doubt() {
    return doubt;
  }

  private void takeColour(int start) {
    boolean bytes = run(start, column -> column.wholeUpTo(0xff));
    boolean four =
        start + 3 < free.size()
            && (bytes ? at(start + 3).wholeUpTo(0xff) : at(start + 3).all(v -> v >= 0 && v <= 1));
    if (four && at(start + 3).all(value -> value == (bytes ? 255 : 1))) {
      take(start + 3, List.of("alpha"));
    } else if (four && doubt.isEmpty()) {
      doubt =
          "its colours may start in column %d or in column %d, and no header says which"
              .formatted(free.get(start) + 1, free.get(start + 1) + 1);
    }
    take(start, PointCloud.RGB);
  }

  /** Whole numbers that only rise, beside three columns of which one has fractions. */
  private boolean numbersRows(Sample.Values column) {
    List<Double> values = column.numbers();
    return values.size() > 1
        && column.wholeUpTo(Integer.MAX_VALUE)
        && IntStream.range(1, values.size()).allMatch(k -> values.get(k) > values.get(k - 1))
        && !run(1, other -> other.all(value -> value == Math.rint(value)));
  }

  /** Some normals may be zero or missing. */
  private boolean isNormal(int start) {
    double[] lengths =
        IntStream.range(0, at(start).numbers().size())
            .mapToDouble(
                row ->
                    Vector3d.length(
                        at(start).numbers().get(row),
                        at(start + 1).numbers().get(row),
                        at(start + 2).numbers().get(row)))
            .filter(length -> length > 0)
            .toArray();
    return lengths.length > 0
        && Arrays.stream(lengths).allMatch(length -> Math.abs(length - 1) < 0.02);
  }

  private Sample.Values at(int place) {
    return columns.get(free.get(place));
  }

  private boolean run(int start, Predicate<Sample.Values> test) {
    return IntStream.range(start, start + 3).mapToObj(this::at).allMatch(test);
  }

  private Optional<Integer> first(IntPredicate threeFrom) {
    return IntStream.range(0, free.size() - 2).filter(threeFrom).boxed().findFirst();
  }

  private void take(int start, List<String> given) {
    for (int k = 0; k < given.size() && start < free.size(); k++) {
      names.set(free.remove(/* index */ start), given.get(k));
    }
  }
}
