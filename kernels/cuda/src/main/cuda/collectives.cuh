// Sums over a warp, a block and a grid.
#pragma once
#include "constants.cuh"

DEVICE int lane() { return threadIdx.x % WARP; }
DEVICE int warp() { return threadIdx.x / WARP; }

// How many of a mask's lanes come before this one.
DEVICE int rankIn(unsigned mask) { return __popc(mask & ((1u << lane()) - 1)); }

DEVICE float warpSum(float value) {
#pragma unroll
  for (int step = WARP / 2; step > 0; step /= 2) value += __shfl_xor_sync(ALL_LANES, value, step);
  return value;
}

// Adds the warp's sum of each of N values to its place in an array. In each round a lane keeps half
// of its values and trades the others, so ten sums take twelve shuffles and one atomic instruction.
template <int N>
struct WarpAdder {
  // Which sum this lane is left with, or -1.
  int place = 0;

  DEVICE WarpAdder() {
    int left = N;
#pragma unroll
    for (int step = WARP / 2, half = (N + 1) / 2; step > 0; step /= 2, half = (half + 1) / 2) {
      place += lane() & step ? half : 0;
      left = lane() & step ? left - half : min(left, half);
    }
    // Without this shuffle, which moves nothing, the compiler works the place out again at each
    // use.
    place = __shfl_xor_sync(ALL_LANES, left > 0 ? place : -1, 0);
  }

  DEVICE void add(float* to, const float (&values)[N]) const {
    float sum = fold<WARP / 2>(values);
    if (place >= 0 && sum != 0) atomicAdd(to + place, sum);
  }

 private:
  template <int STEP, int M>
  static DEVICE float fold(const float (&values)[M]) {
    constexpr int HALF = (M + 1) / 2;
    bool upper = lane() & STEP;
    float kept[HALF];
#pragma unroll
    for (int i = 0; i < HALF; i++) {
      // A value with no partner is summed in both halves, and the upper one has no place.
      float low = values[i], high = values[i + HALF < M ? i + HALF : i];
      kept[i] = (upper ? high : low) + __shfl_xor_sync(ALL_LANES, upper ? low : high, STEP);
    }
    if constexpr (STEP > 1) {
      return fold<STEP / 2>(kept);
    } else {
      return kept[0];
    }
  }
};

struct Prefix {
  unsigned before, total;
};

DEVICE Prefix blockPrefix(unsigned value) {
  __shared__ unsigned warpTotals[BLOCK / WARP];
  unsigned through = value;
#pragma unroll
  for (int step = 1; step < WARP; step *= 2) {
    unsigned other = __shfl_up_sync(ALL_LANES, through, step);
    if (lane() >= step) through += other;
  }
  if (lane() == WARP - 1) warpTotals[warp()] = through;
  __syncthreads();
  Prefix prefix = {through - value, 0};
#pragma unroll
  for (int w = 0; w < BLOCK / WARP; w++) {
    if (w < warp()) prefix.before += warpTotals[w];
    prefix.total += warpTotals[w];
  }
  __syncthreads();
  return prefix;
}

// Prefix sums across the blocks of one launch, by Merrill and Garland's decoupled look-back. The
// memory starts as zeros: a ticket counter, then WIDTH words for each block.
//
// Blocks are numbered in the order that they start, so each waits only for blocks that are running.
// A count and its flag share a word, so no fence is needed.
template <int WIDTH>
struct Chain {
  static constexpr unsigned OWN = MAX_COUNT + 1;
  static constexpr unsigned THROUGH = 2 * OWN;

  volatile unsigned* words;
  int block;

  DEVICE explicit Chain(unsigned* memory) : words(memory + 1) {
    __shared__ unsigned ticket;
    if (threadIdx.x == 0) ticket = atomicAdd(memory, 1u);
    __syncthreads();
    block = ticket;
  }

  // Publishes this block's count in a column, and returns the sum of the earlier blocks'.
  DEVICE unsigned before(int column, unsigned count) const {
    words[block * WIDTH + column] = OWN | count;
    unsigned sum = 0;
    for (int other = block - 1; other >= 0;) {
      unsigned word = words[other * WIDTH + column];
      sum = min(sum + (word & MAX_COUNT), MAX_COUNT);
      if (word & THROUGH) break;
      if (word & OWN) other--;
    }
    words[block * WIDTH + column] = THROUGH | min(sum + count, MAX_COUNT);
    return sum;
  }
};
