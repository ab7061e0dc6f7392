// SSIM's Gaussian window, 11 wide with sigma 1.5 and padded by zeros, over one block's square.
#pragma once
#include "collectives.cuh"

constexpr int RADIUS = 5;
constexpr int APRON = LOSS_TILE + 2 * RADIUS;

// A thread ends with this many pixels of one column.
constexpr int BLUR_ROWS = LOSS_TILE * LOSS_TILE / BLOCK;

static_assert(LOSS_TILE == WARP, "a lane has a column");

template <int N>
struct Values {
  float of[N];
};

DEVICE float tap(int offset) {
  constexpr float TAPS[] = {0.26601171f, 0.21300554f, 0.10936069f,
                            0.03600077f, 0.00759876f, 0.00102838f};
  return TAPS[offset < 0 ? -offset : offset];
}

// RUN neighbouring results, for which each input is read once.
template <int N, int RUN, class Read>
DEVICE void blurRun(Values<N> (&results)[RUN], Read read) {
#pragma unroll
  for (int i = 0; i < RUN + 2 * RADIUS; i++) {
    Values<N> input = read(i);
#pragma unroll
    for (int at = 0; at < RUN; at++) {
      if (i < at || i > at + 2 * RADIUS) continue;
#pragma unroll
      for (int k = 0; k < N; k++) {
        results[at].of[k] =
            (i == at ? -0.f : results[at].of[k]) + tap(i - at - RADIUS) * input.of[k];
      }
    }
  }
}

// Blurs expand(load(pixel)), and calls use(pixel, blurred) for each of the thread's pixels.
template <int IN, int OUT, class Load, class Expand, class Use>
DEVICE void blur(int width, int height, Load load, Expand expand, Use use) {
  constexpr int RUN = 8;
  // With an odd stride, the lanes that go down a column meet different banks.
  __shared__ float inputs[IN][APRON][APRON + 1];
  __shared__ float across[OUT][APRON][LOSS_TILE + 1];
  int left = blockIdx.x * LOSS_TILE, top = blockIdx.y * LOSS_TILE;
#pragma unroll
  for (int round = 0; round * BLOCK < APRON * APRON; round++) {
    int at = round * BLOCK + threadIdx.x;
    int x = left + at % APRON - RADIUS, y = top + at / APRON - RADIUS;
    if (at >= APRON * APRON) continue;
    Values<IN> input = {};
    if (x >= 0 && x < width && y >= 0 && y < height) input = load(y * width + x);
#pragma unroll
    for (int k = 0; k < IN; k++) inputs[k][at / APRON][at % APRON] = input.of[k];
  }
  __syncthreads();
  if (threadIdx.x < APRON * (LOSS_TILE / RUN)) {
    int row = threadIdx.x % APRON, first = threadIdx.x / APRON * RUN;
    Values<OUT> run[RUN];
    blurRun(run, [&](int i) {
      Values<IN> input;
#pragma unroll
      for (int k = 0; k < IN; k++) input.of[k] = inputs[k][row][first + i];
      return expand(input);
    });
#pragma unroll
    for (int i = 0; i < RUN * OUT; i++)
      across[i % OUT][row][first + i / OUT] = run[i / OUT].of[i % OUT];
  }
  __syncthreads();
  Values<OUT> results[BLUR_ROWS];
  blurRun(results, [&](int i) {
    Values<OUT> input;
#pragma unroll
    for (int k = 0; k < OUT; k++) input.of[k] = across[k][warp() * BLUR_ROWS + i][lane()];
    return input;
  });
#pragma unroll
  for (int i = 0; i < BLUR_ROWS; i++) {
    int x = left + lane(), y = top + warp() * BLUR_ROWS + i;
    if (x < width && y < height) use(y * width + x, results[i]);
  }
}
