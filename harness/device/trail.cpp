#include "harness/device/trail.hpp"

#include <sys/mman.h>

#include <cstring>

namespace oclperf {
namespace {

Trail unshared;
Trail* current = &unshared;

}  // namespace

Trail& trail() { return *current; }

void share_trail(int descriptor) {
  void* memory = mmap(nullptr, sizeof(Trail), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  if (memory != MAP_FAILED) current = static_cast<Trail*>(memory);
}

void enter_call(const char* name) {
  std::strncpy(current->call.data(), name, current->call.size() - 1);
}

}  // namespace oclperf
