// Device memory. It starts as NaNs, and each buffer is followed by a guard.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>

#include "stand_in.h"

namespace standin {
namespace {

// The address sanitizer has guards of its own, which also catch reads.
#ifdef __SANITIZE_ADDRESS__
constexpr size_t GUARD = 0;
#else
constexpr size_t GUARD = 256;
#endif

constexpr size_t ALIGNMENT = 256;
constexpr char UNSET = -1;

std::map<const char*, size_t> buffers;
size_t used;

}  // namespace

long setting(const char* name, long otherwise) {
  const char* value = getenv(name);
  return value == nullptr ? otherwise : atol(value);
}

size_t totalMemory() { return setting("STANDIN_MEMORY", 2L << 30); }
size_t freeMemory() { return totalMemory() - used; }

char* allocate(size_t bytes) {
  void* start = nullptr;
  if (bytes > freeMemory() || posix_memalign(&start, ALIGNMENT, bytes + GUARD) != 0) return nullptr;
  memset(start, UNSET, bytes + GUARD);
  buffers[static_cast<char*>(start)] = bytes;
  used += bytes;
  return static_cast<char*>(start);
}

bool release(char* start) {
  auto buffer = buffers.find(start);
  if (buffer == buffers.end()) return false;
  used -= buffer->second;
  buffers.erase(buffer);
  free(start);
  return true;
}

bool isAllocated(const char* from, size_t bytes) {
  auto buffer = buffers.upper_bound(from);
  if (buffer == buffers.begin()) return false;
  --buffer;
  return from + bytes <= buffer->first + buffer->second;
}

bool guardsAreWhole() {
  return std::ranges::all_of(buffers, [](const auto& buffer) {
    const char* guard = buffer.first + buffer.second;
    return std::all_of(guard, guard + GUARD, [](char byte) { return byte == UNSET; });
  });
}

}  // namespace standin
