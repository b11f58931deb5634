#include "harness/device/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace oclperf {
namespace {

TuningScope* running = nullptr;

}  // namespace

TuningScope::TuningScope(Tuning values) : values_(std::move(values)) { running = this; }

TuningScope::~TuningScope() { running = nullptr; }

int tunable(const char* name, int usual, std::initializer_list<int> candidates) {
  return tunable(name, usual, std::span(candidates.begin(), candidates.size()));
}

int tunable(const char* name, int usual, std::span<const int> candidates) {
  if (running == nullptr) return usual;
  std::vector<int>& known = running->knobs_[name];
  if (known.empty()) {
    known.push_back(usual);
    std::ranges::remove_copy(candidates, std::back_inserter(known), usual);
  }
  const auto tuned = running->values_.find(name);
  if (tuned == running->values_.end()) return usual;
  if (std::ranges::count(known, tuned->second) == 0) {
    throw std::runtime_error(
        fmt::format("the kernel does not take {}={}: run oclperf tune again", name, tuned->second));
  }
  return tuned->second;
}

}  // namespace oclperf
