// The driver's calls that the product makes, under the names that JCuda imports. Work is done as
// late as the real driver is allowed to do it: when something waits for its stream.
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iterator>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "stand_in.h"

namespace {

enum Result {
  SUCCESS = 0,
  INVALID_VALUE = 1,
  OUT_OF_MEMORY = 2,
  NO_DEVICE = 100,
  INVALID_IMAGE = 200,
  INVALID_CONTEXT = 201,
  NOT_FOUND = 500,
  LAUNCH_FAILED = 719,
  CAPTURE_UNSUPPORTED = 900,
  UNKNOWN = 999
};

using Work = std::vector<std::function<void()>>;

struct Stream {
  Work queued;
  bool capturing = false;
  Work captured;

  void post(const std::function<void()>& task) { (capturing ? captured : queued).push_back(task); }
};

std::mutex lock;
pthread_key_t currentContext;
Stream defaultStream;
std::set<Stream*> streams;
std::string module;

// Once it is set, every call fails with it.
Result failure = SUCCESS;
long waits, graphsRun;

std::vector<int> capabilities() {
  const char* given = getenv("STANDIN_DEVICES");
  std::istringstream text(given == nullptr ? "90" : given);
  return {std::istream_iterator<int>(text), std::istream_iterator<int>()};
}

Result finish(Stream& stream) {
  if (stream.capturing) return CAPTURE_UNSUPPORTED;
  waits++;
  for (auto& task : std::exchange(stream.queued, {})) {
    if (failure == SUCCESS) task();
  }
  return failure;
}

}  // namespace

#define API extern "C" __attribute__((visibility("default"))) int

#define ENTER                                                                 \
  std::lock_guard guard(lock);                                                \
  if (pthread_getspecific(currentContext) == nullptr) return INVALID_CONTEXT; \
  if (failure != SUCCESS) return failure

// How often the host has waited for the device. The real driver has no such call.
API standInWaits() { return static_cast<int>(waits); }

API cuDriverGetVersion(int* version) {
  *version = static_cast<int>(standin::setting("STANDIN_VERSION", 99000));
  return SUCCESS;
}

API cuInit(unsigned) {
  static int created = pthread_key_create(&currentContext, nullptr);
  return capabilities().empty() ? NO_DEVICE : created;
}

API cuDeviceGetCount(int* count) {
  *count = static_cast<int>(capabilities().size());
  return SUCCESS;
}

API cuDeviceGet(int* device, int index) {
  *device = index;
  return SUCCESS;
}

API cuDeviceGetName(char* name, int bytes, int device) {
  snprintf(name, bytes, "stand-in %d", device);
  return SUCCESS;
}

API cuDeviceTotalMem_v2(size_t* bytes, int) {
  *bytes = standin::totalMemory();
  return SUCCESS;
}

API cuDeviceGetAttribute(int* value, int attribute, int device) {
  constexpr int MAJOR = 75, MINOR = 76;
  int capability = capabilities().at(device);
  *value = attribute == MAJOR ? capability / 10 : capability % 10;
  return attribute == MAJOR || attribute == MINOR ? SUCCESS : INVALID_VALUE;
}

API cuDevicePrimaryCtxRetain(void** context, int) {
  *context = &currentContext;
  return SUCCESS;
}

API cuCtxSetCurrent(void* context) { return pthread_setspecific(currentContext, context); }

// It runs g++'s code, but only for a real fatbin of the same sources.
API cuModuleLoadData(void** handle, const char* image) {
  ENTER;
  struct {
    uint32_t magic;
    uint16_t version, headerBytes;
    uint64_t bytes;
  } header;
  memcpy(&header, image, sizeof header);
  if (header.magic != 0xba55ed50) return INVALID_IMAGE;
  module.assign(image, header.headerBytes + header.bytes);
  *handle = &module;
  return module.find(standin::sourceStamp()) == std::string::npos ? INVALID_IMAGE : SUCCESS;
}

API cuModuleGetFunction(const standin::Kernel** kernel, void*, const char* name) {
  ENTER;
  *kernel = standin::findKernel(name);
  bool compiled = module.find(std::string(".text.") + name + '\0') != std::string::npos;
  return *kernel != nullptr && compiled ? SUCCESS : NOT_FOUND;
}

API cuMemGetInfo_v2(size_t* free, size_t* total) {
  ENTER;
  *free = standin::freeMemory();
  *total = standin::totalMemory();
  return SUCCESS;
}

API cuMemAlloc_v2(char** start, size_t bytes) {
  ENTER;
  if (bytes == 0) return INVALID_VALUE;
  *start = standin::allocate(bytes);
  return *start == nullptr ? OUT_OF_MEMORY : SUCCESS;
}

API cuMemFree_v2(char* start) {
  ENTER;
  finish(defaultStream);
  for (Stream* stream : streams) finish(*stream);
  return standin::release(start) ? failure : INVALID_VALUE;
}

// As for pageable memory, it returns once the data is staged.
API cuMemcpyHtoD_v2(char* to, const char* from, size_t bytes) {
  ENTER;
  if (!standin::isAllocated(to, bytes)) return INVALID_VALUE;
  defaultStream.post([to, staged = std::string(from, bytes)] { staged.copy(to, staged.size()); });
  return SUCCESS;
}

API cuMemcpyDtoH_v2(char* to, const char* from, size_t bytes) {
  ENTER;
  if (!standin::isAllocated(from, bytes)) return INVALID_VALUE;
  defaultStream.post([=] { memcpy(to, from, bytes); });
  return finish(defaultStream);
}

API cuMemsetD8Async(char* to, unsigned char value, size_t bytes, Stream* stream) {
  ENTER;
  if (!standin::isAllocated(to, bytes)) return INVALID_VALUE;
  stream->post([=] { memset(to, value, bytes); });
  return SUCCESS;
}

API cuLaunchKernel(const standin::Kernel* kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                   unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                   Stream* stream, const char** arguments, void** extra) {
  ENTER;
  bool gridFits = gridX > 0 && gridY > 0 && gridZ > 0 && gridY < 65536 && gridZ < 65536;
  bool wholeWarps = blockX > 0 && blockX <= standin::MAX_THREADS && blockX % standin::LANES == 0;
  if (!gridFits || !wholeWarps || blockY * blockZ != 1 || sharedBytes != 0 || extra != nullptr) {
    return INVALID_VALUE;
  }
  stream->post([=, argument = std::vector(arguments[0], arguments[0] + kernel->argumentBytes)] {
    if (!standin::runGrid(*kernel, argument.data(), {gridX, gridY, gridZ}, {blockX, 1, 1})) {
      failure = LAUNCH_FAILED;
    }
  });
  return SUCCESS;
}

// Only streams that do not wait for the default one are modelled.
API cuStreamCreate(Stream** stream, unsigned flags) {
  ENTER;
  constexpr unsigned NON_BLOCKING = 1;
  if (flags != NON_BLOCKING) return INVALID_VALUE;
  streams.insert(*stream = new Stream);
  return SUCCESS;
}

API cuStreamSynchronize(Stream* stream) {
  ENTER;
  return finish(stream == nullptr ? defaultStream : *stream);
}

API cuStreamDestroy_v2(Stream* stream) {
  ENTER;
  Result result = finish(*stream);
  streams.erase(stream);
  delete stream;
  return result;
}

API cuStreamBeginCapture_v2(Stream* stream, int) {
  ENTER;
  return std::exchange(stream->capturing, true) ? CAPTURE_UNSUPPORTED : SUCCESS;
}

API cuStreamEndCapture(Stream* stream, Work** graph) {
  ENTER;
  *graph = new Work(std::exchange(stream->captured, {}));
  return std::exchange(stream->capturing, false) ? SUCCESS : CAPTURE_UNSUPPORTED;
}

API cuGraphInstantiateWithFlags(Work** ready, const Work* graph, uint64_t) {
  ENTER;
  *ready = new Work(*graph);
  return SUCCESS;
}

API cuGraphLaunch(const Work* ready, Stream* stream) {
  ENTER;
  stream->post([] {
    if (graphsRun++ == standin::setting("STANDIN_LOSE_AFTER", -1)) failure = UNKNOWN;
  });
  for (const auto& task : *ready) stream->post(task);
  return SUCCESS;
}

API cuGraphDestroy(Work* graph) {
  delete graph;
  return SUCCESS;
}

API cuGraphExecDestroy(Work* ready) { return cuGraphDestroy(ready); }
