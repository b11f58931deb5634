// Who did the work, and whether it is right: fallbacks, hidden transfers and impls that cheat.

#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

Finished faulty(const std::string& arguments) {
  return shell("\"$FAULTY\" --out out --rounds 1 -i 2 " + arguments);
}

TEST(Proof, ASilentFallbackHasNoTimesAndFailsOnlyAStrictRun) {
  const Finished done = run("-f dft --size 499x499 --rounds 1");
  EXPECT_EQ(done.row().status, Status::fallback);
  EXPECT_FALSE(done.row().median_ms(phase::gpu));
  EXPECT_EQ(done.exit_code, 0);
  EXPECT_EQ(run("-v -f dft --size 499x499 --strict").exit_code, 1);
}

TEST(Proof, GaussianBlurReadsAWholeImageBackAndBlurNothing) {
  const Finished done =
      run("-f Blur -f GaussianBlur --exclude native --size 400x300 --type 8UC1 --rounds 1 -i 2");
  const Row& blur = done.results.rows.at(0);
  const Row& gaussian = done.row("GaussianBlur");
  EXPECT_EQ(blur.device_work->hidden_transfer_bytes, 0);
  EXPECT_GE(gaussian.device_work->hidden_transfer_bytes, 400 * 300);
  EXPECT_TRUE(gaussian.counts_in_summary());
  EXPECT_THAT(done.out, HasSubstr("hidden transfer"));
}

TEST(Proof, WorkThatIsPartlyOnTheHostIsMarkedAndLeftOutOfTheSummary) {
  const Finished done = faulty("-f FloatBilateral");
  EXPECT_EQ(done.row().status, Status::ok);
  EXPECT_TRUE(done.row().host_work);
  EXPECT_THAT(done.out, HasSubstr("host work"));
  EXPECT_THAT(done.out, Not(HasSubstr("geometric mean")));
}

TEST(Proof, ACopyOnTheDeviceDoesNotMakeAReductionOnTheHostItsWork) {
  const Finished done = faulty("-f SumOnHost");
  for (const char* impl : {"/native", "/by_kernel"}) {
    EXPECT_EQ(done.row(impl).status, Status::ok) << done.row(impl).message;
    EXPECT_TRUE(done.row(impl).host_work) << impl;
  }
}

TEST(Proof, WorkThatOutlastsTheCallOnAnotherQueueIsInaccurate) {
  const Finished done = faulty("-f SideQueue");
  EXPECT_EQ(done.row("/waits").status, Status::ok) << done.row("/waits").message;
  EXPECT_EQ(done.row("/leaves").status, Status::inaccurate);
  EXPECT_THAT(done.row("/leaves").message, HasSubstr("hidden from the clock: slow_copy"));
}

TEST(Proof, AUsersCaseIsCheckedAsFarAsItSaysThatItIsDefined) {
  const Finished done = faulty("-f Narrow");
  EXPECT_EQ(done.row("=uniform").status, Status::ok);
  EXPECT_THAT(done.row("=pixels").failure_message(), StartsWith("on noise over the whole range"));
}

TEST(Proof, EveryWayOfCheatingIsNamed) {
  for (const std::string mode : {"", " --verify"}) {
    const Finished done = faulty("-f Invert --set roi=3" + mode);
    const auto expect = [&](const char* impl, Status status, const char* cause) {
      EXPECT_EQ(done.row(impl).status, status) << impl << mode;
      EXPECT_THAT(done.row(impl).message, HasSubstr(cause));
    };
    expect("/opencv", Status::ok, "");
    expect("/idle", Status::inaccurate, "7680 elements were left unwritten");
    expect("/stale", Status::inaccurate, "elements are off by more than 0");
    expect("/unwritten", Status::inaccurate,
           "96 elements were left unwritten, the first at x=0 y=79");
    expect("/vandal", Status::inaccurate, "pixels were changed, the first at x=5 y=6");
    expect("/spill", Status::inaccurate, "102 pixels outside its region were written");
    expect("/realloc", Status::error, "reallocated output 0");
    expect("/throws", Status::error, "out of ideas");
    EXPECT_EQ(done.exit_code, 1);
  }
}

TEST(Proof, PoisonIsNeverAnAllowedOutlierButALookalikeIs) {
  const Finished done = faulty("-f Lenient");
  EXPECT_THAT(done.row("/unwritten").message, HasSubstr("80 elements were left unwritten"));
  EXPECT_EQ(done.row("/wrong").status, Status::ok) << done.row("/wrong").message;
}

TEST(Proof, AFailurePrintsTheCommandThatRepeatsItsRowAlone) {
  const Finished done = shell(
      "\"$FAULTY\" -v -f Invert --set roi=3 --size 50x40 --seed 7 --out first >table\n"
      "eval \"$(sed -z 's/\\\\\\n//g' table | sed -n 's/^ *repeat: //p' | grep spill) --out out\"; "
      "cat first/results.json");
  EXPECT_EQ(done.row().id, "Invert/size=50x40/type=8UC1/roi=3/spill");
  EXPECT_THAT(done.out, HasSubstr(done.row().fingerprint));
}

TEST(Proof, WhatCannotRunIsSkippedWithItsReason) {
  const auto expect_skipped = [](const std::string& arguments, const char* reason) {
    const Finished done = run("-v " + arguments);
    EXPECT_EQ(done.exit_code, 0) << arguments;
    EXPECT_EQ(done.row().status, Status::skipped) << arguments;
    EXPECT_THAT(done.row().message, HasSubstr(reason));
  };
  expect_skipped("-f GaussianBlur.*opencv --size 8x8 --type 8UC1 --set ksize=4", "ksize");
  expect_skipped("-f dft --size 8x8 --type 8UC3", "refused by OpenCV");
  expect_skipped("-f cvtColor --size 8x8 --type 8UC1 --set code=BGR2Lab",
                 "OpenCV's CvtHelper: > Invalid number of channels");
  expect_skipped("-f 'NV12.*corner/native' --size 7x8", "even width");
  expect_skipped("-f 'WarpAffine.*linear/native' --size 8x8 --type 32FC1", "8UC1, 8UC3 and 8UC4");
  expect_skipped("-f Add --size 65536x65536 --type 64FC4", "too large");
}

}  // namespace
}  // namespace oclperf::test
