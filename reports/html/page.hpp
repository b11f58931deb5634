// The shell of a page: its style, its scripts and its data, all in one file.
#pragma once

#include <string>
#include <string_view>

#include "harness/results/json.hpp"

namespace oclperf::reports {

/// The files of this folder and Chart.js, which the build embeds.
namespace embedded {
extern const std::string_view chart_js, page_css, common_js, table_js, frames_js, charts_js,
    report_js, compare_js, history_js, soak_js, trace_js, rank_js, chain_js;
}

/// `scripts` find `data` in the global `data`. They must put its texts into the page only as text.
std::string page_with(std::string_view title, const Json& data,
                      std::initializer_list<std::string_view> scripts);

/// Four digits are all that a page shows.
double rounded(double value);

}  // namespace oclperf::reports
