// What the release stored still opens whole, and its ids, inputs and flags still hold.

#include <nlohmann/json.hpp>
#include <set>

#include "harness/case/test.hpp"
#include "harness/measure/workload_data.hpp"
#include "harness/results/tuning_file.hpp"
#include "harness/run/plan.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/every_case.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string released_folder = OCLPERF_SOURCE_DIR "/tests/released/";

std::string released(const std::string& name) { return read_file(released_folder + name); }
std::vector<std::string> lines_in(const std::string& text) { return split(trim(text), '\n'); }

/// What the program prints for these arguments, in the folder of the released files.
std::string printed(const std::string& arguments) {
  const Finished done =
      shell("cd " + shell_word(released_folder) + " && \"$OCLPERF\" " + arguments);
  EXPECT_EQ(done.exit_code, 0) << arguments << ": " << done.err;
  return done.out;
}

/// Keys may be added, and no others may change.
void expect_holds(const std::string& now, const std::string& then, bool values = true) {
  const auto have = nlohmann::json::parse(now).flatten();
  const auto want = nlohmann::json::parse(then).flatten();
  ASSERT_GT(want.size(), 5);
  for (const auto& [path, value] : want.items()) {
    ASSERT_TRUE(have.contains(path)) << path;
    EXPECT_TRUE(!values || have.at(path) == value) << path;
  }
}

/// Columns may be appended.
void expect_extends(const std::string& now, const std::string& then) {
  const std::vector<std::string> have = lines_in(now);
  const std::vector<std::string> want = lines_in(then);
  ASSERT_EQ(have.size(), want.size());
  for (std::size_t i = 0; i < want.size(); ++i)
    EXPECT_THAT(have[i] + ",", StartsWith(want[i] + ","));
}

TEST(Released, ResultsAndTheirJournalOpenWhole) {
  const Results results = parse_results(released("results.json"));
  expect_holds(format_results(results), released("results.json"));
  for (const std::string file : {"results.json", "journal.jsonl"}) {
    expect_extends(printed("report --format csv " + file), released("results.csv"));
    EXPECT_EQ(printed("report --format classic " + file), released("classic.csv"));
  }
}

TEST(Released, BothCsvsOpenAndCompareWithTheirRun) {
  const auto cells = [](const std::string& csv) { return split(lines_in(csv).back(), ','); };
  const auto now = cells(printed("report --format csv results.csv"));
  const auto then = cells(released("results.csv"));
  for (std::size_t i = 0; i < then.size(); ++i) {
    const double figure = std::atof(then[i].c_str());  // a ratio is worked out from rounded times
    if (now.at(i) != then[i]) {
      EXPECT_NEAR(std::stod(now[i]), figure, 1e-4 * figure) << i;
    }
  }
  for (const std::string file : {"results.csv", "classic.csv"}) {
    const auto comparison =
        nlohmann::json::parse(printed("compare --format json results.json " + file));
    EXPECT_EQ(comparison["phases"]["gpu"]["rows"], 3) << file;
    EXPECT_NEAR(comparison["phases"]["gpu"]["geometric_mean"].get<double>(), 1, 0.1) << file;
  }
}

TEST(Released, AComparisonKeepsItsKeysAndColumns) {
  expect_holds(printed("compare results.json journal.jsonl --format json"),
               released("compare.json"), false);
  expect_extends(lines_in(printed("compare results.json journal.jsonl --format csv")).at(0),
                 lines_in(released("compare.csv")).at(0));
}

TEST(Released, AnUnfinishedJournalResumes) {
  const Folder folder;
  // Only this machine's device may resume it.
  const Finished here = shell("\"$OCLPERF\" -v -f Flip --size 8x8 --out out", folder);
  const std::vector<std::string> lines = lines_in(released("journal.jsonl"));
  auto plan = nlohmann::ordered_json::parse(lines[0]);
  const auto device =
      nlohmann::ordered_json::parse(format_results(here.results))["environment"]["device"];
  for (const auto& [key, value] : plan["environment"]["device"].items()) value = device.at(key);
  shell("rm out/*", folder);
  write_file(folder / "out/journal.jsonl",
             plan.dump() + '\n' + join({&lines[1], &lines[5]}, "\n") + '\n');
  const Finished done = shell("\"$OCLPERF\" --resume --out out", folder);
  ASSERT_EQ(done.exit_code, 0) << done.err;
  const Results then = parse_results(released("results.json"));
  const auto rounds = [](const Results& run) {
    return run.rows.at(0).phases.at(phase::kernel).rounds;
  };
  EXPECT_EQ(rounds(done.results).size(), 2);
  EXPECT_EQ(rounds(done.results).at(0), rounds(then).at(0));
  EXPECT_THAT(done.warnings(), Not(HasSubstr("other inputs")));
}

TEST(Released, ATuningFileOpensWholeAndAManifestRuns) {
  expect_holds(TuningFile::read(released_folder + "tuning.json").text(), released("tuning.json"));
  const Finished done = run("-v --size 64x48 --kernel \"$SOURCE/tests/released/transpose.json\"");
  ASSERT_FALSE(done.results.rows.empty()) << done.err;
  for (const Row& row : done.results.rows) EXPECT_EQ(row.status, Status::ok) << row.message;
}

TEST(Released, EverySuiteKeepsItsIds) {
  for (const std::string suite : {"quick", "full", "edge"}) {
    const std::vector<std::string> listed = lines_in(printed("list --suite " + suite));
    const std::set ids(listed.begin(), listed.end());
    for (const std::string& id : lines_in(released("ids_" + suite + ".txt")))
      EXPECT_TRUE(ids.contains(id)) << suite << " lacks " << id;
  }
}

TEST(Released, IdsKeepTheirInputs) {
  std::map<std::string, std::string> now;
  for (const PlannedWorkload& planned :
       make_plan(Registry::declared(), {"quick", {}, {}, {"size=64x48"}})) {
    const Workload& workload = planned.workload;
    if (!planned.samples.empty()) continue;  // another release of the pictures may differ
    now[workload.id()] =
        WorkloadData(workload, oclperf::Test::declare(workload), sample_assets(), 1).fingerprint();
  }
  const std::vector<std::string> lines = lines_in(released("fingerprints.txt"));
  EXPECT_GT(lines.size(), 60);
  for (const std::string& line : lines)
    EXPECT_EQ(now[split(line, ' ')[0]], split(line, ' ')[1]) << line;
}

TEST(Released, EveryCommandKeepsItsFlags) {
  for (const std::string& line : lines_in(released("flags.txt"))) {
    const std::vector<std::string> words = split(line, ' ');
    const std::string help = printed(words[0] + " --help");
    for (const std::string& flag : std::span(words).subspan(1))
      EXPECT_THAT(help, ContainsRegex("\n  (-.,)?" + flag + "[ ,\n]")) << words[0];
  }
}

}  // namespace
}  // namespace oclperf::test
