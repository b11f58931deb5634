// Where a launcher's tunable parameters get their values: from a search on this thread, or from a
// tuning file.
#pragma once

#include <initializer_list>
#include <map>
#include <opencv2/core/types.hpp>
#include <span>
#include <string>
#include <vector>

namespace oclperf::kernels {

using ParameterValues = std::map<std::string, int>;

/// While it lives, launchers on this thread take these values, and tell it what parameters they
/// have.
class ParameterTrial {
 public:
  explicit ParameterTrial(ParameterValues values);
  ParameterTrial(const ParameterTrial&) = delete;
  ParameterTrial& operator=(const ParameterTrial&) = delete;
  ~ParameterTrial();

  /// Null if there is none.
  static ParameterTrial* of_this_thread();

  /// Throws std::runtime_error if its value is neither `usual` nor among `candidates`.
  int value(const char* name, int usual, std::span<const int> candidates);

  [[nodiscard]] const ParameterValues& values() const { return values_; }

  /// The values of each parameter that was asked for, the usual one first.
  [[nodiscard]] const std::map<std::string, std::vector<int>>& candidates() const {
    return candidates_;
  }

 private:
  ParameterValues values_;
  std::map<std::string, std::vector<int>> candidates_;
  ParameterTrial* outer_;
};

/// An argument of a call, as an axis of the benchmark's case: a number, or a word.
struct AxisValue {
  AxisValue(const char* axis, int value) : name(axis), number(value) {}
  AxisValue(const char* axis, double value) : name(axis), number(value) {}
  AxisValue(const char* axis, const char* value) : name(axis), word(value) {}

  const char* name;
  double number = 0;
  const char* word = nullptr;
};

/// The rows of a tuning file that are for one device and driver.
class TuningTable {
 public:
  /// `id` is that of a `native` row.
  void add(const std::string& id, ParameterValues values);

  /// Those of the row with this case, size and type whose axes agree with `arguments`; of several,
  /// the one with the fewest other axes. Null if there is none.
  [[nodiscard]] const ParameterValues* find(const char* case_name, cv::Size size, int type,
                                            std::initializer_list<AxisValue> arguments) const;

 private:
  struct Row {
    std::map<std::string, std::string> axes;
    ParameterValues values;
  };

  std::multimap<std::string, Row> rows_;  ///< by the id up to its type
};

}  // namespace oclperf::kernels
