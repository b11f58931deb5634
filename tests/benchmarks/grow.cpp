// `oclperf_grow ROWS RESULTS` prints RESULTS with its rows repeated up to that number, for
// scripts/gate_trials.sh.

#include <cstdio>
#include <stdexcept>

#include "reports/import/load.hpp"

int main(int argc, char** argv) try {
  using namespace oclperf;
  if (argc != 3) throw std::runtime_error("usage: oclperf_grow ROWS RESULTS");
  Results results = reports::load_results(argv[2]).at(0);
  const std::vector<Row> seeds = std::exchange(results.rows, {});
  if (seeds.empty()) throw std::runtime_error("the run has no rows");
  for (std::size_t i = 0; i < std::stoul(argv[1]); ++i) {
    Row& row = results.rows.emplace_back(seeds[i % seeds.size()]);
    row.id = row.workload_id() + "/copy=" + std::to_string(i) + "/" + row.impl;
  }
  return std::fputs(format_results(results).c_str(), stdout) < 0 ? 3 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
