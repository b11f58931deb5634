// The readers of the formats other than results.json. Each throws UsageError with the cause.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "harness/results/results.hpp"
#include "harness/support/table.hpp"

namespace oclperf::reports {

/// The values of Results::imported_from.
namespace origin {
inline constexpr const char* own_csv = "oclperf's CSV";
inline constexpr const char* classic = "the classic CSV";
inline constexpr const char* perf_xml = "OpenCV's perf XML";
inline constexpr const char* gbench = "Google Benchmark's JSON";
}  // namespace origin

/// The impl of a classic row that matches no workload of ours.
inline constexpr const char* unmapped_impl = "classic";

bool is_own_header(const Record& record);
/// Lines with the same label, date, device and driver make one run.
std::vector<Results> read_own_csv(const Table& table);

bool is_classic_header(const Record& record);
Results read_classic_csv(const Table& table, std::span<const Row> catalogue);

Results read_perf_xml(std::string_view text);

bool is_gbench_json(std::string_view json);
/// A repetition is a round. Our own export gives its rows and phases back.
Results read_gbench_json(std::string text);

}  // namespace oclperf::reports
