package org.stipple.scene;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Immutable named columns of equal length. Rows are chosen, added and dropped only here, across all
 * columns at once, so that no column can fall out of step. Each row keeps its id for life.
 */
public final class Table {
  private final int rows;
  private final Map<String, Column> columns;

  /** Null while each row's id is its index. */
  private final @Nullable Column ids;

  private final long nextId;

  private Table(int rows, Map<String, Column> columns, @Nullable Column ids, long nextId) {
    this.rows = rows;
    this.columns = Collections.unmodifiableMap(columns);
    this.ids = ids;
    this.nextId = nextId;
  }

  /** A table with rows and, as yet, no columns. */
  public static Table ofRows(int rows) {
    return new Table(rows, Map.of(), null, rows);
  }

  public int rows() {
    return rows;
  }

  /** The columns by name, in the order in which they were added. */
  public Map<String, Column> columns() {
    return columns;
  }

  public boolean has(String name) {
    return columns.containsKey(name);
  }

  public Column column(String name) {
    Column column = columns.get(name);
    if (column == null) {
      throw new IllegalArgumentException("There is no column named " + name);
    }
    return column;
  }

  public long id(int row) {
    return ids == null ? row : (long) ids.get(row);
  }

  /** Adds a column, or replaces the one of that name. */
  public Table with(String name, Column column) {
    if (column.size() != rows) {
      throw new IllegalArgumentException(
          "Column " + name + " has " + column.size() + " rows, and its table " + rows);
    }
    Map<String, Column> next = new LinkedHashMap<>(columns);
    next.put(name, column);
    return new Table(rows, next, ids, nextId);
  }

  /** Adds or replaces a float column for each name. */
  public Table withFloats(List<String> names, float[]... values) {
    Table next = this;
    for (int k = 0; k < values.length; k++) {
      next = next.with(names.get(k), Column.of(values[k]));
    }
    return next;
  }

  public Table without(String... names) {
    Map<String, Column> next = new LinkedHashMap<>(columns);
    next.keySet().removeAll(List.of(names));
    return new Table(rows, next, ids, nextId);
  }

  /** The given rows, in the given order. To duplicate rows, gather them and append the result. */
  public Table gather(int[] chosen) {
    Map<String, Column> next = new LinkedHashMap<>();
    columns.forEach((name, column) -> next.put(name, column.gather(chosen)));
    Column nextIds = Column.of(ScalarType.UINT32, chosen.length, row -> (double) id(chosen[row]));
    return new Table(chosen.length, next, nextIds, nextId);
  }

  /** Drops the rows that fail the test. */
  public Table keep(IntPredicate test) {
    int[] kept = IntStream.range(0, rows).filter(test).toArray();
    return kept.length == rows ? this : gather(kept);
  }

  /**
   * Adds another table's rows under new ids. A column that only one side has is zero on the other.
   */
  public Table append(Table tail) {
    Map<String, Column> next = new LinkedHashMap<>();
    columns.forEach(
        (name, column) -> next.put(name, column.append(tail.columnOrZeros(name, column.type()))));
    tail.columns.forEach(
        (name, column) ->
            next.computeIfAbsent(name, _ -> columnOrZeros(name, column.type()).append(column)));
    Column nextIds =
        ids == null
            ? null
            : ids.append(Column.of(ScalarType.UINT32, tail.rows, row -> (double) (nextId + row)));
    return new Table(Math.addExact(rows, tail.rows), next, nextIds, nextId + tail.rows);
  }

  long claim(Set<Object> seen) {
    long bytes = ids == null ? 0 : ids.claim(seen);
    for (Column column : columns.values()) {
      bytes += column.claim(seen);
    }
    return bytes;
  }

  private Column columnOrZeros(String name, ScalarType type) {
    return has(name) ? column(name) : Column.builder(type, rows).build();
  }
}
