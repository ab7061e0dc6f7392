package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableTest {
  private static final int ROWS = 150_000;

  private static Table numbered(int rows) {
    return Table.ofRows(rows)
        .with("a", Column.of(ScalarType.FLOAT32, rows, row -> row))
        .with("b", Column.of(ScalarType.UINT8, rows, row -> row % 251));
  }

  @ParameterizedTest
  @EnumSource(ScalarType.class)
  void gatherAndAppendKeepValuesAcrossChunks(ScalarType type) {
    Column column = Column.of(type, ROWS, row -> row % 100);
    int[] rows = new Random(1).ints(ROWS, 0, ROWS).toArray();
    float[] joined = column.append(column.gather(rows)).toFloats();
    float[] expected = new float[2 * ROWS];
    for (int row = 0; row < ROWS; row++) {
      expected[row] = row % 100;
      expected[ROWS + row] = rows[row] % 100;
    }
    assertThat(joined).isEqualTo(expected);
  }

  @Test
  void integersAreRoundedAndClamped() {
    double[] values = {-3, 1.6, 300};
    assertThat(Column.of(ScalarType.UINT8, 3, row -> values[row]).toFloats())
        .containsExactly(0, 2, 255);
    assertThat(Column.of(ScalarType.UINT32, 1, _ -> 4e9).get(0)).isEqualTo(4e9);
  }

  @Test
  void anEditLeavesTheOriginalAndSharesUntouchedChunks() {
    Column original = numbered(ROWS).column("a");
    Column.Builder builder = original.edit();
    builder.set(70_000, -1);
    Column edited = builder.build();
    builder.set(70_000, -2);

    assertThat(original.get(70_000)).isEqualTo(70_000);
    assertThat(edited.get(70_000)).isEqualTo(-1);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    assertThat(original.claim(seen)).isEqualTo(4L * ROWS);
    assertThat(edited.claim(seen)).isEqualTo(4L * 65_536);
  }

  @Test
  void rowsKeepTheirIdsAndNewRowsNeverReuseOne() {
    Table kept = numbered(6).keep(row -> row == 1 || row == 3);
    Table grown = kept.append(kept);
    assertThat(IntStream.range(0, 4).mapToLong(grown::id)).containsExactly(1L, 3L, 6L, 7L);
    assertThat(grown.column("b").toFloats()).containsExactly(1, 3, 1, 3);
  }

  @Test
  void appendFillsMissingColumnsWithZeros() {
    Table joined = numbered(2).append(Table.ofRows(1).with("c", Column.of(new float[] {7})));
    assertThat(joined.column("a").toFloats()).containsExactly(0, 1, 0);
    assertThat(joined.column("c").toFloats()).containsExactly(0, 0, 7);
  }
}
