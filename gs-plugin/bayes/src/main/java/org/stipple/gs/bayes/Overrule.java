package org.stipple.gs.bayes;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stipple.scene.Column;
import org.stipple.scene.Rows;
import org.stipple.scene.ScalarType;
import org.stipple.scene.Table;

/** A user's say in a row's class. It takes the place of the mixture's, with a posterior of 1. */
public final class Overrule {
  /** 0 where the mixture decides, and otherwise 1 more than the class's number. */
  public static final String COLUMN = "overruled";

  private Overrule() {}

  public static Rows rows(Table table) {
    Column column = table.columns().get(COLUMN);
    return column == null ? Rows.NONE : Rows.where(table.rows(), row -> column.get(row) > 0);
  }

  /** Gives rows a class, or with null hands them back to the mixture. */
  public static Table set(Table table, Rows rows, @Nullable PointClass kind) {
    Column.Builder said =
        table.has(COLUMN)
            ? table.column(COLUMN).edit()
            : Column.builder(ScalarType.UINT8, table.rows());
    Column.Builder classes = table.column(Classifier.CLASS).edit();
    Column.Builder posteriors = table.column(Classifier.POSTERIOR).edit();
    rows.stream()
        .forEach(
            row -> {
              PointClass next =
                  kind != null
                      ? kind
                      : Collections.max(
                          List.of(PointClass.values()),
                          Comparator.comparingDouble(one -> one.posterior(table, row)));
              said.set(row, kind == null ? 0 : kind.number() + 1);
              classes.set(row, next.number());
              posteriors.set(row, kind == null ? next.posterior(table, row) : 1);
            });
    return table
        .with(COLUMN, said.build())
        .with(Classifier.CLASS, classes.build())
        .with(Classifier.POSTERIOR, posteriors.build());
  }

  /** Puts the user's choices back over classes that were just worked out. */
  static Table enforce(Table table) {
    Column said = table.columns().get(COLUMN);
    Table next = table;
    for (PointClass kind : PointClass.values()) {
      next =
          said == null
              ? next
              : set(
                  next,
                  Rows.where(table.rows(), row -> said.getInt(row) == kind.number() + 1),
                  kind);
    }
    return next;
  }
}
