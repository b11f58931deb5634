// `oclperf trace` on programs with planted mistakes, and `compare` on their traces.

#include <nlohmann/json.hpp>

#include "harness/results/program_trace.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "harness/trace/accounts.hpp"
#include "reports/trace/compare.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string trace_setup =
    R"(export OPENCV_OPENCL_DEVICE=:CPU: OPENCV_OPENCL_CACHE_ENABLE=0 PATH=${OCLPERF%/*}:$PATH
)";

struct Traced : Finished {
  ProgramTrace trace;

  [[nodiscard]] SiteCosts total(const std::string& function) const {
    SiteCosts sum;
    for (const CallSite& site : trace.sites) {
      if (site.function == function) sum += site.total();
    }
    return sum;
  }
};

/// `commands` leave a trace in the folder t.
Traced traced(const std::string& commands, const Folder& folder = {}) {
  Finished done = shell(trace_setup + commands, folder);
  return {std::move(done), parse_program_trace(read_file(folder / "t/trace.json"))};
}

using FindingsByLine = std::set<std::pair<int, std::string>>;

FindingsByLine planted_in(const std::string& example) {
  FindingsByLine planted;
  int number = 0;
  for (const std::string& line :
       split(read_file(OCLPERF_SOURCE_DIR "/examples/trace/" + example), '\n')) {
    ++number;
    for (const char* kind : trace_findings::all) {
      if (line.find(std::string(" ") + kind) != std::string::npos) planted.emplace(number, kind);
    }
  }
  EXPECT_EQ(planted.size(), 7);
  return planted;
}

FindingsByLine found_by(const Traced& done, const std::string& example) {
  FindingsByLine found;
  for (const CallSite& site : done.trace.sites) {
    for (const auto& entry : site.findings)
      found.emplace(site.file.ends_with(example) ? site.line : -1, entry.first);
  }
  return found;
}

TEST(Trace, NamesEveryPlantedMistakeOnItsLineAndNothingElse) {
  const Folder folder;
  const Traced done = traced("oclperf trace --out t -- oclperf_planted", folder);
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_THAT(done.out, testing::EndsWith("result 2040\n"));
  EXPECT_EQ(found_by(done, "planted.cpp"), planted_in("planted.cpp")) << done.err;
  EXPECT_EQ(done.total("cv::cvtColor").launches, 8);
  EXPECT_GT(done.total("cv::cvtColor").kernel_ms, 0);
  EXPECT_EQ(done.total("cv::resize").calls, 8);
  EXPECT_EQ(done.total("cv::Mat::copyTo").upload_bytes, 320 * 240 * 3);
  EXPECT_THAT(done.err,
              ContainsRegex(
                  "cv::resize at planted.cpp:[0-9]+ falls back.*INTER_LINEAR.*oclperf -f resize"));
  const std::string summary = done.err.substr(done.err.find("Program "));
  EXPECT_LE(std::ranges::count(summary, '\n'), 40);
  EXPECT_THAT(read_file(folder / "t/trace.csv"), ContainsRegex("\n,cv::resize,[^\n]*,fallback,"));
  const auto timeline = nlohmann::json::parse(read_file(folder / "t/timeline.json"));
  EXPECT_EQ(std::ranges::count_if(timeline["traceEvents"],
                                  [](const auto& event) {
                                    return event["name"] == "RGB2Gray" && event["ph"] == "X" &&
                                           event["dur"] > 0;
                                  }),
            8);
}

TEST(Trace, NamesThemInPythonToo) {
  const std::string python =
      R"(oclperf trace --out t -- /usr/bin/python3 "$SOURCE/examples/trace/planted.py")";
  const Traced done = traced(python);
  EXPECT_EQ(found_by(done, "planted.py"), planted_in("planted.py")) << done.err;
  EXPECT_THAT(found_by(traced(python + " clean"), "planted.py"), IsEmpty());
}

TEST(Trace, ACleanProgramHasNoFindingAndGatesAgainstTheOther) {
  const Folder folder;
  const Traced done =
      traced("oclperf trace --fail-on any --out t -- oclperf_planted clean", folder);
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_EQ(done.total("cv::UMat::copyTo").download_bytes, 8 * 160 * 120);
  for (const CallSite& site : done.trace.sites) {
    if (site.function != "cv::resize") continue;
    EXPECT_EQ(std::tuple(site.startup.launches, site.startup.compiles, site.steady.launches),
              std::tuple(1, 1, 7));
  }
  EXPECT_EQ(
      shell(trace_setup + "oclperf trace --fail-on fallback --out bad oclperf_planted", folder)
          .exit_code,
      1);
  const Finished worse = shell(trace_setup + "oclperf compare t bad/trace.json", folder);
  EXPECT_EQ(worse.exit_code, 1);
  EXPECT_THAT(worse.out, ContainsRegex("fails  cv::resize at planted.cpp:[0-9]+: new: fallback"));
  EXPECT_EQ(shell(trace_setup + "oclperf compare bad bad", folder).exit_code, 0);
  EXPECT_EQ(shell(trace_setup + "oclperf trace --out t -- true", folder).exit_code, 2);
  EXPECT_THAT(
      shell(trace_setup + "head -c 300 t/trace.json >torn; oclperf compare t torn", folder).err,
      HasSubstr("not a whole trace"));
}

TEST(Trace, FollowsThreadsQueuesAndChildrenAndKeepsInputAndExitCode) {
  const Traced done = traced(R"(echo word | oclperf trace --out t -- sh -c 'cat; echo "$1" "$2"
      oclperf_plain 3 70 >/dev/null & oclperf_plain 1 5 >/dev/null; wait; exit 7' - --help '[a,b]')");
  EXPECT_EQ(done.exit_code, 7);
  EXPECT_EQ(done.out, "word\n--help [a,b]\n");
  EXPECT_EQ(done.total("clEnqueueNDRangeKernel").launches, 215);
  EXPECT_EQ(done.total("clEnqueueReadBuffer").download_bytes, 4 * 4096);
  for (const CallSite& site : done.trace.sites) {
    EXPECT_THAT(site.file, testing::EndsWith("plain_opencl.cpp")) << site.function;
    EXPECT_LT(site.line, 40) << "within the lambda, not where it is called";
    EXPECT_THAT(site.findings, IsEmpty());
  }
}

TEST(Trace, WorksWithALoaderThatHasNoLayers) {
  EXPECT_EQ(traced("oclperf trace --out t -- env -u OPENCL_LAYERS oclperf_planted clean")
                .total("cv::resize")
                .launches,
            8);
  if (sanitized) return;  // its runtime must be loaded first
  for (const char* layers : {"-u OPENCL_LAYERS", ""}) {
    EXPECT_EQ(traced(std::string("oclperf trace --preload --out t -- env ") + layers +
                     " oclperf_plain 1 9")
                  .total("clEnqueueNDRangeKernel")
                  .launches,
              9);
  }
}

TEST(Trace, AProgramThatIsKilledOrStoppedLeavesItsTrace) {
  const Traced killed = traced("oclperf trace --out t -- oclperf_plain 1 30 1 crash");
  EXPECT_EQ(killed.exit_code, 137);
  EXPECT_FALSE(killed.trace.complete);
  EXPECT_EQ(killed.total("clEnqueueNDRangeKernel").launches, 30);
  const Traced stopped = traced(R"(oclperf trace --out t -- oclperf_plain 1 30 1 hang >said &
      timeout 60 sh -c 'until [ -s said ]; do sleep 0.05; done'; kill $!; wait $!)");
  EXPECT_EQ(stopped.exit_code, 143);
  EXPECT_GT(stopped.total("clEnqueueNDRangeKernel").kernel_ms, 0);
}

TEST(Trace, CountsEveryLaunchBeyondTheRingAndTheTimelinesCap) {
  const Traced done = traced("oclperf trace --time-all --out t -- oclperf_plain 1 110000");
  EXPECT_EQ(done.total("clEnqueueNDRangeKernel").launches, 110000);
  EXPECT_THAT(done.trace.warnings, ElementsAre(HasSubstr("the first 200000 events")));
}

TEST(Trace, TimesASampleOfAFastLoopAndSaysSo) {
  const Traced done = traced("oclperf trace --out t -- oclperf_plain 1 5000");
  const SiteCosts loop = done.total("clEnqueueNDRangeKernel");
  EXPECT_EQ(loop.launches, 5000);
  EXPECT_THAT(loop.untimed, testing::AllOf(testing::Gt(4000), testing::Lt(4700)));
  EXPECT_THAT(done.trace.warnings, ElementsAre(HasSubstr("estimated from a sample")));
}

TEST(Trace, EstimatesUntimedLaunchesByTheSampleAndNotByASlowStart) {
  using trace::EventKind;
  trace::Accounts accounts;
  accounts.add(1, {.kind = EventKind::stack, .stack = 1}, "\n");
  const auto launch = [&](std::int64_t ms, bool timed) {
    accounts.add(1, {.kind = EventKind::launch, .stack = 1, .untimed = !timed}, "step");
    if (timed)
      accounts.add(1, {.kind = EventKind::executed, .stack = 1, .duration_ns = ms * 1'000'000},
                   "step");
  };
  for (int i = 0; i < 200; ++i) launch(5, true);
  for (int i = 0; i < 16000; ++i) launch(1, i % 16 == 7);
  ProgramTrace result;
  accounts.describe(result);
  EXPECT_NEAR(result.sites.at(0).total().kernel_ms, 17000, 100);
  EXPECT_EQ(result.sites.at(0).total().untimed, 15000);
}

TEST(Trace, SaysWhyNoOpenClWasUsed) {
  EXPECT_THAT(traced("oclperf trace --out t -- true").err, HasSubstr("never looked for a device"));
  const Traced unasked = traced(
      "unset OPENCV_OPENCL_DEVICE; oclperf trace --fail-on fallback --out t -- oclperf_planted "
      "clean");
  EXPECT_THAT(unasked.trace.warnings, ElementsAre(HasSubstr("OPENCV_OPENCL_DEVICE=:CPU:")));
  EXPECT_EQ(unasked.exit_code, 1);
  EXPECT_THAT(shell("\"$OCLPERF\" trace -- ./absent").err, HasSubstr("cannot start ./absent"));
}

TEST(Trace, WorksFromAnInstallation) {
  EXPECT_EQ(
      traced(R"(cmake --install "${OCLPERF%/*}" --component program --prefix "$PWD/usr" >/dev/null
      usr/bin/oclperf trace --out t -- oclperf_plain 1 3)")
          .total("clEnqueueNDRangeKernel")
          .launches,
      3);
}

std::vector<ProgramTrace> traces_taking(const std::vector<double>& kernel_ms, int line = 1) {
  std::vector<ProgramTrace> traces(kernel_ms.size());
  for (std::size_t i = 0; i < traces.size(); ++i) {
    CallSite& site = traces[i].sites.emplace_back();
    site.function = "cv::add";
    site.file = "app.cpp";
    site.line = line;
    site.steady = {.calls = 10, .launches = 10, .kernel_ms = kernel_ms[i]};
    site.findings[trace_findings::hidden_transfer] = {};
    traces[i].notable_bytes = 65536;
  }
  return traces;
}

TEST(TraceComparison, NeedsRepeatedTracesToCallAKernelSlowerAndFollowsALineThatMoved) {
  const auto passes = [](const std::vector<double>& before, const std::vector<double>& after) {
    return reports::compare_traces(traces_taking(before), traces_taking(after, 9), 5).passes();
  };
  EXPECT_TRUE(passes({1}, {2}));
  EXPECT_FALSE(passes({1, 1.02, 0.99}, {2}));
  EXPECT_FALSE(passes({1, 1.02, 0.99}, {1.2, 1.21, 1.19}));
  EXPECT_TRUE(passes({1, 1.5, 0.7}, {1.6}));
  EXPECT_TRUE(passes({1, 1.001, 0.999}, {1.04, 1.041}));
}

TEST(TraceComparison, FailsOnANewDownloadInEveryFrameAndOnLosingTheDevice) {
  auto after = traces_taking({1});
  CallSite& download = after[0].sites.emplace_back();
  download.function = "cv::UMat::copyTo";
  download.startup = {.calls = 1, .download_bytes = 1e6};
  EXPECT_TRUE(reports::compare_traces(traces_taking({1}), after, 5).passes());
  download.steady = {.calls = 9, .download_bytes = 9e6};
  EXPECT_FALSE(reports::compare_traces(traces_taking({1}), after, 5).passes());
  EXPECT_FALSE(reports::compare_traces(after, std::vector<ProgramTrace>(1), 5).passes());
}

}  // namespace
}  // namespace oclperf::test
