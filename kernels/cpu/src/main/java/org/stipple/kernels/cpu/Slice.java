package org.stipple.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LE;
import static org.stipple.kernels.cpu.Chunk.CAMERA;
import static org.stipple.kernels.cpu.Chunk.CENTRE;
import static org.stipple.kernels.cpu.Chunk.COLOUR;
import static org.stipple.kernels.cpu.Chunk.LEVEL;
import static org.stipple.kernels.cpu.Chunk.REACH;
import static org.stipple.kernels.cpu.Chunk.ROWS;
import static org.stipple.kernels.cpu.Chunk.TEMP;
import static org.stipple.kernels.cpu.Chunk.WHITENING;
import static org.stipple.kernels.cpu.Lanes.FLOATS;
import static org.stipple.kernels.cpu.Lanes.LANES;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * What a view draws of a run of chunks: a record for each splat on the screen, and a pair for each
 * tile that its box meets. Pairs go by splat and then by tile, however the chunks are sliced.
 */
final class Slice {
  /** A record: the centre (2), the whitening (3), the level, the colour (3), then depth, 1, 0. */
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
    // The counts stay in locals: slices lie side by side in memory, and other cores are writing
    // theirs.
    int pairs = pairCount;
    int record = nextRecord;
    for (int i = 0; i < rows; i++) {
      int left = boxes[i];
      int columns = boxes[ROWS + i] - left + 1;
      int top = boxes[2 * ROWS + i];
      int lines = boxes[3 * ROWS + i] - top + 1;
      if (Math.min(columns, lines) > 0) {
        addPairs(pairs, record, top * tilesAcross + left, columns, lines, tilesAcross);
        pairs += columns * lines;
        writeRecord(w, i, record * RECORD);
        recordRows[record++] = chunk * ROWS + i;
      }
    }
    pairCount = pairs;
    nextRecord = record;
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
    boolean any = findPixels(w, axis * ROWS, pixels - 1f);
    toTiles(w, TEMP, 0.499f, pixels - 1f, 2 * axis * ROWS);
    toTiles(w, TEMP + ROWS, -0.499f, pixels - 1f, (2 * axis + 1) * ROWS);
    return any;
  }

  /**
   * Where each box starts and ends. One that misses the picture starts at its end and ends before
   * its start.
   */
  private static boolean findPixels(float[] w, int axis, float lastPixel) {
    boolean any = false;
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector centre = fromArray(FLOATS, w, CENTRE + axis + i);
      FloatVector reach = fromArray(FLOATS, w, REACH + axis + i);
      FloatVector low = centre.sub(reach);
      FloatVector high = centre.add(reach);
      VectorMask<Float> inside = low.compare(LE, lastPixel).and(high.compare(GE, 0f));
      any |= inside.anyTrue();
      broadcast(FLOATS, lastPixel).blend(low.max(0f), inside).intoArray(w, TEMP + i);
      broadcast(FLOATS, -1f).blend(high, inside).intoArray(w, TEMP + ROWS + i);
    }
    return any;
  }

  /** With a bias of just under a half, rounding gives the ceiling or the floor. */
  private void toTiles(float[] w, int plane, float bias, float lastPixel, int to) {
    for (int i = 0; i < ROWS; i += LANES) {
      FloatVector pixel = fromArray(FLOATS, w, plane + i).add(bias).min(lastPixel);
      pixel
          .add(Lanes.ROUNDER)
          .reinterpretAsInts()
          .sub(Lanes.ROUNDER_BITS)
          .lanewise(ASHR, 5)
          .intoArray(boxes, to + i);
    }
  }

  private void addPairs(
      int first, int record, int corner, int columns, int lines, int tilesAcross) {
    int count = columns * lines;
    int end = Math.addExact(first, count);
    if (end + 4 > pairTiles.length) {
      pairTiles = Arrays.copyOf(pairTiles, end + end / 2 + 1024);
      pairRecords = Arrays.copyOf(pairRecords, pairTiles.length);
    }
    int[] tiles = pairTiles;
    int[] owners = pairRecords;
    if (Math.max(columns, lines) <= 2) {
      // Most splats are this small. Writing four pairs and keeping some avoids an unpredictable
      // loop.
      tiles[first] = corner;
      tiles[first + 1] = corner + 1;
      tiles[first + columns] = corner + tilesAcross;
      tiles[first + 3] = corner + tilesAcross + 1;
      owners[first] = record;
      owners[first + 1] = record;
      owners[first + 2] = record;
      owners[first + 3] = record;
    } else {
      for (int at = first, tile = corner, column = 0; at < end; at++) {
        tiles[at] = tile;
        owners[at] = record;
        column = column + 1 == columns ? 0 : column + 1;
        tile += column == 0 ? tilesAcross - columns + 1 : 1;
      }
    }
  }

  private void writeRecord(float[] w, int i, int at) {
    float[] to = records;
    to[at] = w[CENTRE + i];
    to[at + 1] = w[CENTRE + ROWS + i];
    to[at + 2] = w[WHITENING + i];
    to[at + 3] = w[WHITENING + ROWS + i];
    to[at + 4] = w[WHITENING + 2 * ROWS + i];
    to[at + 5] = w[LEVEL + i];
    to[at + COLOUR_CHANNELS] = w[COLOUR + i];
    to[at + COLOUR_CHANNELS + 1] = w[COLOUR + ROWS + i];
    to[at + COLOUR_CHANNELS + 2] = w[COLOUR + 2 * ROWS + i];
    to[at + DEPTH_CHANNELS] = w[CAMERA + 2 * ROWS + i];
    to[at + DEPTH_CHANNELS + 1] = 1;
  }
}
