// What a run makes of a driver that misbehaves.

#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// OpenCV's and our own impls of three operations, and a reduction.
const std::string some_rows =
    "--suite quick --size 64x48 --set chroma=corner --rounds 1 -i 3 "
    "-f '^(NV12|Bilateral|WarpAffine|Sum)/.*/(opencv|native)$'";

void expect_all(const Finished& done, Status status, const std::string& cause) {
  EXPECT_EQ(done.exit_code, status == Status::ok ? 0 : 1) << done.err;
  EXPECT_EQ(done.results.rows.size(), 7);
  for (const Row& row : done.results.rows) {
    EXPECT_EQ(row.status, status) << row.id << ": " << row.message;
    EXPECT_THAT(row.message, ContainsRegex(cause)) << row.id;
    EXPECT_EQ(row.speedup(phase::gpu).has_value(), status == Status::ok) << row.id;
  }
  EXPECT_EQ(done.warnings().find("start-up probe") == std::string::npos, status == Status::ok);
}

TEST(FaultyDriver, WithoutAFaultEveryRowIsOk) {
  expect_all(with_fault("none", some_rows), Status::ok, "^$");
}

TEST(FaultyDriver, ADelayShowsInGpuAndNotInKernel) {
  const Finished done =
      with_fault("delay", "-f NV12 --set chroma=corner --size 64x48 --rounds 1 -i 3");
  for (const char* impl : {"/opencv", "/native"}) {
    const Row& row = done.row(impl);
    ASSERT_EQ(row.status, Status::ok) << row.message;
    EXPECT_GE(*row.median_ms(phase::gpu), 100 * row.device_work->launches);
    EXPECT_LT(*row.median_ms(phase::kernel), 100);
  }
}

TEST(FaultyDriver, SkippedLaunchesAreInaccurate) {
  expect_all(with_fault("skip", some_rows), Status::inaccurate, "off by");
}

TEST(FaultyDriver, CorruptedLaunchesAreInaccurate) {
  expect_all(with_fault("corrupt", some_rows), Status::inaccurate, "off by");
}

TEST(FaultyDriver, RefusedLaunchesAreErrorsEvenWhenOpenCvHidesThem) {
  const Finished done = with_fault("refuse", some_rows);
  expect_all(done, Status::error, "CL_OUT_OF_RESOURCES");
  EXPECT_THAT(done.row("Sum").message, HasSubstr("hid the failure"));
}

TEST(FaultyDriver, FailedBuildsAreErrors) {
  expect_all(with_fault("build", some_rows), Status::error, "CL_BUILD_PROGRAM_FAILURE");
}

TEST(FaultyDriver, FalseTimestampsCostTheKernelTimeAndNotTheRow) {
  for (const char* fault : {"reverse", "inflate"}) {
    const Finished done = with_fault(fault, "-f Add --type 8UC1 --size 640x480 --rounds 2 -i 3");
    EXPECT_EQ(done.exit_code, 0) << fault;
    EXPECT_TRUE(done.row().speedup(phase::gpu));
    EXPECT_FALSE(done.row().median_ms(phase::kernel));
    EXPECT_FALSE(done.results.ceilings);
    EXPECT_THAT(done.warnings(), HasSubstr("timestamps cannot be true in 1 of the rows"));
  }
  EXPECT_THAT(with_fault("shrink", "-f Add --type 8UC1 --size 64x48 --rounds 1").warnings(),
              ContainsRegex("timestamps cannot be true.*the host waited"));
}

}  // namespace
}  // namespace oclperf::test
