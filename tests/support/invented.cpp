#include "tests/support/invented.hpp"

namespace oclperf::test {

Noise faint_noise() {
  return [step = 0]() mutable { return 1 + (step++ % 7 - 3) / 3000.0; };
}

Row invented_row(const std::string& id, Times times, int rounds, const Noise& noise) {
  Row row;
  row.id = id;
  row.case_name = id.substr(0, id.find('/'));
  row.impl = id.substr(id.rfind('/') + 1);
  row.status = Status::ok;
  row.rounds_run = rounds;
  row.accuracy = {"near", 0, 1};
  row.device_work = {1, 0, {"work"}, {{"work", "1234"}}, 0};
  const auto noisy = [&](double ms) { return RoundTimes::of(std::array{ms * noise()}); };
  for (int round = 0; round < rounds; ++round) {
    row.phases[phase::cpu].add(noisy(times.cpu));
    row.phases[phase::kernel].add(noisy(times.kernel));
    row.phases[phase::gpu].add(noisy(times.kernel + times.host));
    row.phases[phase::gpu_total].add(noisy(times.kernel + times.host + times.transfers));
  }
  if (rounds > 0) row.kernel_times["work"] = row.phases[phase::kernel];
  return row;
}

reports::NamedRun invented_run(std::vector<Row> rows) {
  reports::NamedRun run{"invented", {}};
  run.results.complete = true;
  run.results.date = "2026-03-04T05:06:07Z";
  run.results.environment.device.name = "A GPU";
  run.results.environment.device.type = "gpu";
  run.results.environment.device.driver_version = "1.2.3";
  run.results.rows = std::move(rows);
  return run;
}

reports::Comparison compared(std::vector<Row> old_rows, std::vector<Row> new_rows,
                             const reports::CompareOptions& options) {
  return reports::compare(std::array{invented_run(std::move(old_rows))},
                          invented_run(std::move(new_rows)), options);
}

}  // namespace oclperf::test
