// The warnings about a measurement, on invented machines and times.

#include "harness/run/cautions.hpp"

#include <sched.h>

#include "harness/device/timestamps.hpp"
#include "harness/support/files.hpp"
#include "tests/support/invented.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

void plant(const Folder& root, const std::filesystem::path& file, const std::string& text) {
  std::filesystem::create_directories(root / file.parent_path());
  write_file(root / file, text);
}

TEST(Cautions, AnUnfairCpuSide) {
  Results results;
  results.environment.cpu.threads = 8;
  OpenCvInfo& opencv = results.environment.opencv;
  opencv = {"4.6", "Release", "TBB", "/usr/lib/openblas-pthread/libblas.so.3", {}};
  EXPECT_THAT(setup_warnings(results, 8), IsEmpty());
  opencv.build_type = "Debug";
  opencv.blas = "/usr/lib/blas/libblas.so.3.11.0";
  EXPECT_THAT(setup_warnings(results, 2.5),
              ElementsAre(HasSubstr("OpenCV is a debug build"), HasSubstr("OpenBLAS"),
                          ContainsRegex("2.5 cores.*--cpu-threads 2")));
}

TEST(Cautions, TheLeastQuotaAboveThisProcessCounts) {
  const Folder root;
  plant(root, "proc/self/cgroup", "0::/job/step\n");
  plant(root, "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  EXPECT_FALSE(cgroup_cores(root / ""));
  plant(root, "sys/fs/cgroup/job/cpu.max", "150000 100000\n");
  EXPECT_EQ(cgroup_cores(root / ""), 1.5);
  plant(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  plant(root, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cgroup_cores(root / ""), 0.5);
}

TEST(Cautions, ABusyOrThrottledMachine) {
  const Folder root;
  const std::string core = "cpu" + std::to_string(sched_getcpu());
  const Load before = Load::so_far(root / "");
  plant(
      root, "proc/stat",
      "cpu  9 9 9 9 9 9 9 9\n" + core + " 500 0 200 9000 0 0 0 100\ncpu99999 900 0 0 0 0 0 0 0\n");
  plant(root, "sys/fs/cgroup/cpu.stat", "nr_throttled 7\nthrottled_usec 2000000\n");
  plant(root, "sys/devices/system/cpu/" + core + "/thermal_throttle/core_throttle_count", "3\n");
  Load load;
  load.add_stretch(before, Load::so_far(root / ""));
  load.wall_s = 10;
  load.own_s = 1;
  EXPECT_THAT(load_warnings(load),
              ElementsAre(HasSubstr("used 0.7 of its 1 cores"), HasSubstr("2.0 s of 10.0"),
                          HasSubstr("heat 3 times")));
  EXPECT_THAT(load_warnings({.cores = 2, .wall_s = 10, .busy_s = 19, .own_s = 18}), IsEmpty());
}

TEST(Cautions, TimesThatDriftAndNotThoseThatOnlyScatter) {
  const auto warnings = [](double (*factor)(int round)) {
    Results results;
    results.rows.push_back(invented_row("a"));
    Phase times;
    for (int round = 0; round < 10; ++round) times.add(RoundTimes::of(std::vector{factor(round)}));
    results.rows[0].phases[phase::gpu] = times;
    return timing_warnings(results);
  };
  EXPECT_THAT(warnings([](int round) { return round < 5 ? 1.0 : 1.3; }),
              ElementsAre(HasSubstr("gpu by +30%")));
  EXPECT_THAT(warnings([](int round) { return round % 2 == 0 ? 1.0 : 1.3; }), IsEmpty());
}

TEST(Cautions, TimestampsAreFalseOnlyIfMostAre) {
  EXPECT_EQ(why_false(std::vector<TwoClocks>{{1, 1.1}, {9, 1}, {1, 1}}, 1e-6), "");
  EXPECT_EQ(why_false(std::vector<TwoClocks>{{0, 0.01}, {1, 0.01}}, 1), "") << "a coarse timer";
  EXPECT_THAT(why_false(std::vector<TwoClocks>{{9, 1}}, 1e-6), HasSubstr("claims 9 ms"));
  EXPECT_THAT(why_false(std::vector<TwoClocks>{{0, 1}}, 1e-6), HasSubstr("claims 0 ms"));
  EXPECT_THAT(why_false(std::vector<TwoClocks>{{-1, 1}}, 1e-6), HasSubstr("before it began"));
}

}  // namespace
}  // namespace oclperf::test
