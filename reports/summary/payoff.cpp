#include "reports/summary/payoff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/support/text.hpp"
#include "reports/summary/groups.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

template <class T>
void widen(Span<T>& span, const Span<T>& other) {
  span = {std::min(span.least, other.least), std::max(span.most, other.most)};
}

template <class T>
void widen(std::optional<Span<T>>& span, const std::optional<Span<T>>& other) {
  if (span && other) widen(*span, *other);
}

template <class T>
std::optional<Span<T>> span_of(std::optional<T> value) {
  return value ? std::optional(Span<T>{*value, *value}) : std::nullopt;
}

/// The faster way from host to host with ordinary images: copying them, or mapping them.
const char* best_total(const Row& row) {
  const bool maps = row.speedup(phase::gpu_total_mapped) > row.speedup(phase::gpu_total);
  return maps ? phase::gpu_total_mapped : phase::gpu_total;
}

/// The last unbroken stretch of sizes that pay, as positions; none if no size does.
std::optional<Span<std::size_t>> paying(const Rows& by_size, bool resident, double xtop) {
  std::optional<Span<std::size_t>> stretch;
  for (std::size_t i = 0; i < by_size.size(); ++i) {
    if (by_size[i]->speedup(resident ? phase::gpu : best_total(*by_size[i])).value_or(0) <= xtop)
      continue;
    stretch = {stretch && stretch->most + 1 == i ? stretch->least : i, i};
  }
  return stretch;
}

void add_once(std::vector<std::string>& list, const std::string& value) {
  if (!value.empty() && std::ranges::count(list, value) == 0) list.push_back(value);
}

Payoff payoff_of(Rows by_size, const Results& results) {
  const double xtop = results.settings.xtop;
  std::ranges::stable_sort(by_size, {}, [](const Row* row) { return pixels_of(*row); });
  const std::size_t last = by_size.size() - 1;
  const auto moved = paying(by_size, false, xtop);
  const auto resident = paying(by_size, true, xtop);
  Payoff payoff;
  Span<std::size_t> stretch{0, last};
  // What holds up to the larger size is the answer.
  if (moved && (!resident || moved->most >= resident->most)) {
    payoff.pays = Pays::with_transfers;
    stretch = *moved;
  } else if (resident) {
    payoff.pays = Pays::on_resident_data;
    stretch = *resident;
  }
  const Row& row = *by_size[stretch.most];
  const std::string from = by_size[stretch.least]->param("size");
  payoff.case_name = row.case_name;
  payoff.impl = row.impl;
  add_once(payoff.measured_types, row.param("type"));
  for (const Row* each : by_size) add_once(payoff.measured_sizes, each->param("size"));
  const CpuInfo& cpu = results.environment.cpu;
  if (used_one_core(row, cpu)) payoff.idle_cores = std::max(cpu.cores, cpu.threads) - 1;
  payoff.figures_size = row.param("size");
  if (last > 0 && stretch.most == last && payoff.pays != Pays::never) {
    payoff.sizes = "from " + from;
  } else if (!from.empty()) {
    payoff.sizes = stretch.least == stretch.most
                       ? "at " + from
                       : fmt::format("from {} to {}", from, payoff.figures_size);
  }
  payoff.speedup = span_of(row.speedup(phase::gpu)).value();
  payoff.total_speedup = span_of(row.speedup(best_total(row)));
  payoff.mapped = best_total(row) == std::string_view(phase::gpu_total_mapped);
  if (payoff.pays == Pays::on_resident_data) {
    payoff.calls_to_repay = span_of(calls_to_repay(row));
    payoff.pays_pinned = row.speedup(phase::gpu_total_pinned).value_or(0) > xtop;
  }
  return payoff;
}

std::string distinctive(const std::string& variant, const std::set<std::string>& shared) {
  std::vector<std::string> words = split(variant, ' ');
  std::erase_if(words, [&](const std::string& word) { return shared.contains(word); });
  return words.empty() ? variant : join(words, " ");
}

std::set<std::string> shared_words(const std::vector<Rows>& variants) {
  const std::vector<std::string> first = split(variant_of(*variants.front().front()), ' ');
  std::set<std::string> shared(first.begin(), first.end());
  for (const Rows& rows : variants) {
    const std::vector<std::string> words = split(variant_of(*rows.front()), ' ');
    std::erase_if(shared,
                  [&](const std::string& word) { return std::ranges::count(words, word) == 0; });
  }
  return shared;
}

std::vector<Payoff> payoffs_of_one_impl(const Rows& rows, const Results& results) {
  std::vector<Payoff> payoffs;
  const std::vector<Rows> variants = grouped(rows, variant_of);
  const std::set<std::string> shared = shared_words(variants);
  for (const Rows& by_size : variants) {
    Payoff next = payoff_of(by_size, results);
    next.variants = {distinctive(variant_of(*by_size.front()), shared)};
    const auto same = std::ranges::find_if(payoffs, [&](const Payoff& each) {
      return each.pays == next.pays && each.sizes == next.sizes &&
             each.figures_size == next.figures_size && each.mapped == next.mapped &&
             each.measured_sizes == next.measured_sizes;
    });
    if (same == payoffs.end()) {
      payoffs.push_back(std::move(next));
      continue;
    }
    same->variants.push_back(next.variants.front());
    for (const std::string& type : next.measured_types) add_once(same->measured_types, type);
    same->idle_cores = std::max(same->idle_cores, next.idle_cores);
    widen(same->speedup, next.speedup);
    widen(same->total_speedup, next.total_speedup);
    widen(same->calls_to_repay, next.calls_to_repay);
    same->pays_pinned = same->pays_pinned && next.pays_pinned;
  }
  if (payoffs.size() == 1) payoffs.front().variants.clear();
  return payoffs;
}

}  // namespace

std::string scope_of(const Payoff& payoff) {
  return trim(join(payoff.measured_types, ", ") + (payoff.measured_sizes.empty() ? "" : " at ") +
              join(payoff.measured_sizes, ", "));
}

bool used_one_core(const Row& row, const CpuInfo& cpu) {
  return std::max(cpu.cores, cpu.threads) > 1 && row.cpu_cores && *row.cpu_cores < 1.2;
}

std::string variant_of(const Row& row) {
  std::vector<std::string> parts = split(row.workload_id(), '/');
  parts.erase(parts.begin());
  std::erase_if(parts, [](const std::string& part) { return part.starts_with("size="); });
  for (std::string& part : parts) {
    if (part.starts_with("type=")) part.erase(0, 5);
  }
  return join(parts, " ");
}

std::optional<int> calls_to_repay(const Row& row) {
  const auto total_ms = row.median_ms(best_total(row));
  if (!total_ms || row.speedup(phase::gpu).value_or(0) <= 1) return std::nullopt;
  const double gpu_ms = *row.median_ms(phase::gpu);
  const double calls = (*total_ms - gpu_ms) / (*row.median_ms(phase::cpu) - gpu_ms);
  return 1 + static_cast<int>(calls > 0 ? std::min(calls, 1e6) : 0);
}

std::vector<Payoff> find_payoffs(const Results& results) {
  const Rows timed = rows_where(
      results, [](const Row& row) { return row.counts_in_summary() && row.speedup(phase::gpu); });
  std::vector<Payoff> payoffs;
  for (const Rows& rows : grouped(timed, case_and_impl)) {
    std::ranges::move(payoffs_of_one_impl(rows, results), std::back_inserter(payoffs));
  }
  return payoffs;
}

std::string_view to_string(Pays pays) {
  constexpr std::array words{"pays with transfers", "pays only on resident data", "never pays"};
  return words.at(static_cast<std::size_t>(pays));
}

std::string factor_text(Span<double> span) {
  const auto digits = [](double value) {
    if (value < 1e-4) return ratio_digits(value);
    if (value < 0.0095) return fmt::format("{:.1g}", value);
    return fmt::format("{:.{}f}", value, value >= 9.95 ? 0 : value >= 1.2 ? 1 : 2);
  };
  const std::string least = digits(span.least);
  const std::string most = digits(span.most);
  return (least == most ? most : least + "-" + most) + "x";
}

std::string describe(const Payoff& payoff) {
  std::string text = trim(fmt::format("{} {}", to_string(payoff.pays), payoff.sizes));
  const bool names_it = payoff.sizes == "at " + payoff.figures_size || payoff.figures_size.empty();
  text += fmt::format(". Its speedup{} is {} resident",
                      names_it ? "" : " at " + payoff.figures_size, factor_text(payoff.speedup));
  if (payoff.total_speedup)
    text += fmt::format(" and {} with transfers{}", factor_text(*payoff.total_speedup),
                        payoff.mapped ? ", by mapping the images in place of copying them" : "");
  if (const auto& calls = payoff.calls_to_repay; calls && calls->most > 1) {
    text += fmt::format(". {}{} calls in a row repay one upload and download",
                        calls->least == calls->most ? "" : fmt::format("{} to ", calls->least),
                        calls->most);
  }
  text += payoff.pays_pinned ? ". With pinned memory, one call pays." : ".";
  if (const std::string scope = scope_of(payoff); !scope.empty())
    text += " Measured for " + scope + ".";
  if (payoff.idle_cores > 0)
    text += fmt::format(" The CPU side used one core of {}, which flatters the device.",
                        payoff.idle_cores + 1);
  return text;
}

}  // namespace oclperf::reports
