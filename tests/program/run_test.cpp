// A good run: its phases, its files and its table.

#include <nlohmann/json.hpp>

#include "harness/results/journal.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string add = "-f Add --type 8UC1 --size 64x48 ";

TEST(Run, TimesSixPhasesInEveryRoundAndWritesThemDown) {
  const Folder folder;
  const Finished done = shell(
      "\"$OCLPERF\" -f NV12 --size 64x48 --set chroma=corner --rounds 3 -i 20 --label new --out "
      "out",
      folder);
  ASSERT_EQ(done.exit_code, 0) << done.out << done.err;
  ASSERT_EQ(done.results.rows.size(), 2);
  for (const Row& row : done.results.rows) {
    EXPECT_EQ(row.status, Status::ok);
    for (const std::string key : phase::all) {
      const Phase& times = row.phases.at(key);
      EXPECT_GT(times.median_ms, 0) << key;
      ASSERT_EQ(times.rounds.size(), 3) << key;
      EXPECT_EQ(times.rounds[2].count, key == phase::warmup ? 1 : 20) << key;
      EXPECT_LE(times.rounds[2].samples_ms.size(), 16) << key;
    }
  }
  const Row& native = done.row("/native");
  EXPECT_EQ(native.id, "NV12/size=64x48/type=8UC3/chroma=corner/native");
  EXPECT_THAT(native.device_work->kernels, ElementsAre("nv12"));
  EXPECT_EQ(native.phases.at(phase::cpu), done.row("/opencv").phases.at(phase::cpu));
  EXPECT_EQ(replay_journal(read_file(folder / "out/journal.jsonl")), done.results);

  const auto json = nlohmann::json::parse(read_file(folder / "out/results.json"));
  EXPECT_EQ(json["format"], "oclperf-results");
  EXPECT_EQ(json["complete"], true);
  EXPECT_EQ(json["environment"]["device"]["type"], "cpu");
  EXPECT_THAT(json["environment"]["opencv"]["libraries"].dump(), HasSubstr("libopencv_imgproc"));
  const auto& phases = json["rows"][1]["phases"];
  EXPECT_DOUBLE_EQ(json["rows"][1]["speedup"], phases["cpu"]["median_ms"].get<double>() /
                                                   phases["gpu"]["median_ms"].get<double>());
  EXPECT_EQ(phases["warmup"]["first_ms"], phases["warmup"]["rounds"][0]["median_ms"]);

  EXPECT_THAT(split(read_file(folder / "out/results.csv"), '\n'),
              ElementsAre(StartsWith("label,date,"), StartsWith("new,20"),
                          HasSubstr("(no GPU was measured)"), ""));
  EXPECT_THAT(done.out, HasSubstr("No GPU was measured"));
  EXPECT_THAT(read_file(folder / "out/report.html"), HasSubstr(native.id));
  EXPECT_THAT(done.err, Not(ContainsRegex("[\r\033]"))) << "piped progress";
  EXPECT_THAT(done.out, HasSubstr("frames a second"));
  EXPECT_THAT(done.out, HasSubstr("geometric mean"));
  EXPECT_THAT(done.err, ContainsRegex("row 2/2, [0-9]+:[0-9][0-9] left"));
}

TEST(Run, VerifyChecksOnceAndTimesNothing) {
  const Row row = run(add + "--verify").row();
  EXPECT_EQ(row.status, Status::ok);
  EXPECT_EQ(row.rounds_run, 1);
  EXPECT_THAT(row.phases, IsEmpty());
  EXPECT_EQ(row.accuracy->comparator, "near");
}

TEST(Run, TakesTheShortFlagsOf2013) {
  const Finished done = run("-f=Add --type 8UC1 --size 64x48 --rounds 1 -i=5 -m=3 -t=2 -b=0.5 -c");
  EXPECT_EQ(done.row().phases.at(phase::gpu).rounds[0].count, 5);
  EXPECT_EQ(done.results.settings.warmup, 3);
  EXPECT_THAT(done.out, ContainsRegex("above 2x +between +below 0.5x"));
}

TEST(Run, ColdRunsEvictOutsideTheSamples) {
  const Finished done = run(add + "--rounds 1 -i 2 --cold --cold-compile");
  EXPECT_EQ(done.row().status, Status::ok);
  EXPECT_EQ(done.row().kernel_times.size(), 1);
  EXPECT_FALSE(done.row().kernel_times.contains("oclperf_evict"));
  EXPECT_EQ(done.results.environment.os.variables.at("POCL_KERNEL_CACHE"), "0");
  EXPECT_THAT(done.out, HasSubstr("cold data caches, empty compile caches"));
}

/// How often a run launches the kernels with this in their name.
int launches_of(const std::string& kernel, const std::string& flags) {
  return std::stoi(
      shell("OCLPERF_TEST_NTH=0 OCLPERF_TEST_COUNTER=count OCLPERF_TEST_KERNEL=" + kernel +
            " \"$OCLPERF\" --driver \"$DRIVER\" -f MagnitudeSqr --size 64x48 --rounds 1 " + flags +
            " >&2; cat count | wc -c")
          .out);
}

TEST(Run, EvictsBeforeEachSampleOfEachDevicePhase) {
  EXPECT_EQ(launches_of("oclperf_evict", "--cold -i 2"), 2 * 5);
}

TEST(Run, WarmsUpAsOftenAsAsked) {
  EXPECT_EQ(launches_of("magnitude", "-i 1 -m 12") - launches_of("magnitude", "-i 1 -m 2"), 10);
}

TEST(Run, TheKernelTimeIsTheSumOverAllLaunches) {
  const Row row = run("-f 'integral.*native' --size 64x48 --rounds 1 -i 1").row();
  ASSERT_GT(row.kernel_times.size(), 1);
  double sum_ms = 0;
  for (const auto& entry : row.kernel_times) sum_ms += entry.second.median_ms;
  EXPECT_NEAR(row.phases.at(phase::kernel).median_ms, sum_ms, 1e-9);
}

TEST(Run, EachRoundHasAnOrderOfItsOwnWhichTheSeedFixes) {
  const auto orders = [] {
    return split(
        shell(
            "\"$OCLPERF\" -f MagnitudeSqr --size $(seq -s, -f 8x%g 12) --rounds 2 -i 1 --out out "
            ">&2\n"
            "for n in 1 2; do grep '^{\"round\":'$n out/journal.jsonl | cut -d/ -f2 | xargs; done")
            .out,
        '\n');
  };
  const std::vector<std::string> first = orders();
  EXPECT_NE(first.at(0), first.at(1));
  EXPECT_EQ(orders(), first);
}

TEST(Run, InputsDependOnTheSeedAndNotOnTheSelectionOrThreads) {
  const std::string alone = run(add + "-v").row().fingerprint;
  EXPECT_EQ(run(add + "-v --size 32x32 --cpu-threads 1").row("64x48").fingerprint, alone);
  EXPECT_NE(run(add + "-v --seed 2").row().fingerprint, alone);
}

TEST(Run, APictureReplacesTheNoise) {
  const Folder folder;
  write_file(folder / "a b.ppm", "P6 2 2 255\nAz!~09aZ mM}");
  const Finished done = shell("\"$OCLPERF\" " + add + "-v --image 'a b.ppm' --out out", folder);
  EXPECT_EQ(done.row().status, Status::ok);
  EXPECT_NE(done.row().fingerprint, run(add + "-v").row().fingerprint);
}

TEST(Run, LeavesEarlierResultsAlone) {
  const Folder folder;
  const std::string command = "\"$OCLPERF\" " + add + "-v --out out --label ";
  shell(command + "first", folder);
  const Finished again = shell(command + "second", folder);
  EXPECT_EQ(again.exit_code, 2);
  EXPECT_THAT(again.err, HasSubstr("already holds results"));
  EXPECT_EQ(again.results.label, "first");
}

TEST(Run, MakesANewFolderForEachRunByDefault) {
  const std::string command = "\"$OCLPERF\" " + add + "-v >&2; ";
  EXPECT_EQ(shell(command + command + "ls results/*/results.csv | wc -l").out, "2\n");
}

TEST(Run, AnInterruptKeepsTheFinishedRounds) {
  const Finished done = shell("\"$OCLPERF\" " + add +
                              "--rounds 9999 --out out &\n"
                              "until grep -qs '\"round\":2' out/journal.jsonl; do sleep 0.1; done\n"
                              "kill -TERM $!; wait $!");
  EXPECT_EQ(done.exit_code, 130);
  EXPECT_FALSE(done.results.complete);
  EXPECT_GE(done.row().rounds_run, 2);
  EXPECT_THAT(done.out, HasSubstr("incomplete"));
}

/// The peak memory of the workers, in kB, while they check `rows` workloads of 48 MB each.
long peak_kb(int rows) {
  std::string arguments = "-v -f Add --type 32FC1";
  for (int i = 0; i < rows; ++i) arguments += " --size 2000x" + std::to_string(2000 + i);
  return std::stol(split(trim(run(arguments, "/usr/bin/time -f %M").err), '\n').back());
}

TEST(Run, HoldsOneWorkloadInMemoryHoweverManyRun) {
  if (sanitized) GTEST_SKIP() << "AddressSanitizer holds on to freed memory";
  const long few = peak_kb(3);
  EXPECT_GT(few, 96000);
  EXPECT_LT(peak_kb(15), few + 48000);
}

}  // namespace
}  // namespace oclperf::test
