// Keeps users' text plain inside the markup of a report.
#pragma once

#include <string>
#include <string_view>

namespace oclperf::reports {

/// On one line, and safe within a table's cell.
std::string markdown_text(std::string_view text);

}  // namespace oclperf::reports
