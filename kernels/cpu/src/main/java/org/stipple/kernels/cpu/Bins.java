package org.stipple.kernels.cpu;

import static org.stipple.kernels.cpu.Chunk.ROWS;

import java.util.Arrays;
import org.stipple.kernels.api.Lens;
import org.stipple.kernels.api.Step;

/** Projects the splats for a view, and lists for each tile those that meet it. */
final class Bins {
  private static final int SLICES_PER_WORKER = 4;

  final Viewpoint view = new Viewpoint();
  final Slice[] slices;

  /** See {@link Slice#RECORD}. */
  float[] records = new float[0];

  /** Tile after tile, each pair as its record's number in the high half and its own in the low. */
  long[] entries = new long[0];

  /** The blocks of its tile that each entry is blended into. */
  long[] masks = new long[0];

  /** Where each tile's entries start, and where the last one's end. */
  int[] starts = new int[1];

  int tilesAcross;
  int tiles;

  private int[] recordRows = new int[0];
  private final SplatStore store;
  private final Workers workers;
  private final float[][] scratch;
  private final Workers.Task projectSlice = this::projectSlice;
  private final Workers.Task scatterSlice = (slice, _) -> scatterSlice(slice);

  Bins(SplatStore store, Workers workers, float[][] scratch) {
    this.store = store;
    this.workers = workers;
    this.scratch = scratch;
    slices = new Slice[SLICES_PER_WORKER * workers.count()];
    Arrays.setAll(slices, _ -> new Slice());
  }

  int pairs() {
    return starts[tiles];
  }

  void project(Lens lens, float[] pose, int shDegree, Step.Hindrance hindrance) {
    view.set(lens, pose, shDegree, hindrance);
    tilesAcross = Tiles.across(lens.width());
    tiles = tilesAcross * Tiles.across(lens.height());
    int rows = store.chunkCount() * ROWS;
    if (recordRows.length < rows) {
      recordRows = new int[rows + rows / 8];
      records = new float[Math.multiplyExact(recordRows.length, Slice.RECORD)];
    }
    workers.forEach(slices.length, projectSlice);
  }

  /** Fills the tiles' lists, in the order of the splats. */
  void bin() {
    if (starts.length <= tiles) {
      starts = new int[tiles + 1];
    }
    int total = 0;
    for (Slice slice : slices) {
      slice.firstPair = total;
      total = Math.addExact(total, slice.pairCount);
    }
    int at = 0;
    for (int tile = 0; tile < tiles; tile++) {
      starts[tile] = at;
      for (Slice slice : slices) {
        int count = slice.tileCursors[tile];
        slice.tileCursors[tile] = at;
        at += count;
      }
    }
    starts[tiles] = total;
    if (entries.length < total) {
      entries = new long[Math.addExact(total, total / 4)];
      masks = new long[entries.length];
    }
    workers.forEach(slices.length, scatterSlice);
  }

  private void projectSlice(int index, int worker) {
    Slice slice = slices[index];
    long chunks = store.chunkCount();
    slice.begin(
        (int) (chunks * index / slices.length),
        (int) (chunks * (index + 1) / slices.length),
        tiles,
        records,
        recordRows);
    float[] w = scratch[worker];
    for (int chunk = slice.firstChunk; chunk < slice.endChunk; chunk++) {
      Projection.run(store.chunk(chunk), w, view);
      Projection.drop(w, view.hindrance, chunk * ROWS);
      if (slice.findTiles(w, view)) {
        Shading.run(store.chunk(chunk), w, view);
        slice.add(w, chunk, store.rowsIn(chunk), tilesAcross);
      }
    }
    slice.countPairs();
  }

  private void scatterSlice(int index) {
    Slice slice = slices[index];
    int[] cursors = slice.tileCursors;
    for (int pair = 0; pair < slice.pairCount; pair++) {
      entries[cursors[slice.pairTiles[pair]]++] =
          ((long) slice.pairRecords[pair] << 32) | (slice.firstPair + pair);
    }
  }

  /** Where an entry's record starts. */
  static int record(long entry) {
    return (int) (entry >>> 32) * Slice.RECORD;
  }

  static int pair(long entry) {
    return (int) entry;
  }
}
