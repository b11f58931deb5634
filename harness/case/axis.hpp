// Axes: a case's named parameters, and their values in each suite.
#pragma once

#include <opencv2/core/base.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "harness/case/shape.hpp"

namespace oclperf {

enum class Suite { quick, full, edge };

/// A word that an axis takes, and the constant that `test.get<int>` gives for it.
struct Choice {
  std::string name;
  int value = 0;
};

/// Values are held as the text that ids show.
class Axis {
 public:
  enum class Kind { size, type, integer, number, word };

  /// `full` must not be empty; its first value is the default.
  Axis(std::string name, Kind kind, std::vector<std::string> full, std::vector<Choice> words = {});

  /// The values in `quick`. Without this, the default alone.
  template <class... Values>
  [[nodiscard]] Axis quick(const Values&... values) const {
    Axis result = *this;
    result.quick_ = {text_of(values)...};
    return result;
  }

  /// The values in `edge`. Without this, those of `full`.
  template <class... Values>
  [[nodiscard]] Axis edge(const Values&... values) const {
    Axis result = *this;
    result.edge_ = {text_of(values)...};
    return result;
  }

  /// `edge` gains workloads for each of these values, and its others stay as they are.
  template <class... Values>
  [[nodiscard]] Axis also_in_edge(const Values&... values) const {
    Axis result = *this;
    (result.also_in_edge_.push_back(text_of(values)), ...);
    return result;
  }

  /// In `edge`, the nth value goes with the nth of the axis `leader`, which has as many.
  [[nodiscard]] Axis in_step_with(std::string leader) const;

  /// The same words, with `word` as the default and the one value outside `edge`; it is optional.
  [[nodiscard]] Axis usually(std::string_view word) const;

  /// Keeps the axis out of ids while it holds its default, which is then its one value in `full`.
  [[nodiscard]] Axis optional() const;

  /// Limits a numeric axis, where a value beyond could not even be declared.
  [[nodiscard]] Axis within(double low, double high) const;

  [[nodiscard]] bool is_optional() const { return optional_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::vector<Choice>& words() const { return words_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The axis whose order this one's values follow in `edge`: by default, itself.
  [[nodiscard]] const std::string& leader() const { return leader_; }
  [[nodiscard]] const std::vector<std::string>& values(Suite suite) const;
  [[nodiscard]] const std::vector<std::string>& further_edge_values() const {
    return also_in_edge_;
  }
  [[nodiscard]] bool in_id(const std::string& value) const;

  /// A value as a user typed it, in the spelling of ids. Throws UsageError.
  [[nodiscard]] std::string parse(std::string_view typed) const;

  /// The number, type constant or word's constant that `value` stands for.
  [[nodiscard]] double number(const std::string& value) const;

 private:
  [[nodiscard]] std::string text_of(std::string_view value) const { return parse(value); }
  [[nodiscard]] std::string text_of(double value) const;

  std::string name_;
  std::string leader_;
  Kind kind_;
  std::vector<Choice> words_;
  double low_ = -1e9;
  double high_ = 1e9;
  bool optional_ = false;
  std::vector<std::string> full_;
  std::vector<std::string> quick_;
  std::vector<std::string> edge_;
  std::vector<std::string> also_in_edge_;
};

/// A number in its shortest form: `2`, `0.5`.
std::string format_number(double value);

/// An axis of whole numbers, of numbers (if any value is a floating-point one) or of words.
template <class... Values>
Axis axis(std::string name, const Values&... values) {
  if constexpr ((std::is_arithmetic_v<Values> && ...)) {
    const auto kind =
        (std::is_integral_v<Values> && ...) ? Axis::Kind::integer : Axis::Kind::number;
    return {std::move(name), kind, {format_number(values)...}};
  } else {
    int position = 0;
    return {std::move(name), Axis::Kind::word, {values...}, {Choice{values, position++}...}};
  }
}

/// An axis of words that stand for OpenCV's constants.
Axis choice(std::string name, const std::vector<Choice>& words);

/// An axis that stays out of ids while it holds its default. An axis added to a released case must
/// be one, so that old results still match.
template <class Value>
Axis option(std::string name, const Value& default_value) {
  return axis(std::move(name), default_value).optional();
}

/// The `size` axis, with the small and awkward sizes of `edge`.
Axis sizes(const std::vector<std::string>& values = {"1000x1000", "2000x2000", "4000x4000"});

/// The `type` axis.
template <class... Types>
Axis types(Types... values) {
  return {"type", Axis::Kind::type, {format_type(values)...}};
}

/// The optional `border` axis: constant, replicate, reflect, reflect101 or wrap; all in `edge`.
Axis borders(cv::BorderTypes default_border);

}  // namespace oclperf
