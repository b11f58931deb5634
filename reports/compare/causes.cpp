#include "reports/compare/causes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "harness/support/text.hpp"
#include "reports/compare/evidence.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// Each of these phases holds the one before it and one part more.
struct Layer {
  const char* phase;
  const char* part;
  const char* words;
};
constexpr std::array<Layer, 4> layers{{{phase::kernel, "kernel", "kernel time"},
                                       {phase::gpu, "host", "host overhead"},
                                       {phase::gpu_total, "transfers", "transfers"},
                                       {phase::gpu_total_pinned, "transfers", "pinned transfers"}}};

/// A part is named if it holds at least this much of a change.
constexpr double min_share = 1.0 / 3;

double moved_ms(const PhaseChange& change) { return change.new_ms - change.old_ms; }

/// What a layer adds to the one inside it; none if either was not timed.
std::optional<double> own_move_ms(const RowChange& row, std::size_t layer) {
  const PhaseChange* outer = row.phase(layers.at(layer).phase);
  if (outer == nullptr) return std::nullopt;
  if (layer == 0) return moved_ms(*outer);
  const PhaseChange* inner = row.phase(layer == 1 ? phase::kernel : phase::gpu);
  if (inner == nullptr) return std::nullopt;
  return moved_ms(*outer) - moved_ms(*inner);
}

bool explains_change(const RowChange& row, std::size_t layer, double own_ms) {
  for (std::size_t outer = layer; outer < layers.size(); ++outer) {
    const PhaseChange* change = row.phase(layers.at(outer).phase);
    const bool holds_it = outer == layer || layer < 2;
    if (change != nullptr && holds_it && change->gated && change->verdict == row.verdict &&
        own_ms / moved_ms(*change) >= min_share) {
      return true;
    }
  }
  return false;
}

void name_kernels(Pair pair, std::size_t screening_rounds, double all_ms, RowChange& row) {
  // The old run that is nearest to the level which the row was judged against.
  const double level_ms = row.phase(phase::kernel)->old_ms;
  pair.olds = {std::ranges::min(pair.olds, {}, [&](const Found& old) {
    return std::abs(old.row->median_ms(phase::kernel).value_or(0) - level_ms);
  })};
  for (const auto& entry : pair.fresh.row->kernel_times) {
    const auto evidence = weigh(pair, &Row::kernel_times, entry.first, screening_rounds);
    const double share = evidence ? moved_ms(evidence->change) / all_ms : 0;
    // Where all of many kernels moved alike, none holds a third.
    const auto kernels = static_cast<double>(pair.fresh.row->kernel_times.size());
    if (share < std::min(min_share, 1 / kernels)) continue;
    row.kernels.push_back(entry.first);
    row.notes.push_back(fmt::format("kernel {}: {} -> {} ms", entry.first,
                                    three_digits(evidence->change.old_ms),
                                    three_digits(evidence->change.new_ms)));
  }
}

void locate(const Pair& pair, std::size_t screening_rounds, RowChange& row) {
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const auto own_ms = own_move_ms(row, layer);
    if (!own_ms || !explains_change(row, layer, *own_ms)) continue;
    if (std::ranges::count(row.where, layers.at(layer).part) == 0) {
      row.where.emplace_back(layers.at(layer).part);
    }
    row.notes.push_back(fmt::format("in {} ({}{} ms)", layers.at(layer).words,
                                    *own_ms < 0 ? '-' : '+', three_digits(std::abs(*own_ms))));
    if (layer == 0) name_kernels(pair, screening_rounds, *own_ms, row);
  }
  const PhaseChange* cpu = row.phase(phase::cpu);
  if (cpu != nullptr && !cpu->gated && cpu->verdict == row.verdict) {
    row.notes.push_back(
        fmt::format("the cpu phase moved as well ({}x): the machine changed, not only the driver",
                    ratio_digits(cpu->ratio)));
  }
}

void note_work(const DeviceWork& old, const DeviceWork& fresh, std::vector<std::string>& notes) {
  const auto names = [](const DeviceWork& work) {
    return std::set(work.kernels.begin(), work.kernels.end());
  };
  const auto listed = [](const DeviceWork& work) {
    return work.kernels.empty() ? "none" : join(work.kernels, ", ");
  };
  // A CSV counts the launches and does not name them.
  const auto named = [](const DeviceWork& work) {
    return work.launches == 0 || !work.kernels.empty();
  };
  if (named(old) && named(fresh) && names(old) != names(fresh)) {
    notes.push_back(
        fmt::format("another path: other kernels, {} -> {}", listed(old), listed(fresh)));
  }
  if (old.launches != fresh.launches) {
    notes.push_back(fmt::format("another path: {} -> {} launches", old.launches, fresh.launches));
  }
  if (old.hidden_transfer_bytes != fresh.hidden_transfer_bytes) {
    notes.push_back(fmt::format(
        "{}: {} -> {} a call",
        old.hidden_transfer_bytes == 0 ? "a new hidden transfer" : "hidden transfer",
        format_bytes(old.hidden_transfer_bytes), format_bytes(fresh.hidden_transfer_bytes)));
  }
  for (const auto& [kernel, hash] : fresh.programs) {
    const auto before = old.programs.find(kernel);
    if (before != old.programs.end() && before->second != hash) {
      notes.push_back(fmt::format("the source of {} changed", kernel));
    }
  }
}

/// By half, and by a tenth of the tolerance: less is the last bit of a float.
bool has_grown(const Accuracy& old, const Accuracy& fresh) {
  return old.comparator == fresh.comparator && fresh.error > 1.5 * old.error &&
         fresh.error - old.error > 0.1 * fresh.tolerance;
}

void note_path(const Row& old, const Row& fresh, std::vector<std::string>& notes) {
  if (old.device_work && fresh.device_work) note_work(*old.device_work, *fresh.device_work, notes);
  if (old.tuning != fresh.tuning) {
    const auto told = [](const Tuning& values) {
      return values.empty() ? "defaults" : describe(values);
    };
    notes.push_back(fmt::format("tuning: {} -> {}", told(old.tuning), told(fresh.tuning)));
  }
  if (std::string looser = looser_bar_note(fresh); !looser.empty())
    notes.push_back(std::move(looser));
  if (fresh.host_work != old.host_work) {
    notes.push_back(fmt::format("{} {}: part of it {} on the CPU", host_work_name,
                                fresh.host_work ? "is new" : "is gone",
                                fresh.host_work ? "runs" : "ran"));
  }
  if (old.accuracy && fresh.accuracy && has_grown(*old.accuracy, *fresh.accuracy)) {
    notes.push_back(fmt::format("the error grew: {:.3g} -> {:.3g}, of {:.3g} allowed",
                                old.accuracy->error, fresh.accuracy->error,
                                fresh.accuracy->tolerance));
  }
}

}  // namespace

void explain(const Pair& pair, std::size_t screening_rounds, RowChange& row) {
  if (row.verdict == Verdict::regressed || row.verdict == Verdict::improved) {
    locate(pair, screening_rounds, row);
  }
  const PhaseChange* deciding = row.deciding_phase();
  if (row.verdict != Verdict::same && deciding != nullptr && !deciding->slow_since.empty()) {
    row.notes.push_back(
        fmt::format("slower since {}, and compared with the runs before it", deciding->slow_since));
  }
  note_path(*pair.olds.back().row, *pair.fresh.row, row.notes);
}

}  // namespace oclperf::reports
