#include "tests/support/every_case.hpp"

#include <set>

#include "harness/run/suites.hpp"

namespace oclperf::test {

std::vector<Workload> every_case(Suite suite, const std::string& size) {
  const std::set<std::string> own_size{"Haar", "HOG", "PyrLKOpticalFlow"};
  const std::set<std::string> larger{"DISOpticalFlow", "HoughLines", "HoughLinesP", "ORB", "AKAZE"};
  std::vector<Workload> all;
  for (const Case& each : Registry::declared().cases()) {
    std::vector<Workload> workloads = suite_workloads(each, suite);
    if (!own_size.contains(each.name)) {
      workloads = with_values(workloads, each.find_axis("size"),
                              {larger.contains(each.name) ? "332x203" : size});
    }
    all.insert(all.end(), workloads.begin(), workloads.end());
  }
  return all;
}

const Assets& sample_assets() {
  static const Assets assets;
  return assets;
}

}  // namespace oclperf::test
