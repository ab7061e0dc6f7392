package org.stipple.scene;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A fact that a file states about its points. It is true of rows and not of a layer, since rows are
 * merged, separated and moved. So it is a working column, whose name holds the fact as text, and
 * whose values say whether each row came with it and still lies where the file had it.
 */
public enum Provenance {
  /** The coordinate system. A merged cloud has that of each of its parts. */
  SYSTEM("_system "),
  /** How the file stored its points. A merged cloud has that of the first part that had one. */
  STORAGE("_storage ");

  private static final int IN_PLACE = 1;
  private static final int MOVED = 2;

  private final String prefix;

  Provenance(String prefix) {
    this.prefix = prefix;
  }

  /** A fact, and the state of each row. */
  public record Fact(String text, Column states) {
    public boolean isInPlace(int row) {
      return states.getInt(row) == IN_PLACE;
    }

    public boolean wasMoved(int row) {
      return states.getInt(row) == MOVED;
    }

    public long rowsInPlace() {
      return IntStream.range(0, states.size()).filter(this::isInPlace).count();
    }
  }

  /** States a fact about all rows. */
  public Table add(Table table, String text) {
    return table
        .with(prefix + text, Column.filled(ScalarType.UINT8, table.rows(), IN_PLACE))
        .asWorking(List.of(prefix + text));
  }

  public List<Fact> of(Table table) {
    return table.columns().keySet().stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> new Fact(name.substring(prefix.length()), table.column(name)))
        .toList();
  }

  /** Notes that all rows have left their place. */
  static Table moved(Table table) {
    Table next = table;
    for (Provenance kind : values()) {
      for (Fact fact : kind.of(table)) {
        next =
            next.with(
                kind.prefix + fact.text,
                Column.of(
                    ScalarType.UINT8, table.rows(), row -> fact.states.get(row) == 0 ? 0 : MOVED));
      }
    }
    return next;
  }

  /** What is appended of a table. Each tile of a survey would otherwise add a column. */
  static Table following(Table head, Table tail) {
    return STORAGE.of(head).isEmpty()
        ? tail
        : tail.without(
            STORAGE.of(tail).stream()
                .map(fact -> STORAGE.prefix + fact.text)
                .filter(name -> !head.has(name))
                .toArray(String[]::new));
  }
}
