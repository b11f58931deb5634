// Phrases that several reports share.
#pragma once

#include <string>

#include "harness/results/results.hpp"

namespace oclperf::reports {

/// `text` in lines of 100 columns: the first after `lead`, the rest indented as far and `hang`
/// more.
std::string wrapped(const std::string& lead, const std::string& text, std::size_t hang = 0);

/// The same for a shell command, broken between its `parts` with backslashes.
std::string wrapped_command(const std::string& lead, const std::vector<std::string>& parts);

/// `a, b, c, d, e and 7 more`
std::string some_of(const std::vector<std::string>& names);

/// A hidden transfer below this is a table of weights, or partial sums.
inline constexpr std::uint64_t notable_transfer_bytes = 65536;

/// `1 row`, `2 rows`
std::string counted(std::size_t count, std::string_view noun);

/// Three significant digits, or more for a number above 1000; an exponent only below a millionth.
std::string three_digits(double value);

/// A ratio with two decimals, or as many more as it takes not to be 0.
std::string ratio_digits(double ratio);

/// `16.0 MB`, `512 B`
std::string format_bytes(std::uint64_t bytes);

/// Every ceiling, in one sentence.
std::string describe_ceilings(const Ceilings& ceilings);

/// `energy a call: 12.0 mJ on the CPU, 1.50 mJ on the device`; empty if none was measured.
std::string describe_energy(const Row& row);

/// What every report says of a row with Row::host_work.
inline constexpr const char* host_work_name = "host work";
inline constexpr const char* host_work_meaning =
    "part of it ran on the CPU, so it is left out of the summary";

/// `ok`, `fallback`, `host work`, `inaccurate (known)`
std::string status_text(const Row& row);

/// The label and the device, for the title of a page.
std::string title_of(const Results& results);

/// The program that made a run; `otherwise` if its file does not say.
std::string program_of(const Results& results, const std::string& otherwise = "oclperf");

/// The shell command that runs this row alone, on the same inputs and device.
std::string repeat_command(const Row& row, const Settings& settings, const std::string& program);
/// The same: the program, and then each flag with its value.
std::vector<std::string> repeat_parts(const Row& row, const Settings& settings,
                                      const std::string& program);

/// Of an imported run: `the classic CSV, which holds no rounds`
std::string describe_origin(const Results& results);

/// How a manifest loosened an `ok` row's bar, with both tolerances and the error; empty if none
/// did.
std::string looser_bar_note(const Row& row);

/// That, and the row's warning.
std::string caveats_of(const Row& row);

/// Why a row is not `ok`, with how many of its rounds failed if not all did.
std::string failure_message(const Row& row);

}  // namespace oclperf::reports
