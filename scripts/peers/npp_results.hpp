// The NPP peer's two CSV files: every trial, and each workload's best.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <string>

#include "npp_image.hpp"

namespace peer {

/// From the best to the worst: it passed against OpenCV's definition; it passed against NPP's own;
/// it was wrong or refused.
enum class Check { same, near, failed };

inline const char* name_of(Check check) {
  return std::array{"same", "near", "failed"}.at(static_cast<int>(check));
}

/// One workload by one function in one layout.
struct Trial {
  std::string workload;
  std::string function;
  Layout layout;
  Check check = Check::failed;
  std::optional<double> error;
  std::optional<double> tolerance;
  std::array<std::optional<double>, 2> ms;  ///< warm and cold
};

inline std::string text_of(std::optional<double> number) {
  std::ostringstream text;
  if (number) text << *number;
  return text.str();
}

inline std::ofstream create(const std::filesystem::path& path) {
  std::ofstream file(path);
  if (!file) throw std::runtime_error("cannot write " + path.string());
  file.exceptions(std::ios::failbit | std::ios::badbit);
  return file;
}

inline void write_trials(const std::vector<Trial>& trials, const std::filesystem::path& path) {
  std::ofstream file = create(path);
  file << "workload,function,layout,warm_ms,cold_ms,check,error,tolerance\n";
  for (const Trial& each : trials) {
    file << each.workload << ',' << each.function << ',' << name_of(each.layout) << ','
         << text_of(each.ms[0]) << ',' << text_of(each.ms[1]) << ',' << name_of(each.check) << ','
         << text_of(each.error) << ',' << text_of(each.tolerance) << '\n';
  }
  file.close();
}

/// Warm and cold each take their own fastest trial. `check` is the worse of the two.
inline void write_best(const std::vector<Trial>& trials, const std::filesystem::path& path) {
  std::map<std::string, std::array<const Trial*, 2>> best;
  for (const Trial& each : trials) {
    for (const int state : {0, 1}) {
      const Trial*& held = best[each.workload][state];
      if (each.ms[state] && (held == nullptr || each.ms[state] < held->ms[state])) held = &each;
    }
  }
  std::ofstream file = create(path);
  file << "workload,warm_ms,cold_ms,warm_layout,cold_layout,warm_function,cold_function,check\n";
  for (const auto& [workload, pair] : best) {
    const auto [warm, cold] = pair;
    if (warm == nullptr) {
      file << workload << ",,,,,,," << name_of(Check::failed) << '\n';
      continue;
    }
    file << workload << ',' << text_of(warm->ms[0]) << ',' << text_of(cold->ms[1]) << ','
         << name_of(warm->layout) << ',' << name_of(cold->layout) << ',' << warm->function << ','
         << cold->function << ',' << name_of(std::max(warm->check, cold->check)) << '\n';
  }
  file.close();
}

}  // namespace peer
