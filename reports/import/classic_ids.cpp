#include "reports/import/classic_ids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <regex>

#include "harness/support/text.hpp"
#include "reports/import/formats.hpp"

namespace oclperf::reports {
namespace {

/// Axis name -> value.
using Values = std::map<std::string, std::string>;

/// What a part of a description says, in the cases that match `cases`. A part with no `axis`
/// restates what those cases always do.
struct Phrase {
  Phrase(const char* case_pattern, const char* part_pattern, const char* axis_name = "",
         const char* value_format = "$1")
      : cases(case_pattern, std::regex::icase),
        part(part_pattern, std::regex::icase),
        axis(axis_name),
        value(value_format) {}

  std::regex cases;
  std::regex part;
  std::string axis;
  std::string value;
};

const std::vector<Phrase>& phrases() {
  static const std::vector<Phrase> all{
      {"BruteForceMatcher", R"((\d+))", "size", "64x$1"},
      {"BruteForceMatcher", "((?:knn|radius)?match)", "mode"},
      {".*", R"((\d+) ?x ?(\d+))", "size", "$1x$2"},
      {".*", R"((?:CV_)?(\d+[USF]C\d))", "type"},
      {".*", R"(ksize ?=? ?(\d+))", "ksize"},
      {"ConvertTo", R"((?:CV_)?8UC(\d) to (?:CV_)?32FC\1)", "type", "8UC$1"},
      {"ConvertTo", R"(to (?:CV_)?32FC\d)"},
      {"blend", R"((?:CV_)?(\w+) and CV_32FC1)", "type"},
      {"meanShift.*", R"((?:CV_)?(\w+) (?:vs|and) (?:CV_)?(?:8UC4|16SC2))", "type"},
      {"matchTemplate", R"(templ(?:ate)? ?=? ?(\d+)(?:x\1)?)", "template"},
      {"matchTemplate", "(?:TM_)?(CCORR(?:_NORMED)?)", "method"},
      {"threshold", R"((?:THRESH_)?(BINARY|TRUNC))", "mode"},
      {"resize", "up", "scale", "2"},
      {"resize", "down", "scale", "0.5"},
      {"resize", R"((?:scale ?=? ?|x)(2|0\.5))", "scale"},
      {"Warp.*|resize|remap", "(?:INTER_)?(NEAREST|LINEAR|CUBIC)", "interp"},
      {".*", "BORDER_(CONSTANT|REPLICATE|REFLECT|WRAP)", "border"},
      {"PyrLKOpticalFlow", R"((\d+) points)", "points"},
      {"PyrLKOpticalFlow", "colou?r", "type", "8UC3"},
      {"PyrLKOpticalFlow", "gr[ae]y", "type", "8UC1"},
      {"PyrLKOpticalFlow", R"(rubberwhale\d\.png)", "size", "584x388"},
      {"Canny|PyrLKOpticalFlow", R"(aloe[LR]\.jpg)", "size", "1282x1110"},
      {"Haar|HOG", R"(basketball1\.png)", "size", "640x480"},
      {"Haar", "scale image"},
      {"Canny", "edges"},
      {"dft", "complex-to-complex"},
      {"norm", "NORM_INF"},
      {"cvtColor", "(?:CV_|COLOR_)?RGBA2GRAY"},
  };
  return all;
}

/// None if a part is not understood: it may name other work than ours.
std::optional<Values> values_of(const std::string& name, const std::vector<std::string>& parts) {
  constexpr std::size_t longest_part = 100;
  Values values;
  for (const std::string& part : parts) {
    std::smatch match;
    const auto fits = [&](const Phrase& phrase) {
      return std::regex_match(part, match, phrase.part) && std::regex_match(name, phrase.cases);
    };
    if (part.size() > longest_part) return std::nullopt;
    const auto phrase = std::ranges::find_if(phrases(), fits);
    if (phrase == phrases().end()) {
      static const std::regex setting(R"((\w+)=([\w.-]+))");  // as `report --format classic` writes
      if (!std::regex_match(part, match, setting)) return std::nullopt;
      values[match[1]] = match[2];
    } else if (!phrase->axis.empty())
      values[phrase->axis] = match.format(phrase->value);
  }
  if (const auto type = values.find("type"); type != values.end()) {
    for (char& c : type->second) c = static_cast<char>(std::toupper(c));
  }
  return values;
}

/// The case's first row among those that agree with the most values. OpenCV's impl goes before
/// ours.
const Row* nearest_row(const std::string& name, const Values& values,
                       std::span<const Row> catalogue) {
  const Row* nearest = nullptr;
  int best = -1;
  for (const Row& row : catalogue) {
    if (!same_ignoring_case(row.case_name, name)) continue;
    int score = row.impl == "opencv" ? 1 : 0;
    for (const auto& [axis, value] : values) {
      score += same_ignoring_case(row.param(axis), value) ? 2 : 0;
    }
    if (score > best) nearest = &row;
    best = std::max(best, score);
  }
  return nearest;
}

/// False if the row has no such axis, or its id leaves that axis out.
bool set_axis(Row& row, const std::string& axis, const std::string& value) {
  const std::string old = row.param(axis);
  if (same_ignoring_case(old, value)) return true;
  if (axis == "impl") {
    row.impl = value;
    row.id = row.workload_id() + "/" + value;
    return true;
  }
  const std::size_t at = row.id.find(fmt::format("/{}={}/", axis, old));
  if (at == std::string::npos) return false;
  row.id.replace(at + axis.size() + 2, old.size(), value);
  std::ranges::find(row.params, axis, &Params::value_type::first)->second = value;
  return true;
}

std::optional<Row> mapped_row(const std::string& name, const std::vector<std::string>& parts,
                              std::span<const Row> catalogue) {
  const Row* any = nearest_row(name, {}, catalogue);
  if (any == nullptr) return std::nullopt;
  const auto values = values_of(any->case_name, parts);
  if (!values || !values->contains("size")) return std::nullopt;
  Row row = *nearest_row(name, *values, catalogue);
  row.limit.reset();  // it is of another size
  for (const auto& [axis, value] : *values) {
    if (!set_axis(row, axis, value)) return std::nullopt;
  }
  return row;
}

}  // namespace

Row classic_row(const std::string& name, const std::string& description,
                std::span<const Row> catalogue) {
  std::vector<std::string> parts = split(one_line(description), ';');
  std::erase(parts, "");
  if (auto mapped = mapped_row(name, parts, catalogue)) return std::move(*mapped);
  Row row;
  row.case_name = name;
  row.impl = unmapped_impl;
  row.params = {{"description", join(parts, "; ")}};
  row.id = fmt::format("{}/{}/{}", name, join(parts, "/"), row.impl);
  return row;
}

}  // namespace oclperf::reports
