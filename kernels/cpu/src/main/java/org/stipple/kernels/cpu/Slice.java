package org.stipple.kernels.cpu;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LE;
import static org.stipple.kernels.cpu.Chunk.CAMERA;
import static org.stipple.kernels.cpu.Chunk.CENTRE;
import static org.stipple.kernels.cpu.Chunk.COLOUR;
import static org.stipple.kernels.cpu.Chunk.LOG2_OPACITY;
import static org.stipple.kernels.cpu.Chunk.REACH;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.WHITENING;
import static org.stipple.kernels.cpu.Lanes.LANES;
import static org.stipple.kernels.cpu.Lanes.load;
import static org.stipple.kernels.cpu.Lanes.splat;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * What a view draws of a run of chunks: a record for each splat on the screen, and a pair for each
 * tile that its box meets. Pairs go by splat and then by tile, however the chunks are sliced.
 */
final class Slice {
  /**
   * A record: the centre (2), the whitening (3), log2 of the opacity, the colour (3), then depth,
   * 1, 0.
   */
  static final int RECORD = 12;

  static final int COLOUR_CHANNELS = 6;
  static final int DEPTH_CHANNELS = 9;

  int firstChunk;
  int endChunk;

  /** Shared by all slices. Each fills the records from its first row's number on, with no gaps. */
  private float[] records = new float[0];

  private int[] recordRows = new int[0];
  private int nextRecord;

  int[] pairTiles = new int[0];
  int[] pairRecords = new int[0];
  int pairCount;

  /** Where this slice's pairs start among those of all slices. */
  int firstPair;

  /** This slice's pairs in each tile; once all are counted, its next place in each tile's list. */
  int[] tileCursors = new int[0];

  /** The first and last tile of each splat in a chunk, for x and then y. */
  private final int[] boxes = new int[4 * ROWS];

  void begin(int from, int to, int tiles, float[] allRecords, int[] allRecordRows) {
    firstChunk = from;
    endChunk = to;
    records = allRecords;
    recordRows = allRecordRows;
    nextRecord = from * ROWS;
    pairCount = 0;
    if (tileCursors.length < tiles) {
      tileCursors = new int[tiles];
    }
    Arrays.fill(tileCursors, 0);
  }

  /** Finds the tiles of a projected chunk, and says whether it has any. */
  boolean findTiles(float[] w, Viewpoint view) {
    boolean across = findRange(w, 0, view.size(0));
    return findRange(w, 1, view.size(1)) && across;
  }

  /** Adds the splats of a chunk that has been through {@link #findTiles} and shaded. */
  void add(float[] w, int chunk, int rows, int tilesAcross) {
    for (int i = 0; i < rows; i++) {
      int left = boxes[i];
      int columns = boxes[ROWS + i] - left + 1;
      int top = boxes[2 * ROWS + i];
      int lines = boxes[3 * ROWS + i] - top + 1;
      if (columns > 0 && lines > 0) {
        addPairs(top * tilesAcross + left, columns, lines, tilesAcross);
        addRecord(w, i, chunk * ROWS + i);
      }
    }
  }

  void countPairs() {
    for (int pair = 0; pair < pairCount; pair++) {
      tileCursors[pairTiles[pair]]++;
    }
  }

  /** The splat of a pair. */
  int row(int pair) {
    return recordRows[pairRecords[pair]];
  }

  private boolean findRange(float[] w, int axis, int pixels) {
    boolean any = false;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector centre = load(w, CENTRE + axis * ROWS + i);
      FloatVector reach = load(w, REACH + axis * ROWS + i);
      FloatVector low = centre.sub(reach);
      FloatVector high = centre.add(reach);
      VectorMask<Float> inside = low.compare(LE, pixels - 1f).and(high.compare(GE, 0f));
      any |= inside.anyTrue();
      FloatVector first = splat(pixels + Tiles.SIZE).blend(low.max(0f).add(0.499f), inside);
      FloatVector last = splat(0f).blend(high.min(pixels - 1f).sub(0.499f), inside);
      Lanes.round(first).lanewise(ASHR, 5).intoArray(boxes, 2 * axis * ROWS + i);
      Lanes.round(last).lanewise(ASHR, 5).intoArray(boxes, (2 * axis + 1) * ROWS + i);
    }
    return any;
  }

  private void addPairs(int corner, int columns, int lines, int tilesAcross) {
    int end = Math.addExact(pairCount, columns * lines);
    if (end + 4 > pairTiles.length) {
      pairTiles = Arrays.copyOf(pairTiles, end + end / 2 + 1024);
      pairRecords = Arrays.copyOf(pairRecords, pairTiles.length);
    }
    int[] tiles = pairTiles;
    int at = pairCount;
    if (columns <= 2 && lines <= 2) {
      // Most splats are this small. Writing four pairs and keeping some avoids unpredictable loops.
      tiles[at] = corner;
      tiles[at + 1] = corner + 1;
      tiles[at + columns] = corner + tilesAcross;
      tiles[at + 3] = corner + tilesAcross + 1;
      pairRecords[at] = nextRecord;
      pairRecords[at + 1] = nextRecord;
      pairRecords[at + 2] = nextRecord;
      pairRecords[at + 3] = nextRecord;
    } else {
      for (int line = 0; line < lines; line++) {
        for (int column = 0; column < columns; column++, at++) {
          tiles[at] = corner + line * tilesAcross + column;
          pairRecords[at] = nextRecord;
        }
      }
    }
    pairCount = end;
  }

  private void addRecord(float[] w, int i, int row) {
    float[] to = records;
    int at = nextRecord * RECORD;
    to[at] = w[CENTRE + i];
    to[at + 1] = w[CENTRE + ROWS + i];
    to[at + 2] = w[WHITENING + i];
    to[at + 3] = w[WHITENING + ROWS + i];
    to[at + 4] = w[WHITENING + 2 * ROWS + i];
    to[at + 5] = w[LOG2_OPACITY + i];
    to[at + COLOUR_CHANNELS] = w[COLOUR + i];
    to[at + COLOUR_CHANNELS + 1] = w[COLOUR + ROWS + i];
    to[at + COLOUR_CHANNELS + 2] = w[COLOUR + 2 * ROWS + i];
    to[at + DEPTH_CHANNELS] = w[CAMERA + 2 * ROWS + i];
    to[at + DEPTH_CHANNELS + 1] = 1;
    recordRows[nextRecord++] = row;
  }
}
