#include "tests/support/open_device.hpp"

#include <cstdlib>

#include "harness/device/drivers.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {

const Context& open_device() {
  static const Context context = [] {
    for (const auto& [name, value] : driver_variables(pocl)) setenv(name.c_str(), value.c_str(), 1);
    return Context(0);
  }();
  return context;
}

}  // namespace oclperf::test
