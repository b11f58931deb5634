#include "harness/support/warning.hpp"

#include <cstdio>
#include <set>

#include "harness/support/text.hpp"

namespace oclperf {

void print_warning(const std::string& text) {
  static std::set<std::string> printed;
  if (printed.insert(text).second) std::fprintf(stderr, "warning: %s\n", one_line(text).c_str());
}

}  // namespace oclperf
