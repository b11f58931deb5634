#include "harness/run/alternation.hpp"

namespace oclperf {

void alternate(std::array<Run, 2>& sides, int first, int count, const std::set<std::string>& ids,
               std::FILE* progress_stream) {
  alternate(sides, first, count, ids, progress_stream, [] { return false; });
}

void alternate(std::array<Run, 2>& sides, int first, int count, const std::set<std::string>& ids,
               std::FILE* progress_stream, const std::function<bool()>& enough) {
  Progress progress(progress_stream, ids.size(), 2 * count);
  for (int turn = 0; turn < 2 * count; ++turn) {
    progress.start_round(turn + 1);
    sides.at((turn + 1) / 2 % 2).round(first + turn / 2, progress, [&](const Row& row) {
      return ids.contains(row.id);
    });
    if (turn % 2 == 1 && enough()) return;
  }
}

}  // namespace oclperf
