// The product's kernels, unchanged, and a table of them.
#include <string_view>

#include "vocabulary.h"

// After the vocabulary.
#include "kernels.cu"

#define TEXT_OF(name) #name
#define TEXT(name) TEXT_OF(name)

namespace {

template <auto KERNEL_FUNCTION, class Argument>
constexpr standin::Kernel entry(const char* name, void (*)(Argument)) {
  return {name, sizeof(Argument),
          [](const void* argument) { KERNEL_FUNCTION(*static_cast<const Argument*>(argument)); }};
}

#define ENTRY(name) entry<name>(#name, name),

constexpr standin::Kernel KERNELS[] = {
#include "entries.inc"
};

}  // namespace

const standin::Kernel* standin::findKernel(const char* name) {
  for (const Kernel& kernel : KERNELS) {
    if (std::string_view(kernel.name) == name) return &kernel;
  }
  return nullptr;
}

const char* standin::sourceStamp() { return TEXT(SOURCE_STAMP); }
