// What the kernels of a step leave for each other.
#pragma once
#include "arguments.cuh"
#include "vectors.cuh"

// The step's order, and its camera.
struct Viewpoint : Order {
  Quaternion turn;
  Mat3 rotation;
  Vec3 translation, eye;
  float gains[3];

  // What dropout adds to each splat's level, to make up for those that it leaves out.
  float levelShift;
  int tilesAcross, tiles;
};

// A splat on the screen. With d a pixel's offset from the centre, u = a dx + b dy and v = c dy, its
// alpha is 2^(level - u^2 - v^2). Pixel centres lie at whole numbers.
struct Ellipse {
  float x, y, a, b, c, level;
};

struct alignas(16) Footprint {
  Ellipse ellipse;

  // The tiles of its bounding box.
  unsigned short left, top, columns, lines;
  float colour[3], depth;
};

// With h the gradient of log alpha at a pixel, a splat's sums over all pixels: h times 1, u, v, uu,
// uv and vv, and the gradients of its colour and depth.
enum Sum { H, HU, HV, HUU, HUV, HVV, D_COLOUR, D_DEPTH = D_COLOUR + 3 };
constexpr int SUM_FLOATS = 12;

struct alignas(16) Sums {
  float of[SUM_FLOATS];
};

struct SortCounts {
  unsigned given, kept;
  unsigned histograms[MAX_PASSES][DIGITS];
};

// Sums over the whole step: the force on the camera in the world's frame, the torque about its
// centre in its own, the gradient of its exposure, and the loss.
enum Total { FORCE = 0, TORQUE = 3, D_EXPOSURE = 6, TOTAL_LOSS = 9, TOTALS };

// All zero when a step begins.
struct Counters {
  SortCounts byDepth, byTile;

  // Blocks add to different copies, each in a cache line of its own.
  float totals[WARP][32];
};

DEVICE float* totalsOfBlock(const Job& job) {
  return job.counters->totals[(blockIdx.x + blockIdx.y) % WARP];
}

// Once a view has had more pairs than there is room for, steps change nothing. The host makes room
// when it next looks, and repeats them.
DEVICE bool isStalled(const Job& job) { return job.status->mostPairs > job.pairCapacity; }

DEVICE bool isFirstThread() { return (threadIdx.x | blockIdx.x | blockIdx.y | blockIdx.z) == 0; }

DEVICE int threadInGrid() { return blockIdx.x * blockDim.x + threadIdx.x; }

DEVICE Quaternion turnOf(const float* pose) {
  const float* q = pose + POSE_ROTATION;
  return {q[0], {q[1], q[2], q[3]}};
}

// One splat's slots.
struct Splat {
  float* slots;

  DEVICE float& slot(int index) const { return slots[index * CHUNK]; }
  DEVICE float& operator[](int parameter) const { return slot(FIRST_PARAMETER + 3 * parameter); }
  DEVICE Vec3 vector(int p) const { return {(*this)[p], (*this)[p + 1], (*this)[p + 2]}; }
  DEVICE Quaternion rotation() const { return {(*this)[ROTATION], vector(ROTATION + 1)}; }
};

DEVICE Splat splatAt(float* const* chunks, unsigned row) {
  float* chunk = chunks[row / CHUNK];
#ifdef __CUDA_ARCH__
  __builtin_assume(__isGlobal(chunk));
#endif
  return {chunk + row % CHUNK};
}

#ifdef __CUDACC__
DEVICE unsigned long long nanoseconds() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}
#endif

// Counts the time since the last lap towards a stage. Unlike events, this is free inside a graph.
DEVICE void lap(Status* status, int stage) {
  if (isFirstThread()) {
    unsigned long long now = nanoseconds();
    status->nanos[stage] += now - status->lapStart;
    status->lapStart = now;
  }
}
