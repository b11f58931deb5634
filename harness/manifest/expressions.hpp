// The arithmetic of a manifest, over named numbers.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace mu {
class Parser;
}

namespace oclperf {

using Numbers = std::map<std::string, double>;

/// Each function throws UsageError with the cause.
class Expressions {
 public:
  explicit Expressions(const Numbers& numbers);
  Expressions(const Expressions&) = delete;
  Expressions& operator=(const Expressions&) = delete;
  ~Expressions();

  /// Of expressions between commas.
  std::vector<double> values(const std::string& text);
  double value(const std::string& text);

  /// `text` with each `{expression}` replaced by its value. `{{` and `}}` are braces.
  std::string filled(std::string_view text);

  /// From now on, only spelling is checked: every value is 1.
  void check_only() { check_only_ = true; }

 private:
  std::unique_ptr<mu::Parser> parser_;
  std::vector<std::string> names_;
  bool check_only_ = false;
};

}  // namespace oclperf
