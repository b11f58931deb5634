// A comparison tells the machine and the kernel clock from the driver.

#include <nlohmann/json.hpp>

#include "reports/compare/formats.hpp"
#include "tests/support/invented.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

using reports::Verdict;

/// Ten rows, on a host that takes `host` times as long over all but the kernels.
reports::NamedRun run_on_host(double host, Times first = {}) {
  std::vector<Row> rows;
  for (int i = 0; i < 10; ++i) {
    const Times own = i == 0 ? first : Times{};
    rows.push_back(invented_row("A/" + std::to_string(i), {own.kernel, own.host * host,
                                                           own.transfers * host, own.cpu * host}));
  }
  return invented_run(rows);
}

reports::NamedRun identified(reports::NamedRun run, const std::string& name, double control = 1) {
  run.results.environment.os.host_id = "host:" + name;
  run.results.environment.device.card_id = "uuid:" + name;
  run.results.kernel_clock = kernel_clocks::busy;
  const Noise noise = faint_noise();
  for (int i = 0; i < 10; ++i) run.results.controls["core_ms"].push_back(control * noise());
  return run;
}

reports::Comparison between(const reports::NamedRun& old, const reports::NamedRun& fresh) {
  return reports::compare({&old, 1}, fresh, {});
}

std::size_t regressed_rows(const reports::Comparison& comparison) {
  return comparison.counts().at(Verdict::regressed);
}

TEST(Machine, AnotherHostGatesOnKernelsAloneAndSaysSoFirst) {
  const auto old = identified(run_on_host(1), "a");
  const auto comparison = between(old, identified(run_on_host(5), "b"));
  EXPECT_EQ(comparison.counts().at(Verdict::same), 10);
  EXPECT_TRUE(comparison.rows[0].phase("kernel")->gated);
  EXPECT_FALSE(comparison.rows[0].phase("gpu_total")->gated);
  EXPECT_THAT(format_console(comparison), ContainsRegex("^Machine .*another host, another card"));
  EXPECT_THAT(format_markdown(comparison), HasSubstr("\n\n- **Machine:**"));
  EXPECT_THAT(format_csv(comparison), HasSubstr(",kernel,\"The machine changed"));
  EXPECT_THAT(format_junit(comparison), HasSubstr("another host"));
  EXPECT_THAT(format_html(comparison), HasSubstr("another host"));
  const auto json = nlohmann::json::parse(format_json(comparison));
  EXPECT_EQ(json["warnings"][0], json["machine"]);
  EXPECT_EQ(regressed_rows(between(old, identified(run_on_host(5, {1.1}), "b"))), 1);
}

TEST(Machine, TheCpuPhaseStandsInForControls) {
  for (const double host : {1.5, 1 / 1.5}) {
    const auto comparison = between(run_on_host(1), run_on_host(host));
    EXPECT_TRUE(comparison.passes());
    EXPECT_THAT(comparison.machine, HasSubstr("the cpu phase at"));
    EXPECT_EQ(regressed_rows(between(run_on_host(1), run_on_host(host, {2}))), 1);
  }
}

TEST(Machine, HostOverheadOnOneMachineIsTheDrivers) {
  const Times overhead{1, 0.4};
  EXPECT_EQ(regressed_rows(between(run_on_host(1), run_on_host(1, overhead))), 1);
  const auto old = identified(run_on_host(1), "a");
  const auto everywhere = between(old, identified(run_on_host(2), "a"));
  EXPECT_EQ(regressed_rows(everywhere), 10) << "the controls say that the machine is as it was";
  EXPECT_THAT(everywhere.machine, IsEmpty());

  auto restarted = identified(run_on_host(1, overhead), "a");
  restarted.results.environment.os.host_id = "host:container";
  EXPECT_EQ(regressed_rows(between(old, restarted)), 1) << "it has the same card";
}

TEST(Machine, ControlsThatMovedExcuseOnlyWhatTheyCouldCause) {
  const auto old = identified(run_on_host(1), "a");
  const auto slower = between(old, identified(run_on_host(1.3), "a", 1.3));
  EXPECT_TRUE(slower.passes());
  EXPECT_THAT(slower.machine, HasSubstr("core_ms at 1.30x"));
  EXPECT_EQ(regressed_rows(between(old, identified(run_on_host(1.3, {1, 5}), "a", 1.3))), 1);
  const auto slightly = between(old, identified(run_on_host(1.09), "a", 1.09));
  EXPECT_TRUE(slightly.passes());
  EXPECT_TRUE(slightly.rows[0].phase("gpu_total")->gated);
}

TEST(Machine, OnACpuDeviceTheKernelsDependOnTheHostToo) {
  const auto on_cpu = [](double host, double kernel) {
    auto run = identified(invented_run({invented_row("A/x", {kernel * host, host, host, host})}),
                          "a", host);
    run.results.environment.device.type = "cpu";
    return run;
  };
  EXPECT_EQ(between(on_cpu(1, 1), on_cpu(1.3, 1)).rows[0].verdict, Verdict::inconclusive);
  EXPECT_EQ(between(on_cpu(1, 1), on_cpu(1.3, 2)).rows[0].verdict, Verdict::regressed);
}

TEST(Machine, BaselinesOfTheSameMachineAreThoseThatCount) {
  const std::array old{identified(run_on_host(1), "a"), identified(run_on_host(0.5), "b")};
  const auto comparison = reports::compare(old, identified(run_on_host(1, {1, 0.4}), "a"), {});
  EXPECT_EQ(regressed_rows(comparison), 1);
  EXPECT_THAT(comparison.warnings,
              testing::Contains(HasSubstr("compared with the other old runs")));
}

TEST(KernelClock, TwoClocksAreAllowedForBothWays) {
  const auto timed = [](const char* clock, double launch_ms, double work_ms) {
    auto run = invented_run({invented_row("A/x", {launch_ms + work_ms, 0.2 - launch_ms})});
    run.results.kernel_clock = clock;
    run.results.ceilings.emplace().launch_kernel_ms = launch_ms;
    return run;
  };
  const auto idle = timed("idle", 0.005, 0.003);
  const auto busy = timed("busy", 0.003, 0.003);
  for (const auto& comparison : {between(idle, busy), between(busy, idle)}) {
    EXPECT_NEAR(comparison.rows[0].phase("kernel")->ratio, 1, 0.01);
    EXPECT_TRUE(comparison.passes());
    EXPECT_THAT(comparison.warnings, testing::Contains(HasSubstr("kernel clock")));
  }
  EXPECT_FALSE(between(idle, timed("busy", 0.003, 0.005)).passes()) << "the clocks hid this one";
}

}  // namespace
}  // namespace oclperf::test
