// The figures of a row in Markdown and on the page, taken from the table of phases.
#pragma once

#include "harness/results/phases.hpp"
#include "harness/results/row.hpp"

namespace oclperf::reports {

struct Figure {
  const PhaseInfo* phase;
  bool is_speedup;

  [[nodiscard]] std::optional<double> of(const Row& row) const {
    return is_speedup ? row.speedup(phase->key) : row.median_ms(phase->key);
  }
  /// The first speedup is the plain one, and later ones are told from it by their headlines.
  [[nodiscard]] bool is_plain_speedup() const {
    return is_speedup && std::string_view(phase->speedup) == "speedup";
  }
};

/// The times, and then the speedups.
inline std::vector<Figure> row_figures() {
  std::vector<Figure> figures;
  for (const bool is_speedup : {false, true}) {
    for (const PhaseInfo& info : phase_table()) {
      if (*(is_speedup ? info.headline : info.title) != 0) figures.push_back({&info, is_speedup});
    }
  }
  return figures;
}

}  // namespace oclperf::reports
