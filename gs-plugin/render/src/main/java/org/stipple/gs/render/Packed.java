package org.stipple.gs.render;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stipple.gs.splats.Antialiasing;
import org.stipple.gs.splats.Harmonics;
import org.stipple.gs.splats.SplatLayer;
import org.stipple.scene.Column;
import org.stipple.scene.Parallel;
import org.stipple.scene.PointLayer;
import org.stipple.scene.Progress;
import org.stipple.scene.Table;

/**
 * A layer, packed. A row keeps its slot through edits, and a deleted row's slot is only hidden, so
 * that an edit changes few pages.
 */
final class Packed {
  /** The tint of a slot that is not drawn. */
  static final int HIDDEN = 0xff000000;

  /** So that nodes of one layer share its memory. */
  private static final Map<Table, WeakReference<Packed>> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Rows whose every column fits into the cache. */
  private static final int BLOCK = 128;

  final Pack pack;
  private final int[] slotOfRow;
  private final int[] slotOfId;

  /** Built when a device first proves too slow for these splats. */
  final Pyramid.Later pyramid;

  private Packed(Pack pack, int[] slotOfRow, int[] slotOfId, @Nullable Packed before) {
    this.pack = pack;
    this.slotOfRow = slotOfRow;
    this.slotOfId = slotOfId;
    pyramid =
        before != null && before.pack.equals(pack)
            ? before.pyramid
            : new Pyramid.Later(pack, before == null);
  }

  static Packed of(SplatLayer splats, @Nullable Packed before) {
    Packed packed =
        Optional.ofNullable(KNOWN.get(splats.table()))
            .map(WeakReference::get)
            .orElseGet(() -> make(splats, before));
    KNOWN.put(splats.table(), new WeakReference<>(packed));
    return packed;
  }

  /** Each slot's tint, or null if none has one. */
  @Nullable Plane marks(@Nullable IntUnaryOperator tintOfRow) {
    if (tintOfRow == null && slotOfRow.length == pack.slots()) {
      return null;
    }
    Plane marks = new Plane(1, pack.slots());
    Arrays.stream(marks.pages).forEach(page -> Arrays.fill(page, HIDDEN));
    Parallel.forBlocks(
        slotOfRow.length,
        "",
        Progress.NONE,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            marks.page(slotOfRow[row])[marks.offset(slotOfRow[row])] =
                tintOfRow == null ? 0 : tintOfRow.applyAsInt(row);
          }
        });
    return marks;
  }

  /** Whether a row is shown, and reaches as far as a line. */
  boolean isNear(int row, @Nullable Plane marks, Vector3dc from, Vector3dc along) {
    int slot = slotOfRow[row];
    int[] page = pack.places().page(slot);
    int at = pack.places().offset(slot);
    Vector3d away =
        new Vector3d(
                Float.intBitsToFloat(page[at]),
                Float.intBitsToFloat(page[at + 1]),
                Float.intBitsToFloat(page[at + 2]))
            .sub(from);
    double reach = Codec.reach(page[at + 3]);
    return away.cross(along).lengthSquared() <= reach * reach * along.lengthSquared()
        && !hides(marks, slot);
  }

  static boolean hides(@Nullable Plane marks, int slot) {
    return marks != null && marks.page(slot)[marks.offset(slot)] >>> 24 == HIDDEN >>> 24;
  }

  private static Packed make(SplatLayer splats, @Nullable Packed before) {
    Table table = splats.table();
    int rows = table.rows();
    int ids = IntStream.range(0, rows).map(row -> (int) table.id(row)).max().orElse(-1) + 1;
    Pack inOrder = encode(splats);
    if (before != null && before.pack.degree() == inOrder.degree()) {
      int[] slotOfId = Arrays.copyOf(before.slotOfId, Math.max(ids, before.slotOfId.length));
      Arrays.fill(slotOfId, before.slotOfId.length, slotOfId.length, -1);
      int[] slotOfRow = new int[rows];
      BitSet taken = new BitSet();
      int slots = before.pack.slots();
      for (int row = 0; row < rows; row++) {
        int id = (int) table.id(row);
        slotOfId[id] = slotOfId[id] < 0 || taken.get(slotOfId[id]) ? slots++ : slotOfId[id];
        slotOfRow[row] = slotOfId[id];
        taken.set(slotOfRow[row]);
      }
      // Hidden slots cost time in every frame, so a layer that has lost a quarter starts afresh.
      if (slots - rows <= slots / 4) {
        return new Packed(
            scatter(inOrder, slotOfRow, slots, before.pack).sharing(before.pack),
            slotOfRow,
            slotOfId,
            before);
      }
    }
    int[] slotOfId = new int[ids];
    Arrays.fill(slotOfId, -1);
    IntStream.range(0, rows).forEach(row -> slotOfId[(int) table.id(row)] = row);
    return new Packed(inOrder, IntStream.range(0, rows).toArray(), slotOfId, before);
  }

  private static Pack scatter(Pack inOrder, int[] slotOfRow, int slots, Pack old) {
    Pack pack = Pack.blank(slots, old.degree());
    IntStream.range(0, old.slots()).parallel().forEach(slot -> pack.copy(slot, old, slot));
    IntStream.range(0, slotOfRow.length)
        .parallel()
        .forEach(row -> pack.copy(slotOfRow[row], inOrder, row));
    return pack;
  }

  private static Pack encode(SplatLayer splats) {
    int degree = splats.shDegree();
    Pack pack = Pack.blank(splats.count(), degree);
    Column[] columns =
        splats.columns(
            Stream.of(
                    PointLayer.XYZ,
                    SplatLayer.ROTATION,
                    SplatLayer.SCALE,
                    List.of(SplatLayer.OPACITY),
                    IntStream.range(0, 3 + 3 * Harmonics.restCount(degree))
                        .mapToObj(k -> SplatLayer.harmonicName(degree, k / 3, k % 3))
                        .toList())
                .flatMap(List::stream)
                .toList());
    Column antialiasing = Antialiasing.of(splats.table()).orElse(null);
    Parallel.forBlocks(
        splats.count(),
        "",
        Progress.NONE,
        (from, to) -> {
          float[][] values = new float[columns.length][BLOCK];
          Codec splat = new Codec();
          for (int row = from; row < to; row++) {
            int i = row % BLOCK;
            for (int k = 0; i == 0 && k < columns.length; k++) {
              columns[k].copyTo(row, Math.min(BLOCK, to - row), values[k]);
            }
            splat.centre.set(values[0][i], values[1][i], values[2][i]);
            splat.turn.set(values[4][i], values[5][i], values[6][i], values[3][i]);
            for (int k = 0; k < 3; k++) {
              splat.logScale[k] = values[7 + k][i];
              splat.colour[k] = (float) Harmonics.toColour(values[11 + k][i]);
            }
            splat.opacity = (float) (1 / (1 + Math.exp(-values[10][i])));
            splat.antialiasing = antialiasing == null ? 0 : antialiasing.getFloat(row);
            for (int k = 14; k < columns.length; k++) {
              splat.harmonics[k - 14] = values[k][i];
            }
            splat.write(pack, row);
          }
        });
    return pack;
  }
}
