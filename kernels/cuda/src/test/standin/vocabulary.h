// As much of CUDA C++ as the kernels use, for g++.
#pragma once
#include <math.h>

#include <algorithm>
#include <bit>
#include <chrono>

#include "stand_in.h"

#define __global__
#define __device__
#define __forceinline__ inline
#define __launch_bounds__(threads)

// The library has no other thread-local data, so its segment is the shared memory.
#define __shared__ static thread_local

using std::max;
using std::min;

struct alignas(8) uint2 {
  unsigned x, y;
};

inline uint2 make_uint2(unsigned x, unsigned y) { return {x, y}; }
inline int __popc(unsigned bits) { return std::popcount(bits); }
inline unsigned __float_as_uint(float value) { return std::bit_cast<unsigned>(value); }
inline float rsqrtf(float value) { return 1 / sqrtf(value); }

inline unsigned long long nanoseconds() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
}

#define AT_LINE int line = __builtin_LINE()

inline void __syncthreads(AT_LINE) { standin::syncBlock(line); }
inline void __syncwarp(unsigned mask = ~0u, AT_LINE) { standin::syncWarp(line, mask, 0, true); }

// The race check must not see these read what the lanes exchange.
#define UNWATCHED __attribute__((no_sanitize("thread"))) inline

UNWATCHED unsigned __ballot_sync(unsigned mask, bool vote, AT_LINE) {
  return standin::syncWarp(line, mask, vote, false).ballot;
}

inline bool __any_sync(unsigned mask, bool vote, AT_LINE) {
  return __ballot_sync(mask, vote, line) != 0;
}

template <class T>
UNWATCHED T shuffle(unsigned mask, T value, unsigned from, int line) {
  const standin::Exchange& all =
      standin::syncWarp(line, mask, __builtin_bit_cast(uint32_t, value), false);
  return from < standin::LANES ? __builtin_bit_cast(T, all.values[from]) : value;
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int flip, AT_LINE) {
  return shuffle(mask, value, (threadIdx.x % standin::LANES) ^ flip, line);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned by, AT_LINE) {
  return shuffle(mask, value, threadIdx.x % standin::LANES - by, line);
}

template <class T>
UNWATCHED T atomicAdd(T* to, T value) {
#ifdef __SANITIZE_THREAD__
  standin::noteAccess(to, sizeof(T), standin::Access::ATOMIC);
#endif
  T old = *to;
  *to = old + value;
  return old;
}
