#include "harness/device/tuning.hpp"

namespace oclperf {

int tunable(const char* name, int usual, std::initializer_list<int> candidates) {
  return tunable(name, usual, std::span(candidates.begin(), candidates.size()));
}

int tunable(const char* name, int usual, std::span<const int> candidates) {
  kernels::ParameterTrial* trial = kernels::ParameterTrial::of_this_thread();
  return trial == nullptr ? usual : trial->value(name, usual, candidates);
}

}  // namespace oclperf
