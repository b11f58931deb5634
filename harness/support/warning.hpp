// Complaints that stop nothing.
#pragma once

#include <string>

namespace oclperf {

/// Prints `text` on standard error, once however often it is given.
void print_warning(const std::string& text);

}  // namespace oclperf
