// A stable radix sort of (key, value) entries, after Adinets and Merrill's Onesweep: one launch
// counts every digit, and then each pass is one launch. The first pass leaves out dropped entries.
// The number of entries is on the device, so grids are sized for the most there can be.
#pragma once
#include "collectives.cuh"
#include "state.cuh"

static_assert(DIGITS == BLOCK, "a thread looks after one digit");

DEVICE unsigned digitOf(unsigned key, int pass) { return (key >> (DIGIT_BITS * pass)) % DIGITS; }

KERNEL(BLOCK) countDigits(Sort sort) {
  __shared__ unsigned histograms[MAX_PASSES][DIGITS];
  lap(sort.status, sort.stage);
  unsigned first = blockIdx.x * SORT_BLOCK_ENTRIES;
  unsigned given = sort.counts->given;
  if (first >= given) return;
  for (int pass = 0; pass < sort.passes; pass++) histograms[pass][threadIdx.x] = 0;
  __syncthreads();
  unsigned keys[SORT_BLOCK_ENTRIES / BLOCK];
#pragma unroll
  for (int i = 0; i < SORT_BLOCK_ENTRIES / BLOCK; i++) {
    unsigned at = first + i * BLOCK + threadIdx.x;
    keys[i] = at < given ? sort.from[at].x : DROPPED;
  }
  unsigned kept = 0;
#pragma unroll
  for (unsigned key : keys) {
    if (key == DROPPED) continue;
    kept++;
#pragma unroll
    for (int pass = 0; pass < MAX_PASSES; pass++) {
      if (pass < sort.passes) atomicAdd(&histograms[pass][digitOf(key, pass)], 1u);
    }
  }
  // Its barriers also complete the histograms.
  kept = blockPrefix(kept).total;
  if (threadIdx.x == 0) atomicAdd(&sort.counts->kept, kept);
  for (int pass = 0; pass < sort.passes; pass++) {
    unsigned count = histograms[pass][threadIdx.x];
    if (count > 0) atomicAdd(&sort.counts->histograms[pass][threadIdx.x], count);
  }
}

// How many of the warp's entries so far have this one's digit. Eight ballots find the lanes that
// share it sooner than __match_any_sync does.
DEVICE unsigned rankInWarp(unsigned key, int pass, unsigned (&counts)[DIGITS]) {
  unsigned digit = digitOf(key, pass);
  unsigned peers = __ballot_sync(ALL_LANES, key != DROPPED);
  if (peers == 0) return 0;
#pragma unroll
  for (int bit = 0; bit < DIGIT_BITS; bit++) {
    bool set = (digit >> bit) & 1;
    unsigned others = __ballot_sync(ALL_LANES, set);
    peers &= set ? others : ~others;
  }
  unsigned earlier = counts[digit];
  __syncwarp();
  if (key != DROPPED && rankIn(peers) == 0) counts[digit] = earlier + __popc(peers);
  __syncwarp();
  return earlier + rankIn(peers);
}

KERNEL(BLOCK) sortPass(Sort sort) {
  constexpr int ITEMS = SORT_BLOCK_ENTRIES / BLOCK;
  __shared__ unsigned starts[BLOCK / WARP][DIGITS];
  __shared__ unsigned shifts[DIGITS];
  __shared__ uint2 staged[SORT_BLOCK_ENTRIES];
  unsigned count = sort.pass == 0 ? sort.counts->given : sort.counts->kept;
  if (blockIdx.x * SORT_BLOCK_ENTRIES >= count) return;
  int digit = threadIdx.x;
#pragma unroll
  for (auto& row : starts) row[digit] = 0;
  Chain<DIGITS> chain(sort.chain);

  uint2 entries[ITEMS];
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    unsigned at = chain.block * SORT_BLOCK_ENTRIES + (warp() * ITEMS + i) * WARP + lane();
    entries[i] = at < count ? sort.from[at] : make_uint2(DROPPED, 0);
  }
  unsigned ranks[ITEMS];
#pragma unroll
  for (int i = 0; i < ITEMS; i++) ranks[i] = rankInWarp(entries[i].x, sort.pass, starts[warp()]);
  __syncthreads();

  unsigned own = 0;
#pragma unroll
  for (auto& row : starts) own += row[digit];
  unsigned inEarlierBlocks = chain.before(digit, own);
  Prefix inBlock = blockPrefix(own);
  Prefix inAll = blockPrefix(sort.counts->histograms[sort.pass][digit]);
  shifts[digit] = inAll.before + inEarlierBlocks - inBlock.before;
#pragma unroll
  for (auto& row : starts) {
    unsigned inWarp = row[digit];
    row[digit] = inBlock.before;
    inBlock.before += inWarp;
  }
  __syncthreads();

  // Sorting in shared memory first makes the writes to each digit's place contiguous.
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    if (entries[i].x == DROPPED) continue;
    staged[starts[warp()][digitOf(entries[i].x, sort.pass)] + ranks[i]] = entries[i];
  }
  __syncthreads();
  for (unsigned at = threadIdx.x; at < inBlock.total; at += BLOCK) {
    sort.to[at + shifts[digitOf(staged[at].x, sort.pass)]] = staged[at];
  }
}
