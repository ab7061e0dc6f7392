// Finds data races. The kernels are compiled with -fsanitize=thread, and these hooks take the place
// of its runtime. A word remembers its last writer, its last atomic and two readers, so a race with
// an earlier reader can be missed. Volatile accesses are not checked.
#include <array>
#include <unordered_map>

#include "stand_in.h"

namespace standin {
namespace {

struct Word {
  Moment written, added, read[2];
};

constexpr uintptr_t PAGE_WORDS = 1024;

Word& wordAt(uintptr_t index) {
  static std::unordered_map<uintptr_t, std::array<Word, PAGE_WORDS>> pages;
  return pages[index / PAGE_WORDS][index % PAGE_WORDS];
}

bool isUnordered(const Moment& earlier, const Moment& later, Space space) {
  if (earlier.block < firstBlockOfLaunch()) return false;
  if (earlier.block != later.block) return space == Space::GLOBAL;
  if (earlier.thread == later.thread || earlier.blockSyncs != later.blockSyncs) return false;
  return earlier.thread / LANES != later.thread / LANES || earlier.warpSyncs == later.warpSyncs;
}

}  // namespace

void noteAccess(const void* address, size_t bytes, Access access) {
  Space space = spaceOf(address);
  if (space == Space::PRIVATE) return;
  Moment moment = now();
  auto clashes = [&](const Moment& earlier) { return isUnordered(earlier, moment, space); };
  uintptr_t start = reinterpret_cast<uintptr_t>(address);
  for (uintptr_t index = start / 4; index <= (start + bytes - 1) / 4; index++) {
    Word& word = wordAt(index);
    if (clashes(word.written) || (access != Access::ATOMIC && clashes(word.added)) ||
        (access != Access::READ && (clashes(word.read[0]) || clashes(word.read[1])))) {
      fault(space == Space::SHARED ? "race on shared memory" : "race on global memory");
    }
    // A reader whom this one could race with is kept.
    (access == Access::WRITE    ? word.written
     : access == Access::ATOMIC ? word.added
                                : word.read[clashes(word.read[0])]) = moment;
  }
}

}  // namespace standin

#define HOOKS(bytes)                                                                             \
  void __tsan_read##bytes(void* at) { standin::noteAccess(at, bytes, standin::Access::READ); }   \
  void __tsan_write##bytes(void* at) { standin::noteAccess(at, bytes, standin::Access::WRITE); } \
  void __tsan_volatile_read##bytes(void*) {}                                                     \
  void __tsan_volatile_write##bytes(void*) {}

extern "C" {
HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __tsan_init() {}

void __tsan_read_range(void* at, size_t bytes) {
  standin::noteAccess(at, bytes, standin::Access::READ);
}

void __tsan_write_range(void* at, size_t bytes) {
  standin::noteAccess(at, bytes, standin::Access::WRITE);
}
}
