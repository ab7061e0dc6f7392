// A stand-in for NVIDIA's driver, for tests only. It holds the kernels as g++ compiles them, and
// runs them on one thread. The environment sets it up:
//
//   STANDIN_REVERSE     any value: run blocks, warps and lanes from last to first
//   STANDIN_VERSION     the version of CUDA that it supports, as 1000 major + 10 minor
//   STANDIN_DEVICES     each GPU's compute capability, as 10 major + minor, with spaces between
//   STANDIN_MEMORY      the bytes of device memory
//   STANDIN_LOSE_AFTER  the device is lost once it has run this many graphs
#pragma once
#include <cstddef>
#include <cstdint>

struct uint3 {
  unsigned x, y, z;
};

inline uint3 threadIdx, blockIdx, blockDim, gridDim;

namespace standin {

constexpr int LANES = 32;
constexpr int MAX_THREADS = 1024;

// kernels.cpp
struct Kernel {
  const char* name;
  size_t argumentBytes;
  void (*run)(const void* argument);
};

const Kernel* findKernel(const char* name);
const char* sourceStamp();

// threads.cpp
struct Exchange {
  uint32_t values[LANES];
  uint32_t ballot;
};

// Each waits for the others, who must be at the same line of the source.
void syncBlock(int line);
const Exchange& syncWarp(int line, unsigned mask, uint32_t value, bool ordersMemory);

bool runGrid(const Kernel& kernel, const void* argument, uint3 grid, uint3 block);

// Says what is wrong with the running kernel, and fails its launch.
void fault(const char* what);

// Where a thread is. Blocks are numbered on from one launch to the next, and from 1.
struct Moment {
  uint32_t block, thread, blockSyncs, warpSyncs;
};

enum class Space { PRIVATE, SHARED, GLOBAL };

Moment now();
uint32_t firstBlockOfLaunch();
Space spaceOf(const void* address);

// races.cpp
enum class Access { READ, WRITE, ATOMIC };

void noteAccess(const void* address, size_t bytes, Access access);

// memory.cpp
long setting(const char* name, long otherwise);
size_t totalMemory();
size_t freeMemory();
char* allocate(size_t bytes);
bool release(char* start);
bool isAllocated(const char* from, size_t bytes);
bool guardsAreWhole();

}  // namespace standin
