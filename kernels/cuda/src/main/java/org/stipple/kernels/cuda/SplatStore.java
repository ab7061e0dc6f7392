package org.stipple.kernels.cuda;

import static org.stipple.kernels.cuda.Shapes.CHUNK;
import static org.stipple.kernels.cuda.Shapes.FIRST_PARAMETER;

import java.util.Arrays;
import java.util.Objects;
import jcuda.Pointer;
import org.stipple.kernels.api.Layout;

/**
 * Every plane of every splat, in chunks that a table points to. It grows by adding chunks, and
 * gathers a few slots at a time, so no second copy of the state ever exists.
 */
final class SplatStore {
  private final Queue queue;
  private final Layout layout;
  private final int slots;
  private final Buffer table;
  private long[] chunks = new long[0];
  private int count;

  SplatStore(Queue queue, Layout layout, int count) {
    this.queue = queue;
    this.layout = layout;
    slots = FIRST_PARAMETER + 3 * layout.parameters();
    table = queue.buffer();
    reserve(count);
    this.count = count;
  }

  /** Where a plane lies in a chunk. */
  static int slot(Layout layout, int plane) {
    int parameters = layout.parameters();
    return plane < layout.positionRate()
        ? FIRST_PARAMETER + 3 * (plane % parameters) + plane / parameters
        : plane - layout.positionRate();
  }

  int count() {
    return count;
  }

  long table() {
    return table.address();
  }

  int bytesPerSplat() {
    return slots * Float.BYTES;
  }

  /**
   * Copies planes into a buffer, one after another, and waits. More than one must be parameters.
   */
  void take(int firstPlane, int planes, Buffer to) {
    Objects.checkFromIndexSize(
        firstPlane, planes, planes == 1 ? layout.planes() : layout.parameters());
    copy(
        Kernel.TAKE_PLANES,
        new Arguments.Copy(table(), 0, to.address(), count, slot(layout, firstPlane), 3),
        planes);
    queue.finish();
  }

  void write(int plane, float[] values, Buffer scratch) {
    if (values.length != count) {
      throw new IllegalArgumentException(values.length + " values for " + count + " splats");
    }
    int slot = slot(layout, Objects.checkIndex(plane, layout.planes()));
    scratch.write(0, Pointer.to(values), (long) count * Float.BYTES);
    copy(Kernel.PUT_PLANES, new Arguments.Copy(table(), 0, scratch.address(), count, slot, 1), 1);
  }

  /** Each buffer must have room for at least one plane of the new rows. */
  void gather(int[] rows, boolean[] fresh, Buffer indices, Buffer scratch) {
    int[] marked = new int[rows.length];
    Arrays.setAll(marked, i -> Objects.checkIndex(rows[i], count) ^ (fresh[i] ? -1 : 0));
    reserve(rows.length);
    count = rows.length;
    long planeBytes = (long) count * Float.BYTES;
    indices.write(0, Pointer.to(marked), planeBytes);
    int atOnce = (int) Math.min(slots, scratch.size() / Math.max(1, planeBytes));
    for (int slot = 0; slot < slots && count > 0; slot += atOnce) {
      Arguments.Copy some =
          new Arguments.Copy(table(), indices.address(), scratch.address(), count, slot, 1);
      copy(Kernel.TAKE_PLANES, some, Math.min(atOnce, slots - slot));
      copy(Kernel.PUT_PLANES, some, Math.min(atOnce, slots - slot));
    }
  }

  private void copy(Kernel kernel, Arguments.Copy copy, int planes) {
    queue.launch(kernel, copy, Math.ceilDiv(count, kernel.threads), planes, 1);
  }

  private void reserve(int splats) {
    int old = chunks.length;
    if (Math.ceilDiv(splats, CHUNK) > old) {
      // The driver rounds allocations up to 2 MiB, so many small ones would waste much.
      int added = Math.max(Math.ceilDiv(splats, CHUNK) - old, old / 32);
      long chunkBytes = (long) CHUNK * bytesPerSplat();
      long slab = queue.buffer().reserve(added * chunkBytes).clear(added * chunkBytes).address();
      chunks = Arrays.copyOf(chunks, old + added);
      for (int i = 0; i < added; i++) {
        chunks[old + i] = slab + i * chunkBytes;
      }
      long bytes = (long) chunks.length * Long.BYTES;
      table.reserve(bytes).write(0, Pointer.to(chunks), bytes);
    }
  }
}
