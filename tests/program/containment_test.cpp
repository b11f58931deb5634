// One bad kernel costs one row, wherever the driver crashes, hangs or fails.

#include <fmt/core.h>

#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string two_rows = "-f NV12 --size 64x48 --set chroma=corner -i 1 ";

class Containment : public testing::Test {
 protected:
  /// With warm compile caches, a short --timeout stops only what really hangs.
  static void SetUpTestSuite() { run(two_rows + "--rounds 1"); }
};

struct Place {
  const char* at;
  const char* call;
  const char* kernel;
};

class AtEachPlace : public Containment, public testing::WithParamInterface<Place> {
 protected:
  static Finished faulted(const char* fault, const std::string& flags) {
    const Finished done = with_fault(
        fmt::format("{} OCLPERF_TEST_KERNEL=nv12 OCLPERF_TEST_AT={}", fault, GetParam().at),
        two_rows + "--rounds 2 " + flags);
    EXPECT_EQ(done.exit_code, 1) << done.err;
    EXPECT_TRUE(done.results.complete);
    EXPECT_EQ(done.row("/opencv").phases.at(phase::gpu).rounds.size(), 2);
    const Incident incident = done.row("/native").incident.value();
    EXPECT_EQ(incident.call, GetParam().call);
    EXPECT_EQ(incident.kernel, GetParam().kernel);
    EXPECT_THAT(done.row("/native").message,
                HasSubstr(" in " + incident.phase + ", within " + incident.call));
    return done;
  }
};

TEST_P(AtEachPlace, ACrashIsToldWithItsSignalAndTheDriversOutput) {
  const Row row = faulted("crash", "").row("/native");
  EXPECT_EQ(row.status, Status::crashed);
  EXPECT_EQ(row.incident->signal, "SIGABRT");
  EXPECT_THAT(row.message, ContainsRegex("SIGABRT.*gives up"));
  EXPECT_EQ(row.rounds_failed, 2);
}

TEST_P(AtEachPlace, AHangIsWaitedForOnce) {
  const Row row = faulted("hang", "--timeout 8").row("/native");
  EXPECT_EQ(row.status, Status::timeout);
  EXPECT_EQ(row.rounds_run, 1);
}

INSTANTIATE_TEST_SUITE_P(Driver, AtEachPlace,
                         testing::Values(Place{"build", "clBuildProgram", ""},
                                         Place{"launch", "clEnqueueNDRangeKernel", "nv12"},
                                         Place{"read", "clEnqueueReadBuffer", "nv12"}),
                         [](const auto& each) { return each.param.at; });

TEST_F(Containment, ALostStartCostsOneRow) {
  for (const auto& [fault, status] :
       {std::pair("crash", Status::crashed), {"hang", Status::timeout}}) {
    const Finished done =
        with_fault(fmt::format("{} OCLPERF_TEST_AT=start OCLPERF_TEST_NTH=2", fault),
                   two_rows + "-v --timeout 8");
    EXPECT_THAT(done.results.rows,
                testing::UnorderedElementsAre(testing::Field(&Row::status, status),
                                              testing::Field(&Row::status, Status::ok)));
    EXPECT_THAT(done.out, HasSubstr("start-up"));
  }
}

TEST_F(Containment, ADriverThatNeverStartsIsNoUsableDevice) {
  const Finished done = with_fault("crash OCLPERF_TEST_AT=start", two_rows);
  EXPECT_EQ(done.exit_code, 3);
  EXPECT_THAT(done.err, ContainsRegex("cannot open the device.*SIGABRT"));
}

TEST_F(Containment, ABadExitIsAWarningAndTheRowsStand) {
  for (const auto& [fault, told] :
       {std::pair("crash", "SIGABRT.* in its exit"), {"hang", "hung in its exit"}}) {
    const Finished done =
        with_fault(fmt::format("{} OCLPERF_TEST_AT=exit", fault), two_rows + "-v");
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_EQ(done.results.rows.size(), 2);
    EXPECT_THAT(done.warnings(), ContainsRegex(told));
  }
}

TEST_F(Containment, ARowThatFailedOnceStaysFailed) {
  const Finished done = with_fault("crash OCLPERF_TEST_KERNEL=nv12 OCLPERF_TEST_NTH=9",
                                   two_rows + "--rounds 3 --exclude opencv");
  EXPECT_EQ(done.row().status, Status::crashed);
  EXPECT_THAT(done.out, HasSubstr("in 1 of 3 rounds"));
}

TEST_F(Containment, ARowIsNotBlamedForAProcessThatAnotherCorrupted) {
  const std::string fault = "poison OCLPERF_TEST_KERNEL=nv12";
  const Finished done = with_fault(fault, two_rows + "--rounds 4");
  EXPECT_EQ(done.exit_code, 0) << done.out;
  EXPECT_EQ(done.row("/opencv").phases.at(phase::gpu).rounds.size(), 4);
  EXPECT_GT(done.row("/opencv").rounds_retried, 0);
  EXPECT_THAT(done.warnings(), ContainsRegex("/opencv crashed after other rows.*/native"));
  EXPECT_EQ(with_fault(fault, two_rows + "--rounds 4 --strict").exit_code, 1);
}

TEST_F(Containment, AFailedAllocationIsAnErrorOfItsRow) {
  const Finished done = with_fault("nomem", "-v -f Add --type 8UC1 --size 64x48,640x480");
  EXPECT_EQ(done.row("64x48/").status, Status::ok);
  EXPECT_EQ(done.row("640x480").status, Status::error);
  EXPECT_EQ(done.row("640x480").incident.value().phase, "allocation");
}

TEST_F(Containment, ALostDeviceThatComesBackCostsOneRow) {
  const Finished done = with_fault("lose OCLPERF_TEST_KERNEL=nv12", two_rows + "--rounds 2");
  EXPECT_EQ(done.row("/native").status, Status::error);
  EXPECT_EQ(done.row("/native").incident.value().kernel, "nv12");
  EXPECT_EQ(done.row("/opencv").phases.at(phase::gpu).rounds.size(), 2);
}

TEST_F(Containment, ADeviceThatIsGoneStopsTheRunAndBlamesNoOtherRow) {
  const Finished done =
      with_fault("lose OCLPERF_TEST_KERNEL=nv12 OCLPERF_TEST_NTH=9 OCLPERF_TEST_GONE=gone",
                 two_rows + "--rounds 9");
  EXPECT_EQ(done.exit_code, 3);
  EXPECT_THAT(done.err, ContainsRegex("the device is gone.*--resume"));
  EXPECT_FALSE(done.results.complete);
  EXPECT_EQ(done.row("/native").status, Status::error);
  EXPECT_EQ(done.row("/opencv").status, Status::ok);
}

TEST_F(Containment, NothingOutlivesAKilledSupervisor) {
  const Finished done = shell(
      "OCLPERF_TEST_FAULT=babble OCLPERF_TEST_KERNEL=nv12 MARK=$PWD \"$OCLPERF\" -v --driver "
      "\"$DRIVER\" " +
      two_rows + R"sh(>/dev/null &
      marked() { grep -lsa "MARK=$PWD" /proc/[0-9]*/environ | wc -l; }
      until [ "$(marked)" = 3 ]; do sleep 0.1; done  # with the worker, and the driver's child
      kill -KILL $!
      for i in $(seq 100); do [ "$(marked)" = 0 ] || sleep 0.1; done; marked)sh");
  EXPECT_EQ(done.out, "0\n") << done.err;
}

}  // namespace
}  // namespace oclperf::test
