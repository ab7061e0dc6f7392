package org.stipple.gs.training;

import java.util.List;
import java.util.stream.IntStream;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Rows;
import org.stipple.scene.Similarity;
import org.stipple.scene.Table;

/**
 * An unfinished run's parameters in its own frame, as working columns. The way to the capture's
 * frame and back rounds them, and a run that is continued must end as if it had never stopped.
 */
final class ExactColumns {
  private static final String PREFIX = "_exact_";

  private ExactColumns() {}

  /** Copies the parameters that a transform changes. They must be in the training frame. */
  static SplatLayer add(SplatLayer splats) {
    Table table = splats.table();
    List<String> names = changed(splats);
    for (String name : names) {
      table = table.with(PREFIX + name, table.column(name));
    }
    return splats.withTable(table.asWorking(names.stream().map(name -> PREFIX + name).toList()));
  }

  /** In the training frame, with the exact values in each row that has not been edited since. */
  static SplatLayer restore(SplatLayer splats, Similarity toCapture) {
    SplatLayer rounded = splats.moved(toCapture.inverse());
    List<String> names = changed(splats);
    Table table = rounded.table();
    if (names.stream().allMatch(name -> splats.table().has(PREFIX + name))) {
      Table exact = splats.table();
      for (String name : names) {
        exact = exact.with(name, exact.column(PREFIX + name));
      }
      Column[] given = splats.columns(names);
      Column[] expected = splats.withTable(exact).moved(toCapture).columns(names);
      int[] same =
          Rows.where(
                  splats.count(),
                  row ->
                      IntStream.range(0, given.length)
                          .allMatch(k -> given[k].get(row) == expected[k].get(row)))
              .stream()
              .toArray();
      for (String name : names) {
        table = table.with(name, table.column(name).scatter(same, exact.column(name).gather(same)));
      }
    }
    return rounded.withTable(
        table.without(
            table.columns().keySet().stream()
                .filter(name -> name.startsWith(PREFIX))
                .toArray(String[]::new)));
  }

  private static List<String> changed(SplatLayer splats) {
    return SplatLayer.columnNames(splats.shDegree()).stream()
        .filter(name -> !name.equals(SplatLayer.OPACITY) && !SplatLayer.DC.contains(name))
        .toList();
  }
}
