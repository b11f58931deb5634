// Phrases that several reports share.
#pragma once

#include <string>

#include "harness/results/results.hpp"

namespace oclperf::reports {

/// `text` in lines of 100 columns: the first after `lead`, the rest indented as far.
std::string wrapped(const std::string& lead, const std::string& text);

/// `1 row`, `2 rows`
std::string counted(std::size_t count, std::string_view noun);

/// Three significant digits, or more for a number above 1000; never an exponent.
std::string three_digits(double value);

/// `16.0 MB`, `512 B`
std::string format_bytes(std::uint64_t bytes);

/// Every ceiling, in one sentence.
std::string describe_ceilings(const Ceilings& ceilings);

/// The shell command that runs this row alone, on the same inputs and device.
std::string repeat_command(const Row& row, const Settings& settings, const std::string& program);

/// Why a row is not `ok`, with how many of its rounds failed if not all did.
std::string failure_message(const Row& row);

}  // namespace oclperf::reports
