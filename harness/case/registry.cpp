#include "harness/case/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "harness/support/errors.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf {

std::string Workload::id() const {
  std::string id = of->name;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (of->axes[i].in_id(values[i])) id += fmt::format("/{}={}", of->axes[i].name(), values[i]);
  }
  return id;
}

Params Workload::params() const {
  Params params;
  for (std::size_t i = 0; i < values.size(); ++i) {
    // Rows of the release have neither, and a row's params should match theirs.
    if ((i == of->pattern_axis || i == of->inplace_axis) && !of->axes[i].in_id(values[i])) continue;
    params.emplace_back(of->axes[i].name(), values[i]);
  }
  return params;
}

InputPattern Workload::pattern() const {
  return of->pattern_axis ? get<InputPattern>("pattern") : InputPattern::usual;
}

bool Workload::in_place() const { return of->inplace_axis && get<bool>("inplace"); }

Workload Workload::with(std::size_t axis, std::string value) const {
  Workload other = *this;
  while (other.values.size() <= axis) other.values.push_back(value_at(other.values.size()));
  other.values[axis] = std::move(value);
  return other;
}

const std::string& Workload::value_at(std::size_t axis) const {
  return axis < values.size() ? values[axis] : of->axes[axis].values(Suite::full).front();
}

const std::string& Workload::text(std::string_view axis_name) const {
  const std::size_t position = of->find_axis(axis_name);
  if (position == of->axes.size()) {
    throw std::logic_error(fmt::format("case {} has no axis '{}'", of->name, axis_name));
  }
  return value_at(position);
}

double Workload::number(std::string_view axis_name) const {
  const std::string& value = text(axis_name);
  return of->axes[of->find_axis(axis_name)].number(value);
}

std::size_t Case::find_axis(std::string_view axis_name) const {
  const auto named = [&](const Axis& each) { return same_ignoring_case(each.name(), axis_name); };
  return std::ranges::find_if(axes, named) - axes.begin();
}

void Case::add_common_axes() {
  // 3 leaves rows on no alignment at all; 4 keeps them on words but not on vectors.
  if (find_axis("roi") == axes.size()) add(option("roi", 0).within(0, 1024).edge(0, 3, 4));
  if (inplace_axis) {
    inplace_axis = axes.size();
    add(axis("inplace", "no", "yes").optional().edge("no").also_in_edge("yes"));
  }
  if (find_axis("pattern") < axes.size()) return;
  std::vector<Choice> words;
  for (int i = 0; i < axis_pattern_count; ++i)
    words.push_back({to_string(static_cast<InputPattern>(i)), i});
  Axis patterns = choice("pattern", words).optional().edge("usual");
  for (int i = 1; i < axis_pattern_count; ++i) patterns = patterns.also_in_edge(words[i].name);
  pattern_axis = axes.size();
  add(std::move(patterns));
}

Registry& Registry::declared() {
  static Registry registry;
  return registry;
}

bool Registry::add(Case next) {
  if (const Case* rival = find(next.name)) {
    if (rival->built_in == next.built_in)
      throw std::logic_error("two cases are named " + next.name);
    if (next.built_in) return true;
    cases_.erase(cases_.begin() + (rival - cases_.data()));
  }
  const auto later = [&](const Case& each) { return lower(each.name) > lower(next.name); };
  const auto position = std::ranges::find_if(cases_, later);
  cases_.insert(position, std::move(next));
  return true;
}

bool Registry::add_built_in(Case next) {
  next.built_in = true;
  return add(std::move(next));
}

const Case* Registry::find(std::string_view name) const {
  const auto named = [&](const Case& each) { return same_ignoring_case(each.name, name); };
  const auto found = std::ranges::find_if(cases_, named);
  return found == cases_.end() ? nullptr : &*found;
}

std::set<std::string> Registry::families(const std::vector<std::string>& typed) const {
  std::set<std::string> all;
  for (const Case& each : cases_) all.insert(each.family);
  if (typed.empty()) return all;
  std::set<std::string> named;
  for (const std::string& name : split(lower(join(typed, ",")), ',')) {
    if (!all.contains(name)) {
      throw UsageError(fmt::format("no family is called '{}'; there are {}", name,
                                   join({all.begin(), all.end()}, ", ")));
    }
    named.insert(name);
  }
  return named;
}

const Case& Registry::at(const std::string& name) const {
  if (const Case* found = find(trim(name))) return *found;
  std::vector<std::string> names(cases_.size());
  std::ranges::transform(cases_, names.begin(), &Case::name);
  throw UsageError(unknown_name("case", name, names));
}

}  // namespace oclperf
