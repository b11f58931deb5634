#include "reports/rank/prices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "harness/support/warning.hpp"

namespace oclperf::reports {
namespace {

double parse_price(const std::string& typed, std::string digits) {
  // 1,299 is a thousand times as much in one country as in the next.
  const std::size_t comma = digits.find(',');
  if (comma != std::string::npos && digits.size() - comma != 4) digits[comma] = '.';
  double price = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, price).ptr != end || !std::isnormal(price) || price < 0) {
    throw UsageError(fmt::format(
        "--price '{}': write LABEL=N, with N above 0 and no currency or thousands separator",
        typed));
  }
  return price;
}

}  // namespace

void set_prices(const std::vector<std::string>& typed, std::vector<RankedRun>& runs) {
  for (const std::string& each : typed) {
    const std::size_t equals = each.rfind('=');
    const double price =
        parse_price(each, equals == std::string::npos ? "" : trim(each.substr(equals + 1)));
    const std::string label = trim(valid_utf8(each.substr(0, equals)));
    bool found = false;
    for (const auto name : {&RankedRun::label, &RankedRun::file, &RankedRun::device}) {
      for (RankedRun& run : runs) {
        if (!same_ignoring_case(trim(run.*name), label)) continue;
        if (run.price && run.price != price)
          print_warning(
              fmt::format("--price is given more than once for {}: only the last counts", label));
        run.price = price;
        found = true;
      }
      if (found) break;
    }
    if (found) continue;
    std::vector<std::string> labels(runs.size());
    std::ranges::transform(runs, labels.begin(), &RankedRun::label);
    throw UsageError(
        fmt::format("--price: no run has the label '{}'; they have {}", label, join(labels, ", ")));
  }
}

}  // namespace oclperf::reports
