#include "harness/tune/search.hpp"

#include <set>

namespace oclperf {

Tuning search(const Knobs& knobs, double default_ms, const Trial& trial,
              const std::function<bool()>& has_time) {
  constexpr double clear_gain = 0.99;
  Tuning best;
  double best_ms = default_ms;
  std::set<Tuning> tried{best};
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto& [name, values] : knobs) {
      for (const int value : values) {
        Tuning candidate = best;
        candidate[name] = value;
        if (value == values.front()) candidate.erase(name);
        if (!tried.insert(candidate).second) continue;
        if (!has_time()) return best;
        const auto ms = trial(candidate);
        if (!ms || *ms >= clear_gain * best_ms) continue;
        best = std::move(candidate);
        best_ms = *ms;
        changed = true;
      }
    }
  }
  return best;
}

}  // namespace oclperf
