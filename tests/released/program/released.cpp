// A program with a main of its own, written against the released headers. Never adapt it.

#include <iostream>

#include "every_header.hpp"

namespace oclperf {

/// The release had no helper of this name, so a user may have written one.
template <class Operation, class... Native>
void unary(Test& test, Generator generator, Comparator<cv::Mat> comparator, Operation operation,
           Native...) {
  auto src = test.input(std::move(generator));
  auto dst = test.output(std::move(comparator));
  test.opencv([=](auto& m) { operation(m[src], m[dst]); });
}

PERFTEST(Negate, sizes({"16x8"}), types(CV_8UC1)) {
  unary(test, uniform(0, 256), exact(), [](auto& src, auto& dst) { cv::bitwise_not(src, dst); });
}

void measure() {
  const Context context(0);
  const Settings settings{{"quick", {}, {}, {}}};
  const Workload workload = make_plan(Registry::declared(), settings.selection).at(0).workload;
  const Row row = Bench(context, settings).measure(workload, "opencv");
  std::cout << row.id << ' ' << to_string(row.status) << ' '
            << std::ranges::count_if(phase::all, [&](auto key) { return row.phases.contains(key); })
            << '\n';

  const Assets assets;
  Fixture fixture(workload, Test::declare(workload), assets, 1);
  const Impl& impl = fixture.declaration().impls.at(0);
  Stage stage(context, fixture, impl);
  [[maybe_unused]] const Twins twins{stage.buffers().at(0), {}};
  Row again;
  run_device_phases(Rig{context, settings, nullptr, [](const char*) {}}, fixture, impl, again);
}

void compare(const char* path) {
  const std::array old{reports::NamedRun{path, reports::load_results(path).at(0)}};
  const Unlikeness differences = unlikeness(old[0].results, old[0].results);
  const reports::Comparison comparison =
      reports::compare(old, old[0], {5, {}, {}, {}, {}, false, 0});
  std::cout << comparison.rows.size() << " rows, "
            << (comparison.passes() && differences.fatal.empty() ? "passes" : "fails") << '\n';
}

}  // namespace oclperf

int main(int /*argc*/, char** argv) {
  oclperf::measure();
  oclperf::compare(argv[1]);
}
