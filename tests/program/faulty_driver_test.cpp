// What a run makes of a driver that misbehaves.

#include "harness/support/text.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// OpenCV's and our own impls of three operations, and a reduction.
const std::string some_rows =
    "--suite quick --size 64x48 --set chroma=corner --rounds 1 -i 3 "
    "-f '^(NV12|Bilateral|WarpAffine|Sum)/.*/(opencv|native)$'";

Finished with_fault(const std::string& fault, const std::string& arguments) {
  return run(arguments + " --driver " + shell_word(OCLPERF_FAULTY_DRIVER),
             "OCLPERF_TEST_FAULT=" + fault);
}

void expect_all(const Finished& done, Status status, const std::string& cause) {
  EXPECT_EQ(done.exit_code, status == Status::ok ? 0 : 1) << done.err;
  EXPECT_EQ(done.results.rows.size(), 7);
  for (const Row& row : done.results.rows) {
    EXPECT_EQ(row.status, status) << row.id << ": " << row.message;
    EXPECT_THAT(row.message, ContainsRegex(cause)) << row.id;
    EXPECT_EQ(row.speedup(phase::gpu).has_value(), status == Status::ok) << row.id;
  }
  EXPECT_EQ(done.results.warnings.empty(), status == Status::ok) << "the start-up probe";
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

TEST(FaultyDriver, TheRunGoesOnAfterACrash) {
  const Finished done = with_fault("crash OCLPERF_TEST_KERNEL=nv12",
                                   "-f NV12 --size 64x48 --set chroma=corner --rounds 2 -i 1");
  EXPECT_EQ(done.exit_code, 1);
  EXPECT_TRUE(done.results.complete);
  EXPECT_EQ(done.row("/native").status, Status::crashed);
  EXPECT_THAT(done.row("/native").message, ContainsRegex("SIGABRT.* in warmup.*gives up"));
  EXPECT_EQ(done.row("/opencv").phases.at(phase::gpu).rounds.size(), 2);
}

TEST(FaultyDriver, TheRunGoesOnAfterAHang) {
  const Finished done = with_fault("hang OCLPERF_TEST_KERNEL=nv12",
                                   "-v -f NV12 --size 64x48 --set chroma=corner --timeout 20");
  EXPECT_EQ(done.exit_code, 1);
  EXPECT_EQ(done.row("/native").status, Status::timeout);
  EXPECT_EQ(done.row("/opencv").status, Status::ok);
}

}  // namespace
}  // namespace oclperf::test
