package org.stipple.scene;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of a table's rows. */
public final class Rows {
  public static final Rows NONE = new Rows(new BitSet());

  private final BitSet bits;
  private final int count;

  private Rows(BitSet bits) {
    this.bits = bits;
    count = bits.cardinality();
  }

  public static Rows of(int... rows) {
    BitSet bits = new BitSet();
    Arrays.stream(rows).forEach(bits::set);
    return new Rows(bits);
  }

  /** A bit for each row, from the lowest of the first word on. */
  public static Rows ofWords(long[] words) {
    return new Rows(BitSet.valueOf(words));
  }

  /** The same in bytes. */
  public static Rows ofBytes(byte[] bytes) {
    return new Rows(BitSet.valueOf(bytes));
  }

  public byte[] toBytes() {
    return bits.toByteArray();
  }

  /** One more than the last row. */
  public int end() {
    return bits.length();
  }

  /** Those of so many rows that pass a test, which several threads may make at once. */
  public static Rows where(int rows, IntPredicate test) {
    long[] words = new long[Math.ceilDiv(rows, Long.SIZE)];
    Parallel.forBlocks(
        rows,
        "",
        Progress.NONE,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            words[row / Long.SIZE] |= (test.test(row) ? 1L : 0L) << row;
          }
        });
    return ofWords(words);
  }

  public boolean has(int row) {
    return bits.get(row);
  }

  public int count() {
    return count;
  }

  public boolean isEmpty() {
    return count == 0;
  }

  /** In rising order. */
  public IntStream stream() {
    return bits.stream();
  }

  /**
   * Up to so many, in rising order. The gaps vary, since even ones can fall in with the lines of a
   * scan.
   */
  public int[] sample(int most) {
    int[] chosen = new int[Math.min(most, count)];
    long[] words = bits.toLongArray();
    SplittableRandom random = new SplittableRandom(0);
    for (int i = 0, word = 0, before = 0; i < chosen.length; i++) {
      int rank =
          (int) random.nextLong((long) i * count / chosen.length, (i + 1L) * count / chosen.length);
      while (before + Long.bitCount(words[word]) <= rank) {
        before += Long.bitCount(words[word++]);
      }
      chosen[i] =
          word * Long.SIZE
              + Long.numberOfTrailingZeros(Long.expand(1L << (rank - before), words[word]));
    }
    return chosen;
  }

  public Rows plus(Rows other) {
    return other.isEmpty() ? this : changed(copy -> copy.or(other.bits));
  }

  public Rows minus(Rows other) {
    return bits.intersects(other.bits) ? changed(copy -> copy.andNot(other.bits)) : this;
  }

  public Rows and(Rows other) {
    return changed(copy -> copy.and(other.bits));
  }

  /** The others of so many rows. */
  public Rows complement(int rows) {
    return changed(copy -> copy.flip(0, rows));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Rows rows && count == rows.count && bits.equals(rows.bits);
  }

  @Override
  public int hashCode() {
    return count;
  }

  @Override
  public String toString() {
    return count <= 100 ? bits.toString() : count + " rows";
  }

  long claim(Set<Object> seen) {
    return seen.add(this) ? bits.size() / Byte.SIZE : 0;
  }

  private Rows changed(Consumer<BitSet> change) {
    BitSet copy = (BitSet) bits.clone();
    change.accept(copy);
    return new Rows(copy);
  }
}
