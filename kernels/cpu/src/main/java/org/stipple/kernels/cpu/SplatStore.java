package org.stipple.kernels.cpu;

import static org.stipple.kernels.cpu.Chunk.ROWS;

import org.stipple.kernels.api.Layout;

/**
 * Every plane of every splat, chunk by chunk. Rows past the count in the last chunk mean nothing.
 */
final class SplatStore {
  final Layout layout;
  private int count;
  private float[][] chunks;

  SplatStore(Layout layout, int count) {
    this.layout = layout;
    this.count = count;
    this.chunks = new float[Math.ceilDiv(count, ROWS)][layout.planes() * ROWS];
  }

  int count() {
    return count;
  }

  int chunkCount() {
    return chunks.length;
  }

  float[] chunk(int index) {
    return chunks[index];
  }

  int rowsIn(int chunk) {
    return Math.min(ROWS, count - chunk * ROWS);
  }

  float[] read(int plane) {
    float[] values = new float[count];
    for (int chunk = 0; chunk < chunks.length; chunk++) {
      System.arraycopy(chunks[chunk], plane * ROWS, values, chunk * ROWS, rowsIn(chunk));
    }
    return values;
  }

  void write(int plane, float[] values) {
    if (values.length != count) {
      throw new IllegalArgumentException(values.length + " values for " + count + " splats");
    }
    for (int chunk = 0; chunk < chunks.length; chunk++) {
      System.arraycopy(values, chunk * ROWS, chunks[chunk], plane * ROWS, rowsIn(chunk));
    }
  }

  void gather(int[] rows, boolean[] fresh, Workers workers) {
    float[][] old = chunks;
    float[][] next = new float[Math.ceilDiv(rows.length, ROWS)][];
    workers.forEach(
        next.length,
        (chunk, _) -> {
          float[] target = new float[layout.planes() * ROWS];
          int first = chunk * ROWS;
          int size = Math.min(ROWS, rows.length - first);
          for (int plane = 0; plane < layout.planes(); plane++) {
            boolean moment = layout.isMoment(plane);
            for (int i = 0; i < size; i++) {
              int row = rows[first + i];
              target[plane * ROWS + i] =
                  moment && fresh[first + i] ? 0 : old[row / ROWS][plane * ROWS + row % ROWS];
            }
          }
          next[chunk] = target;
        });
    chunks = next;
    count = rows.length;
  }
}
