// What to try next, each drawn from figures that the run measured.

#include <fmt/core.h>

#include <algorithm>

#include "harness/stats/descriptive.hpp"
#include "reports/chain.hpp"
#include "reports/summary.hpp"
#include "reports/summary/groups.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

double ms_of(const Row& row, const char* key) { return row.median_ms(key).value_or(0); }

std::string cases_of(const Rows& rows) {
  std::vector<std::string> names;
  for (const Rows& group : grouped(rows, std::mem_fn(&Row::case_name)))
    names.push_back(group.front()->case_name);
  return some_of(names);
}

/// The row that has the most of something.
template <class Amount>
const Row& top(const Rows& rows, Amount amount) {
  return *std::ranges::max(rows, {}, [&](const Row* row) { return amount(*row); });
}

std::string on_pinning(const Results& results) {
  std::vector<double> savings;
  Rows turned;
  for (const Row& row : results.rows) {
    const double plain_ms = ms_of(row, phase::gpu_total);
    const double pinned_ms = ms_of(row, phase::gpu_total_pinned);
    if (!row.counts_in_summary() || plain_ms <= 0 || pinned_ms <= 0) continue;
    const bool clear =
        clearly_faster(row.phases.at(phase::gpu_total_pinned), row.phases.at(phase::gpu_total));
    savings.push_back(clear ? 1 - pinned_ms / plain_ms : 0);
    const auto pays = [&](const char* key) {
      return row.speedup(key).value_or(0) > results.settings.xtop;
    };
    if (clear && pays(phase::gpu_total_pinned) && !pays(phase::gpu_total)) turned.push_back(&row);
  }
  if (savings.empty() || stats::median(savings) < 0.15) return {};
  return fmt::format(
      "Pin the host's memory (CL_MEM_ALLOC_HOST_PTR): it saves {:.0f}% of the time with transfers "
      "in the median row{}.",
      100 * stats::median(savings),
      turned.empty() ? ""
                     : fmt::format(", and makes {} pay that did not ({})",
                                   counted(turned.size(), "row"), cases_of(turned)));
}

std::vector<std::string> on_hidden_transfers(const Results& results) {
  const auto bytes = [](const Row& row) {
    return row.device_work ? row.device_work->hidden_transfer_bytes : 0;
  };
  const Rows rows = rows_where(results, [&](const Row& row) {
    // Much less than the images is a result that belongs on the host, such as matches.
    const bool is_image = static_cast<double>(bytes(row)) >= row.limit.value_or(Limit()).bytes / 8;
    return row.counts_in_summary() && is_image && bytes(row) >= notable_transfer_bytes &&
           ms_of(row, phase::kernel) > 0;
  });
  std::vector<std::string> advice;
  for (const Rows& group : grouped(rows, case_and_impl)) {
    const Row& row = top(group, bytes);
    advice.push_back(
        fmt::format("{} hides a transfer in each call: {} at {}, where the call takes {} ms and "
                    "its kernels {}. Keeping the data on the "
                    "device does not avoid it; another impl may.",
                    case_and_impl(row), format_bytes(bytes(row)), row.param("size"),
                    three_digits(ms_of(row, phase::gpu)), three_digits(ms_of(row, phase::kernel))));
  }
  return advice;
}

std::string on_launches(const Results& results) {
  if (!results.ceilings) return {};
  const Ceilings& ceilings = *results.ceilings;
  const auto share = [&](const Row& row) {
    const double launches = 1.0 * row.device_work->launches + row.device_work->copies;
    // Launches in a row overlap on the host, and only the last is waited for.
    return (ceilings.launch_wall_ms + (launches - 1) * ceilings.launch_kernel_ms) /
           ms_of(row, phase::gpu);
  };
  const Rows rows = rows_where(results, [&](const Row& row) {
    return row.counts_in_summary() && row.device_work && ms_of(row, phase::gpu) > 0 &&
           share(row) >= 0.5;
  });
  if (rows.empty()) return {};
  return fmt::format(
      "Launch cost is half of the call or more in {} ({}): an empty kernel takes {} ms. A faster "
      "kernel gains "
      "little there; use larger images, or do several operations in one kernel.",
      counted(rows.size(), "row"), cases_of(rows), three_digits(ceilings.launch_wall_ms));
}

std::string on_compiling(const Results& results) {
  const auto extra_ms = [](const Row& row) {
    const auto warmup = row.phases.find(phase::warmup);
    if (warmup == row.phases.end()) return 0.0;
    const auto& [median_ms, rounds] = warmup->second;
    return (rounds.empty() ? median_ms : rounds.front().median_ms) - ms_of(row, phase::gpu);
  };
  const Rows rows = rows_where(results, [&](const Row& row) { return extra_ms(row) >= 1000; });
  if (rows.empty()) return {};
  const Row& slowest = top(rows, extra_ms);
  return fmt::format(
      "The first call compiles for a second or more in {} ({}), and for {:.1f} s in {}. Make it at "
      "start-up, "
      "and keep the driver's compile cache.",
      counted(rows.size(), "row"), cases_of(rows), extra_ms(slowest) / 1000,
      case_and_impl(slowest));
}

/// For each chain, at its largest size.
std::vector<std::string> on_plans(const Results& results) {
  std::vector<std::string> advice;
  const Rows rows = rows_where(results, [](const Row& row) { return !describe_plan(row).empty(); });
  for (const Rows& group :
       grouped(rows, [](const Row& row) { return row.case_name + variant_of(row); })) {
    const Row& row = top(group, pixels_of);
    advice.push_back(fmt::format("For {} at {} {}, run {}.", row.case_name, row.param("size"),
                                 variant_of(row), describe_plan(row)));
  }
  return advice;
}

}  // namespace

std::vector<std::string> find_advice(const Results& results) {
  std::vector<std::string> advice = on_hidden_transfers(results);
  advice.insert(advice.begin(), on_pinning(results));
  advice.insert(advice.end(), {on_launches(results), on_compiling(results)});
  std::ranges::move(on_plans(results), std::back_inserter(advice));
  std::erase(advice, "");
  return advice;
}

}  // namespace oclperf::reports
