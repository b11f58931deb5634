// `compare`, `ab` and `report` from a shell, with the test driver as the new one.

#include <nlohmann/json.hpp>

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/invented.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string test_driver = shell_word(OCLPERF_FAULTY_DRIVER);
const std::string gate_rows = " -f 'NV12.*corner/native' -f 'MagnitudeSqr' --size 64x48 -i 3 ";

nlohmann::json row_in(const std::string& path, const std::string& name) {
  const auto comparison = nlohmann::json::parse(read_file(path));
  for (const auto& row : comparison.at("rows")) {
    if (row.at("id").get<std::string>().starts_with(name)) return row;
  }
  throw std::runtime_error("no row " + name);
}

// Twice the time is within the noise of a busy machine. A stall of 20 ms is not.
TEST(Gate, AbNamesTheOneSlowerKernel) {
  const Folder folder;
  const Finished done =
      shell("\"$OCLPERF\" ab --out ab --threshold 400% --new " + test_driver + gate_rows +
                "--new-env OCLPERF_TEST_FAULT=stall --new-env OCLPERF_TEST_KERNEL=nv12",
            folder);
  EXPECT_EQ(done.exit_code, 1) << done.out << done.err;
  EXPECT_THAT(done.out, HasSubstr("OCLPERF_TEST_FAULT: (none) -> stall"));
  const auto slow = row_in(folder / "ab/compare.json", "NV12");
  EXPECT_EQ(slow["verdict"], "regressed");
  EXPECT_EQ(slow["kernels"], nlohmann::json{"nv12"});
  EXPECT_EQ(slow["phases"]["kernel"]["rounds"], 10);
  EXPECT_NE(row_in(folder / "ab/compare.json", "Magn")["verdict"], "regressed");
  EXPECT_EQ(parse_results(read_file(folder / "ab/new/results.json")).rows.back().rounds_run, 15);
  EXPECT_EQ(shell("\"$OCLPERF\" compare ab/old/results.csv ab/new", folder).exit_code, 1);
}

TEST(Gate, ASkippedLaunchBrokeAndAnUnchangedDriverPasses) {
  const Folder folder;
  const std::string run = "\"$OCLPERF\" --driver " + test_driver + gate_rows;
  shell(run + "--out a; " + run + "--out b; OCLPERF_TEST_FAULT=skip OCLPERF_TEST_KERNEL=nv12 " +
            run + "--rounds 1 --out c",
        folder);
  EXPECT_EQ(shell("\"$OCLPERF\" compare a b --threshold 400", folder).exit_code, 0);
  EXPECT_EQ(shell("\"$OCLPERF\" compare a b c --json c.json", folder).exit_code, 1);
  EXPECT_EQ(row_in(folder / "c.json", "NV12")["verdict"], "broke");
}

TEST(Gate, AbRunsAnotherBuild) {
  const Finished done = shell("\"$OCLPERF\" ab -v --new-exe \"$FAULTY\"" + gate_rows);
  EXPECT_EQ(done.exit_code, 1) << done.err;
  EXPECT_THAT(done.out, HasSubstr("oclperf.executable_hash"));
  EXPECT_THAT(done.out, HasSubstr("now skipped: this build of oclperf has no such workload"));
  EXPECT_EQ(shell("\"$OCLPERF\" ab --old-env X" + gate_rows).exit_code, 2);
}

TEST(Gate, AbGoesOnWithUndecidedRowsAndShowsBothCeilings) {
  // Nothing is called at this threshold, and the row stays too blunt for what it must detect.
  const auto ab = [](const std::string& seconds) {
    const Folder folder;
    const Finished done = shell(
        "\"$OCLPERF\" ab --out ab --threshold 10000 --rounds 1 -f MagnitudeSqr --size 64x48 -i 3 "
        "--must-detect 1 --extra-seconds " +
            seconds,
        folder);
    EXPECT_THAT(done.out, ContainsRegex("Limits +old: copy.*Limits +new: copy"));
    return parse_results(read_file(folder / "ab/new/results.json")).rows[0].rounds_run;
  };
  EXPECT_LE(ab("0"), 2);
  EXPECT_EQ(ab("600"), 9) << "one round to screen, and one fresh round doubled three times";
}

TEST(Gate, OneThatIsTooBluntIsExit2UnlessARowFails) {
  const Folder folder;
  const auto store = [&](const char* name, double kernel) {
    write_file(folder / name,
               format_results(invented_run({invented_row("A/x", {kernel}, 3)}).results));
  };
  store("a", 1);
  store("slow", 2);
  const auto gate = [&](const std::string& rest) {
    return shell("\"$OCLPERF\" compare a " + rest, folder);
  };
  EXPECT_EQ(gate("a --must-detect 60").exit_code, 0);
  const Finished blunt = gate("a --must-detect 10%");
  EXPECT_EQ(blunt.exit_code, 2);
  EXPECT_THAT(blunt.out, HasSubstr("\nTOO BLUNT: "));
  EXPECT_THAT(blunt.err, HasSubstr("10% could go unseen in 1 row: A/x"));
  EXPECT_EQ(gate("slow --must-detect 10").exit_code, 1);
}

TEST(Gate, PerfXmlThatLostOpenClFails) {
  const Folder folder;
  const auto store = [&](const char* name, const std::string& attributes) {
    write_file(folder / name, "<testsuites cv_version=\"4.6.0\" " + attributes + R"(><testsuite>
      <testcase name="Add/0" status="run" classname="OCL_AddFixture_Add" median="1000000" frequency="1000000000"/>
      <testcase name="add/0" status="run" classname="Size_MatType_add" median="1000000" frequency="1000000000"/>
      </testsuite></testsuites>)");
  };
  store("on.xml", "cv_ocl_current_deviceName=\"A GPU\"");
  for (const std::string state : {"disabled", "not available"}) {
    store("off.xml", "cv_ocl=\"" + state + "\"");
    const Finished done = shell("\"$OCLPERF\" compare on.xml off.xml", folder);
    EXPECT_EQ(done.exit_code, 1) << done.err;
    EXPECT_THAT(done.out, ContainsRegex("had no OpenCL.*2 rows: 1 broke"));
  }
}

TEST(Gate, ABadFileIsExit2WithItsNameAndCause) {
  const Folder folder;
  const std::string good = format_results(invented_run({invented_row("A/x")}).results);
  write_file(folder / "good", good);
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "bad: the file is empty"},
           {good.substr(0, good.size() / 2), "bad: torn"},
           {"<testsuites><a", "bad: torn"},
           {"{\"a\": 1}", "bad: not an oclperf-results file"},
           {"a,b\n1,2\n", "bad: not results"},
           {R"({"format": "oclperf-results", "version": 99})", "bad: format version 99 is newer"},
           {"id,status,gpu_ms\nB/x,ok,1\n", "good and bad have no row in common"}}) {
    write_file(folder / "bad", text);
    const Finished done = shell("\"$OCLPERF\" compare good bad", folder);
    EXPECT_EQ(done.exit_code, 2);
    EXPECT_THAT(done.err, HasSubstr(cause));
  }
  EXPECT_EQ(shell("\"$OCLPERF\" compare good good -o ./good", folder).exit_code, 2);
  EXPECT_EQ(read_file(folder / "good"), good);
}

TEST(Report, GivesARunsOwnOutputsAgainWithoutADriver) {
  const Folder folder;
  const Finished first = shell("\"$OCLPERF\" --rounds 1 --out a" + gate_rows, folder);
  const auto report = [&](const std::string& arguments) {
    return shell("OCL_ICD_VENDORS=/none \"$OCLPERF\" report " + arguments, folder).out;
  };
  // A run ends with the summary, and a report opens with it.
  const std::vector<std::string> lines = split(report("a"), '\n');
  EXPECT_GT(lines.size(), 20);
  EXPECT_THAT(lines, testing::IsSubsetOf(split(first.out, '\n')));
  EXPECT_EQ(report("a --format csv"), read_file(folder / "a/results.csv"));
  EXPECT_EQ(report("a/journal.jsonl -o x.csv; cat x.csv"), read_file(folder / "a/results.csv"));
  EXPECT_THAT(report("a/results.csv"), HasSubstr("holds no rounds"));
}

}  // namespace
}  // namespace oclperf::test
