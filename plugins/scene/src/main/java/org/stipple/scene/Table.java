package org.stipple.scene;

import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Immutable named columns of equal length. Rows are chosen, added and dropped only here, across all
 * columns at once, so that no column can fall out of step. Each row keeps its id for life.
 *
 * <p>Working columns are Stipple's own notes, and no export has them.
 */
public final class Table {
  private final int rows;
  private final Map<String, Column> columns;

  /** Null while each row's id is its index. */
  private final @Nullable Column ids;

  private final long nextId;
  private final Set<String> working;

  private Table(
      int rows,
      Map<String, Column> columns,
      @Nullable Column ids,
      long nextId,
      Set<String> working) {
    this.rows = rows;
    this.columns = Collections.unmodifiableMap(columns);
    this.ids = ids;
    this.nextId = nextId;
    this.working = working;
  }

  /** A table with rows and, as yet, no columns. */
  public static Table ofRows(int rows) {
    return new Table(rows, Map.of(), null, rows, Set.of());
  }

  /**
   * All that makes a table.
   *
   * @param ids null while each row's id is its index
   * @param nextId that of the next row to be added
   */
  public record Parts(
      int rows, List<Named> columns, @Nullable Column ids, long nextId, List<String> working) {
    /** Fails if they do not fit together. */
    public Table table() {
      Map<String, Column> byName = new LinkedHashMap<>();
      columns.forEach(column -> byName.put(Objects.requireNonNull(column.name), column.values));
      if (rows < 0
          || (ids != null && ids.size() != rows)
          || byName.values().stream().anyMatch(column -> column.size() != rows)) {
        throw new IllegalArgumentException("a table's columns differ in length");
      }
      return new Table(rows, byName, ids, nextId, Set.copyOf(working));
    }
  }

  /** A column with its name. */
  public record Named(String name, Column values) {}

  public Parts parts() {
    return new Parts(
        rows,
        columns.entrySet().stream()
            .map(column -> new Named(column.getKey(), column.getValue()))
            .toList(),
        ids,
        nextId,
        working.stream().sorted().toList());
  }

  /** The same table, whose next row gets this id unless a row has that or a greater one. */
  public Table continuingFrom(long id) {
    long least = IntStream.range(0, rows).mapToLong(this::id).max().orElse(-1) + 1;
    return new Table(rows, columns, ids, ids == null ? nextId : Math.max(id, least), working);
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
    return new Table(rows, next, ids, nextId, working);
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
    return new Table(rows, next, ids, nextId, working);
  }

  /** The same table, in which these are working columns too. */
  public Table asWorking(Collection<String> names) {
    return new Table(
        rows,
        columns,
        ids,
        nextId,
        Stream.concat(working.stream(), names.stream()).collect(Collectors.toUnmodifiableSet()));
  }

  public Table withoutWorking() {
    return without(working.toArray(String[]::new));
  }

  /**
   * The names that users are shown: all but those of working columns that start with an underscore.
   */
  public List<String> shownNames() {
    return columns.keySet().stream()
        .filter(name -> !(name.startsWith("_") && working.contains(name)))
        .toList();
  }

  /**
   * A copy in which these rows have another table's values, in order, in the columns that differ
   * from {@code before}'s.
   */
  Table scatter(int[] chosen, Table before, Table after) {
    Table next = this;
    for (Map.Entry<String, Column> column : after.columns.entrySet()) {
      if (!column.getValue().equals(before.columns.get(column.getKey()))) {
        next =
            next.with(
                column.getKey(),
                columnOrZeros(column.getKey(), column.getValue().type())
                    .scatter(chosen, column.getValue()));
      }
    }
    return next;
  }

  /** The rows here that have the ids of some rows of an earlier table. */
  Rows following(Rows earlier, Table from) {
    if (earlier.isEmpty() || (rows == from.rows && Objects.equals(ids, from.ids))) {
      return earlier;
    }
    BitSet wanted = new BitSet();
    earlier.stream().forEach(row -> wanted.set(Math.toIntExact(from.id(row))));
    return Rows.where(rows, row -> wanted.get(Math.toIntExact(id(row))));
  }

  /** The given rows, in the given order. To duplicate rows, gather them and append the result. */
  public Table gather(int[] chosen) {
    Map<String, Column> next = new LinkedHashMap<>();
    List<Column> gathered =
        List.copyOf(columns.values()).parallelStream()
            .map(column -> column.gather(chosen))
            .toList();
    columns.keySet().forEach(name -> next.put(name, gathered.get(next.size())));
    Column nextIds = Column.of(ScalarType.UINT32, chosen.length, row -> (double) id(chosen[row]));
    return new Table(chosen.length, next, nextIds, nextId, working);
  }

  /** Drops the rows that fail the test. */
  public Table keep(IntPredicate test) {
    int passed = 0;
    while (passed < rows && test.test(passed)) {
      passed++;
    }
    return passed == rows
        ? this
        : gather(
            IntStream.concat(
                    IntStream.range(0, passed), IntStream.range(passed + 1, rows).filter(test))
                .toArray());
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
    return new Table(
        Math.addExact(rows, tail.rows),
        next,
        nextIds,
        nextId + tail.rows,
        Stream.concat(working.stream(), tail.working.stream().filter(name -> !has(name)))
            .collect(Collectors.toUnmodifiableSet()));
  }

  long claim(Set<Object> seen) {
    if (!seen.add(this)) {
      return 0;
    }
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
