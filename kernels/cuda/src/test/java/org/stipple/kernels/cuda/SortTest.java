package org.stipple.kernels.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import jcuda.Pointer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.kernels.contract.Tested;

class SortTest {
  private static final int DROPPED = -1;
  private static final int OWN = Shapes.MAX_COUNT + 1;

  private static Buffer holding(Queue queue, int[] words) {
    Buffer buffer = queue.buffer().reserve(4L * words.length);
    buffer.write(0, Pointer.to(words), 4L * words.length);
    return buffer;
  }

  private static int[] words(Queue queue, Buffer buffer) {
    int[] words = new int[(int) buffer.size() / 4];
    queue.finish();
    buffer.read(0, Pointer.to(words), buffer.size());
    return words;
  }

  private static Queue queue() {
    return new Queue(((CudaDevice) Tested.device()).context());
  }

  /** Each entry's value is its place. */
  private static int[] entries(int[] keys) {
    return IntStream.range(0, keys.length).flatMap(i -> IntStream.of(keys[i], i)).toArray();
  }

  private static int[] counts(int given) {
    return Arrays.copyOf(new int[] {given}, Shapes.Size.SORT_COUNTS / 4);
  }

  private static void assertSorts(int count, int mask) {
    int[] keys =
        new Random(count).ints(count).map(key -> key % 7 == 0 ? DROPPED : key & mask).toArray();
    int[] expected =
        IntStream.range(0, count)
            .filter(i -> keys[i] != DROPPED)
            .boxed()
            .sorted((a, b) -> Integer.compareUnsigned(keys[a], keys[b]))
            .flatMapToInt(i -> IntStream.of(keys[i], i))
            .toArray();
    try (Queue queue = queue()) {
      Buffer entries = holding(queue, entries(keys));
      var _ =
          Pipeline.sort(
              queue,
              new Arguments.Sort(
                  entries.address(),
                  queue.buffer().reserve(8L * count).address(),
                  holding(queue, counts(count)).address(),
                  holding(queue, new int[4 * StepMemory.sortChainWords(count)]).address(),
                  holding(queue, new int[Status.BYTES / 4]).address(),
                  0,
                  0,
                  4),
              count);

      assertThat(Arrays.mismatch(Arrays.copyOf(words(queue, entries), expected.length), expected))
          .isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, -2", "3072, -2", "3073, 0", "10000, 0x700f0103"})
  void itIsStableAndLeavesOutDroppedEntries(int count, int mask) {
    assertSorts(count, mask);
  }

  /** On a GPU, more blocks than run at once. */
  @Test
  @Tag("long")
  void itSortsMillions() {
    assertSorts(
        Tested.device().description().contains("stand-in") ? 200_000 : 5_000_000, 0xfff0fff0);
  }

  /**
   * The stand-in runs blocks in turn, so only this shows it predecessors that are not yet through.
   */
  @Test
  void aBlockLooksBackPastBlocksThatHaveOnlyCounted() {
    int count = 3 * Shapes.SORT_BLOCK_ENTRIES + 1;
    int[] chain = new int[StepMemory.sortChainWords(count)];
    chain[0] = 3;
    Arrays.fill(chain, 1, 1 + 3 * Shapes.DIGITS, OWN);
    for (int block = 0; block < 3; block++) {
      chain[1 + block * Shapes.DIGITS] += 10 << block;
    }
    try (Queue queue = queue()) {
      Buffer sorted = holding(queue, new int[2 * count]);
      queue.launch(
          Kernel.SORT_PASS,
          new Arguments.Sort(
              holding(queue, entries(new int[count])).address(),
              sorted.address(),
              holding(queue, counts(count)).address(),
              holding(queue, chain).address(),
              0,
              0,
              0,
              1),
          1,
          1,
          1);

      assertThat(words(queue, sorted)[2 * (10 + 20 + 40) + 1]).isEqualTo(count - 1);
    }
  }
}
