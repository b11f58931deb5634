// The kernel clocks, and what a run records of its machine.

#include <sched.h>

#include <future>
#include <thread>

#include "harness/measure/thread_pin.hpp"
#include "harness/results/journal.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string one_short_row = "-f MagnitudeSqr --size 64x48 -i 3 --rounds 2 ";

TEST(KernelClock, TheBusyKernelRunsOnlyWithItsClockAndIsNoPartOfTheRow) {
  const Finished busy = run(one_short_row + "--kernel-clock BUSY");
  EXPECT_EQ(busy.results.kernel_clock, "busy");
  EXPECT_EQ(busy.row().device_work.value().launches, 1);
  EXPECT_THAT(busy.row().kernel_times, ElementsAre(testing::Key("magnitude_sqr")));

  // The first launches of that kernel only find its length: by the 900th, a command follows each.
  const std::string late_crash =
      "crash OCLPERF_TEST_KERNEL=oclperf_busy OCLPERF_TEST_NTH=900 OCLPERF_TEST_COUNTER=count";
  const std::string many = one_short_row + "-i 1000 ";
  EXPECT_EQ(with_fault(late_crash, many + "--kernel-clock busy").row().incident.value().phase,
            "kernel");
  const Finished idle = with_fault(late_crash, many);
  EXPECT_EQ(idle.row().status, Status::ok);
  EXPECT_EQ(idle.results.kernel_clock, "idle") << "a CPU device has that one";
  EXPECT_EQ(run(one_short_row + "--kernel-clock fast").exit_code, 2);
}

TEST(Machine, ARunRecordsItsControlsAndAHashOfItsHost) {
  const Folder folder;
  const Results results = shell("\"$OCLPERF\" --out out " + one_short_row, folder).results;
  for (const char* name : {"core_ms", "memory_ms", "system_call_ms"})
    EXPECT_THAT(results.controls.at(name), ElementsAre(testing::Gt(0), testing::Gt(0))) << name;
  EXPECT_EQ(replay_journal(read_file(folder / "out/journal.jsonl")).controls, results.controls);

  const std::string id = trim(shell("cat /etc/machine-id").out);
  EXPECT_EQ(results.environment.os.host_id.empty(), id.empty());
  EXPECT_TRUE(id.empty() || read_file(folder / "out/results.json").find(id) == std::string::npos);
}

TEST(ThreadPin, HoldsOneCoreAndThenFreesTheThreadsThatItBegot) {
  const auto cores = [] {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    return CPU_COUNT(&allowed);
  };
  const int before = cores();
  std::promise<void> freed;
  std::future<int> child;
  {
    const ThreadPin pin(true);
    EXPECT_EQ(cores(), 1);
    child = std::async(std::launch::async, [&] {
      freed.get_future().wait();
      return cores();
    });
  }
  freed.set_value();
  EXPECT_EQ(child.get(), before);
  EXPECT_EQ(cores(), before);
}

}  // namespace
}  // namespace oclperf::test
