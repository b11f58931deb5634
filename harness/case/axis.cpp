#include "harness/case/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Without case and underscores, so that OpenCV's REFLECT_101 is reflect101.
std::string word_key(std::string_view word) {
  std::string key = lower(word);
  std::erase(key, '_');
  return key;
}

std::vector<std::string> names_of(const std::vector<Choice>& words) {
  std::vector<std::string> names;
  names.reserve(words.size());
  for (const Choice& word : words) names.push_back(word.name);
  return names;
}

}  // namespace

std::string format_number(double value) { return value == 0 ? "0" : fmt::format("{}", value); }

Axis::Axis(std::string name, Kind kind, std::vector<std::string> full, std::vector<Choice> words)
    : name_(std::move(name)),
      leader_(name_),
      kind_(kind),
      words_(std::move(words)),
      full_(std::move(full)),
      quick_{full_.at(0)},
      edge_(full_) {}

Axis Axis::in_step_with(std::string leader) const {
  Axis result = *this;
  result.leader_ = std::move(leader);
  return result;
}

Axis Axis::usually(std::string_view word) const {
  Axis result = optional();
  result.full_ = result.quick_ = {parse(word)};
  return result;
}

Axis Axis::optional() const {
  Axis result = *this;
  result.optional_ = true;
  result.full_.resize(1);
  return result;
}

Axis Axis::within(double low, double high) const {
  Axis result = *this;
  result.low_ = low;
  result.high_ = high;
  return result;
}

const std::vector<std::string>& Axis::values(Suite suite) const {
  if (suite == Suite::quick) return quick_;
  return suite == Suite::edge ? edge_ : full_;
}

bool Axis::in_id(const std::string& value) const { return !optional_ || value != full_.front(); }

std::string Axis::parse(std::string_view typed) const {
  if (kind_ == Kind::size) return format_size(parse_size(typed));
  if (kind_ == Kind::type) return format_type(parse_type(typed));
  const auto bad = [&](const std::string& expected) {
    return UsageError(fmt::format("bad {} '{}': expected {}", name_, typed, expected));
  };
  if (kind_ == Kind::word) {
    for (const Choice& word : words_) {
      if (word_key(word.name) == word_key(typed)) return word.name;
    }
    throw bad("one of " + join(names_of(words_), ", "));
  }
  const auto value = parse_number(typed);
  if (!value) throw bad("a number");
  if (kind_ == Kind::integer && *value != std::trunc(*value)) throw bad("a whole number");
  if (*value < low_ || *value > high_) throw bad(fmt::format("{} to {}", low_, high_));
  return format_number(*value);
}

double Axis::number(const std::string& value) const {
  if (kind_ == Kind::type) return parse_type(value);
  for (const Choice& word : words_) {
    if (word.name == value) return word.value;
  }
  return parse_number(value).value();
}

std::string Axis::text_of(double value) const {
  return kind_ == Kind::type ? format_type(static_cast<int>(value)) : parse(format_number(value));
}

Axis choice(std::string name, const std::vector<Choice>& words) {
  return {std::move(name), Axis::Kind::word, names_of(words), words};
}

Axis sizes(const std::vector<std::string>& values) {
  // A pixel, a row, a column; primes; widths of every remainder by 4; and more than one tile.
  return Axis("size", Axis::Kind::size, values)
      .edge("1x1", "67x1", "1x53", "2x3", "7x5", "31x17", "64x48", "130x66", "257x131", "332x203");
}

Axis borders(cv::BorderTypes default_border) {
  std::vector<Choice> words{{"constant", cv::BORDER_CONSTANT},
                            {"replicate", cv::BORDER_REPLICATE},
                            {"reflect", cv::BORDER_REFLECT},
                            {"reflect101", cv::BORDER_REFLECT_101},
                            {"wrap", cv::BORDER_WRAP}};
  std::stable_partition(words.begin(), words.end(),
                        [=](const Choice& word) { return word.value == default_border; });
  return choice("border", words).optional();
}

}  // namespace oclperf
