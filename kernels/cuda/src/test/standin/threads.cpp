// Runs a grid. Blocks go one after another, and each of a block's threads is a fiber. A warp runs
// until it reaches a barrier, so warps get as far ahead of each other as they ever may.
#include <link.h>
#include <sanitizer/asan_interface.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "stand_in.h"

// Saves the registers that a call must keep, and goes on with another stack's. JCuda exists only
// for x86-64, and ucontext is ten times as slow.
extern "C" void switchStack(void** from, void* to);
asm(R"(
  .text
  .hidden switchStack
switchStack:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  ret
)");

namespace standin {
namespace {

// Not a power of two, so that the stacks do not share cache sets.
constexpr size_t STACK_BYTES = (64 << 10) + 320;

enum class Wait { WARP, BLOCK, DONE };

struct Stop {
  Wait wait;
  int line;

  bool operator==(const Stop&) const = default;
};

alignas(64) char stacks[MAX_THREADS][STACK_BYTES];
void* fibers[MAX_THREADS];
void* scheduler;
Stop stops[MAX_THREADS];

const Kernel* kernel;
const void* argument;
bool reversed, failed, ordersMemory;
Exchange offered, exchanged;
Moment moment;
uint32_t firstBlock;

struct {
  char* start;
  size_t bytes;
} shared;

int inOrder(int index, int count) { return reversed ? count - 1 - index : index; }

void resume(void** from, unsigned thread) {
  moment.thread = threadIdx.x = thread;
  switchStack(from, fibers[thread]);
}

// Hands on to the warp's next lane, or after the last to the scheduler.
void stop(Wait wait, int line) {
  unsigned thread = moment.thread;
  stops[thread] = {wait, line};
  if (static_cast<int>(thread % LANES) == inOrder(LANES - 1, LANES)) {
    switchStack(&fibers[thread], scheduler);
  } else {
    resume(&fibers[thread], reversed ? thread - 1 : thread + 1);
  }
}

[[noreturn]] void runFiber() {
  while (true) {
    kernel->run(argument);
    stop(Wait::DONE, 0);
  }
}

bool stopAlike(int first, int count) {
  for (int i = 1; i < count; i++) {
    if (stops[first + i] != stops[first]) return false;
  }
  return true;
}

void runWarp(int first) {
  while (!failed) {
    resume(&scheduler, first + inOrder(0, LANES));
    if (!stopAlike(first, LANES)) fault("a warp's lanes wait at different places");
    if (stops[first].wait != Wait::WARP) return;
    exchanged = offered;
    offered.ballot = 0;
    moment.warpSyncs += ordersMemory;
  }
}

void runBlock(int threads) {
  moment.block++;
  // As floats these are NaNs, and as indices they are far out.
  memset(shared.start, 0xff, shared.bytes);
  do {
    moment.blockSyncs++;
    for (int warp = 0; warp < threads / LANES; warp++) {
      runWarp(inOrder(warp, threads / LANES) * LANES);
    }
    if (!stopAlike(0, threads)) fault("a block's warps wait at different places");
  } while (!failed && stops[0].wait != Wait::DONE);
}

// The segment exists for a thread of the process only once that thread has touched it.
void findSharedMemory() {
  static thread_local volatile char touched;
  touched = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t, void* inside) {
        char* start = static_cast<char*>(library->dlpi_tls_data);
        for (int i = 0; start != nullptr && i < library->dlpi_phnum; i++) {
          const auto& segment = library->dlpi_phdr[i];
          if (segment.p_type == PT_TLS && inside >= start && inside < start + segment.p_memsz) {
            shared = {start, segment.p_memsz};
          }
        }
        return 0;
      },
      const_cast<char*>(&touched));
}

void startFibers(int threads) {
  ASAN_UNPOISON_MEMORY_REGION(stacks, threads * STACK_BYTES);
  for (int thread = 0; thread < threads; thread++) {
    // Six registers, the address to return to, and a word that aligns the stack.
    void** frame = reinterpret_cast<void**>(stacks[thread] + STACK_BYTES) - 8;
    frame[6] = reinterpret_cast<void*>(runFiber);
    frame[7] = nullptr;
    fibers[thread] = frame;
  }
}

}  // namespace

void syncBlock(int line) { stop(Wait::BLOCK, line); }

const Exchange& syncWarp(int line, unsigned mask, uint32_t value, bool orders) {
  if (mask != ~0u) fault("a warp operation leaves lanes out");
  unsigned lane = moment.thread % LANES;
  offered.values[lane] = value;
  offered.ballot |= static_cast<uint32_t>(value != 0) << lane;
  ordersMemory = orders;
  stop(Wait::WARP, line);
  return exchanged;
}

void fault(const char* what) {
  if (!failed) {
    fprintf(stderr, "stand-in: %s, block %u, thread %u: %s\n", kernel->name, blockIdx.x,
            threadIdx.x, what);
  }
  failed = true;
}

Moment now() { return moment; }
uint32_t firstBlockOfLaunch() { return firstBlock; }

Space spaceOf(const void* address) {
  auto within = [&](const void* start, size_t bytes) {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start) < bytes;
  };
  if (kernel == nullptr || within(stacks, sizeof stacks)) return Space::PRIVATE;
  return within(shared.start, shared.bytes) ? Space::SHARED : Space::GLOBAL;
}

bool runGrid(const Kernel& launched, const void* launchArgument, uint3 grid, uint3 block) {
  kernel = &launched;
  argument = launchArgument;
  gridDim = grid;
  blockDim = block;
  reversed = getenv("STANDIN_REVERSE") != nullptr;
  failed = false;
  offered.ballot = 0;
  firstBlock = moment.block + 1;
  findSharedMemory();
  startFibers(static_cast<int>(block.x));
  int blocks = static_cast<int>(grid.x * grid.y * grid.z);
  for (int i = 0; i < blocks && !failed; i++) {
    unsigned index = inOrder(i, blocks);
    blockIdx = {index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y};
    runBlock(static_cast<int>(block.x));
  }
  if (!guardsAreWhole()) fault("wrote past the end of a buffer");
  kernel = nullptr;
  return !failed;
}

}  // namespace standin
