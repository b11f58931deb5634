#include "harness/measure/capacity.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include "harness/measure/layout.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/system.hpp"

namespace oclperf {
namespace {

void require(const char* what, double needed_bytes, const char* limit, std::uint64_t limit_bytes) {
  const auto available = static_cast<double>(limit_bytes);
  if (needed_bytes <= available) return;
  throw Unsupported(fmt::format("too large: {} {:.0f} MB of memory, and {} {:.0f} MB", what,
                                needed_bytes / 1e6, limit, available / 1e6));
}

double total_bytes(const Declaration& declaration) {
  double total = 0;
  for (std::size_t i = 0; i < declaration.images.size(); ++i)
    total += Layout(declaration).buffer(i).bytes();
  return total;
}

double room_for_a_copy() {
  static const double most = std::min(400e6, static_cast<double>(host_memory_bytes()) / 16);
  return most;
}

}  // namespace

std::uint64_t host_memory_bytes() {
  const auto installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(cgroup_memory_bytes().value_or(installed), installed);
}

void require_capacity(const Declaration& declaration, const DeviceInfo& device, bool streamed) {
  for (std::size_t i = 0; i < declaration.images.size(); ++i) {
    const double bytes = Layout(declaration).buffer(i).bytes();
    require("one image needs", bytes, "the device allocates at most", device.max_allocation_bytes);
    require("one image needs", bytes, "OpenCV's kernels address at most", INT_MAX);
  }
  const double total = total_bytes(declaration);
  // A stream has three frames on the device, and six results in pinned memory.
  const double on_device = streamed ? 4 : 1;
  require("the images need", on_device * total, "the device has", device.memory_bytes);
  // Two sets of inputs with their results, a copy to download into, and a pinned one or a pattern.
  const double copies = (streamed ? 10 : 4) + (device.unified_memory ? on_device : 0);
  require("the host needs", copies * total, "it has", host_memory_bytes());
}

bool has_room_for_probes(const Declaration& declaration) {
  // That makes up to eight copies.
  return total_bytes(declaration) <= room_for_a_copy();
}

bool has_room_side_by_side(const Declaration& declaration) {
  // Each of four references may need over three copies while it runs, as matchTemplate's sqdiff
  // does.
  return 2 * total_bytes(declaration) <= room_for_a_copy();
}

}  // namespace oclperf
