#include "harness/cli/ab_rounds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/run/alternation.hpp"
#include "harness/support/stopwatch.hpp"
#include "reports/wording.hpp"

namespace oclperf::cli {
namespace {

using reports::counted;
using reports::Verdict;

constexpr int most_screening_rounds = 5;
/// Undecided rows get up to 2 to this power times the fresh rounds of a suspect.
constexpr int most_doublings = 3;

bool may_be_slower(const reports::RowChange& row, double threshold_percent) {
  if (row.verdict != Verdict::inconclusive) return false;
  const auto open = [&](const reports::PhaseChange& change) {
    return change.gated &&
           (!change.interval || change.interval->high > 1 + threshold_percent / 100);
  };
  return row.deciding_phase() == nullptr || std::ranges::any_of(row.phases, open);
}

class AbRounds {
 public:
  AbRounds(std::array<Run, 2>& sides, int rounds, const Flags& flags,
           reports::CompareOptions options)
      : sides_(sides),
        rounds_(rounds),
        screening_(static_cast<int>(options.screening_rounds)),
        flags_(flags),
        options_(std::move(options)) {}

  void run() {
    const bool finished_before = sides_[0].results().complete && sides_[1].results().complete;
    if (finished_before) return;
    screen();
    if (is_bad()) return;
    confirm();
    if (!flags_.settings.verify) extend();
  }

 private:
  /// None if the sides have nothing to compare. That is reported once their results are written.
  [[nodiscard]] reports::Comparison so_far() const {
    std::array<reports::NamedRun, 2> runs{{{"", sides_[0].results()}, {"", sides_[1].results()}}};
    for (reports::NamedRun& run : runs) run.results.complete = true;
    try {
      return reports::compare({runs.data(), 1}, runs[1], options_);
    } catch (const UsageError&) {
      return {};
    }
  }

  [[nodiscard]] bool is_bad() const { return flags_.bisect && so_far().has_failing_row(); }

  void screen() {
    std::set<std::string> all;
    for (const Row& row : sides_[1].results().rows) all.insert(row.id);
    fmt::print(stderr, "Screening {}, {} a side\n", counted(all.size(), "row"),
               counted(screening_, "round"));
    const Stopwatch watch;
    alternate(sides_, 1, screening_, all, stderr, [&] { return is_bad(); });
    screening_s_ = watch.elapsed_ms() / 1000;
  }

  void confirm() {
    const std::vector<std::string> flagged = reports::suspects(so_far(), options_.phases);
    std::set<std::string> suspects(flagged.begin(), flagged.end());
    for (const Run& side : sides_) {  // when resumed, fresh rounds may have cleared one already
      for (const Row& row : side.results().rows) {
        if (row.rounds_run > screening_) suspects.insert(row.id);
      }
    }
    if (suspects.empty()) return;
    fmt::print(stderr, "Confirming {}, {} a side\n", counted(suspects.size(), "suspect"),
               counted(rounds_, "fresh round"));
    // One look halfway, which can only call a coarse change.
    int done = 0;
    alternate(sides_, screening_ + 1, rounds_, suspects, stderr,
              [&] { return ++done == screening_ && is_knowable(); });
  }

  [[nodiscard]] bool is_knowable() const {
    return flags_.bisect && bisect_answer(so_far()) != ExitCode::cannot_tell;
  }

  /// The undecided rows that lack `fresh` rounds, the slowest first, as far as `seconds` last.
  [[nodiscard]] std::set<std::string> undecided(int fresh, double seconds) const {
    const std::vector<Row>& rows = sides_[1].results().rows;
    const double seconds_a_round = screening_s_ / screening_ / static_cast<double>(rows.size());
    const reports::Comparison comparison = so_far();
    std::set<std::string> ids;
    for (const reports::RowChange& row : comparison.rows) {
      const bool open = flags_.bisect ? may_be_slower(row, options_.threshold_percent)
                                      : row.verdict == Verdict::inconclusive;
      const bool blunt = std::ranges::count(comparison.too_blunt, row.id) > 0 && !row.fails_gate();
      if ((!open && !blunt) || row.deciding_phase() == nullptr) continue;
      const int lacking =
          screening_ + fresh - std::ranges::find(rows, row.id, &Row::id)->rounds_run;
      if (lacking <= 0 || lacking * seconds_a_round > seconds) continue;
      seconds -= lacking * seconds_a_round;
      ids.insert(row.id);
    }
    return ids;
  }

  void extend() {
    // The margin lets every row have its fresh rounds, were all undecided.
    const double budget_s = flags_.extra_seconds >= 0 ? flags_.extra_seconds : 2.01 * screening_s_;
    const Stopwatch watch;
    const auto seconds_left = [&] { return budget_s - watch.elapsed_ms() / 1000; };
    for (int doublings = 0; doublings <= most_doublings && !is_knowable(); ++doublings) {
      const int fresh = static_cast<int>(options_.first_look_rounds) << doublings;
      const std::set<std::string> ids = undecided(fresh, seconds_left());
      if (ids.empty()) continue;
      fmt::print(stderr, "Going on with {}, up to {} a side\n",
                 counted(ids.size(), "undecided row"), counted(fresh, "fresh round"));
      alternate(sides_, screening_ + 1, fresh, ids, stderr, [&] { return seconds_left() <= 0; });
    }
  }

  std::array<Run, 2>& sides_;
  int rounds_;
  int screening_;
  const Flags& flags_;
  reports::CompareOptions options_;
  double screening_s_ = 0;
};

}  // namespace

reports::CompareOptions options_for_ab(reports::CompareOptions options, int rounds) {
  options.screening_rounds = std::min(most_screening_rounds, rounds);
  options.first_look_rounds = rounds;
  options.interleaved = true;
  return options;
}

void run_ab_rounds(std::array<Run, 2>& sides, int rounds, const Flags& flags,
                   const reports::CompareOptions& options) {
  AbRounds(sides, rounds, flags, options).run();
}

ExitCode bisect_answer(const reports::Comparison& comparison) {
  if (comparison.has_failing_row()) return ExitCode::findings;
  const auto works = [](const reports::RowChange& row) { return row.new_status == Status::ok; };
  const auto open = [&](const reports::RowChange& row) {
    return may_be_slower(row, comparison.threshold_percent);
  };
  const bool good = comparison.passes() && std::ranges::any_of(comparison.rows, works) &&
                    std::ranges::none_of(comparison.rows, open);
  return good ? ExitCode::clean : ExitCode::cannot_tell;
}

}  // namespace oclperf::cli
