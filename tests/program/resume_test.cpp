// Nothing that was measured is lost, and --resume finishes the rest.

#include <fmt/core.h>

#include "harness/results/journal.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string start = "\"$OCLPERF\" -f NV12 --size 64x48 --set chroma=corner -i 1 --out out ";
const std::string resume = "\"$OCLPERF\" --resume --out out ";
const std::string after_a_row =
    "until grep -qs '\"round\":1' out/journal.jsonl; do sleep 0.02; done\n";

void expect_whole(const Finished& done, int rounds) {
  ASSERT_EQ(done.exit_code, 0) << done.err;
  EXPECT_TRUE(done.results.complete);
  ASSERT_EQ(done.results.rows.size(), 2);
  for (const Row& row : done.results.rows)
    EXPECT_EQ(row.phases.at(phase::gpu).rounds.size(), rounds);
  EXPECT_EQ(done.row("/native").phases.at(phase::cpu), done.row("/opencv").phases.at(phase::cpu));
}

TEST(Resume, FinishesAJournalThatWasCutAnywhere) {
  const Folder first;
  shell(start + "--rounds 2", first);
  const std::string whole = read_file(first / "out/journal.jsonl");
  const std::size_t plan = whole.find('\n') + 1;
  const std::size_t one_row = whole.find('\n', plan) + 1;
  for (const std::size_t cut :
       {0UL, plan - 1, plan, one_row, one_row + 50, whole.size() - 1, whole.size()}) {
    const Folder folder;
    std::filesystem::create_directory(folder / "out");
    const std::string kept = whole.substr(0, cut);
    write_file(folder / "out/journal.jsonl", kept);
    EXPECT_EQ(shell("\"$OCLPERF\" report out", folder).exit_code, 0) << cut;

    const Finished done = shell(start + "--rounds 2 --resume", folder);
    expect_whole(done, 2);
    const std::string journal = read_file(folder / "out/journal.jsonl");
    EXPECT_THAT(journal, StartsWith(kept.substr(0, kept.rfind('\n') + 1))) << cut;
    EXPECT_EQ(replay_journal(journal), done.results) << cut;
  }
}

TEST(Resume, TakesItsFlagsFromARunThatWasKilled) {
  const Folder folder;
  shell(start + "--rounds 12 &\n" + after_a_row + "kill -KILL $!; wait", folder);
  EXPECT_THAT(shell("\"$OCLPERF\" report out", folder).out, HasSubstr("incomplete"));
  expect_whole(shell(resume, folder), 12);
}

TEST(Resume, FollowsCtrlC) {
  const Folder folder;
  const Finished stopped =
      shell(start + "--rounds 12 &\n" + after_a_row + "kill -INT $!; wait $!", folder);
  EXPECT_EQ(stopped.exit_code, 130);
  EXPECT_FALSE(stopped.results.complete);
  EXPECT_THAT(stopped.err, HasSubstr("--resume --out out"));
  const std::string old_results = read_file(folder / "out/results.json");
  expect_whole(shell(resume, folder), 12);

  write_file(folder / "out/results.json", old_results);  // as if killed before it was replaced
  EXPECT_THAT(shell("\"$OCLPERF\" report out", folder).out, HasSubstr("12 rounds"));
}

TEST(Resume, RefusesAnotherDriverSelectionOrWayOfMeasuring) {
  const Folder folder;
  shell(start + "--rounds 1 && sed -i '$d' out/journal.jsonl && cp -r out kept", folder);
  for (const auto& [flags, cause] : {std::pair("--driver \"$DRIVER\"", "device.driver_hash"),
                                     {"--driver " OCLPERF_OCLGRIND_DRIVER " -v", "device.name"},
                                     {"-f Add --size 8x8", "its selection"},
                                     {"--rounds 10", "settings.rounds (10, not 1)"},
                                     {"--seed 5", "settings.seed"}}) {
    if (cause == std::string("device.name") && !has_oclgrind()) continue;
    const Finished done = shell(resume + flags, folder);
    EXPECT_EQ(done.exit_code, 2) << flags;
    EXPECT_THAT(done.err, HasSubstr(cause));
    EXPECT_EQ(shell("diff -r out kept", folder).exit_code, 0);
  }
  EXPECT_THAT(shell("\"$OCLPERF\" --resume").err, HasSubstr("needs --out"));
}

TEST(Resume, TwoRunsCannotShareAFolder) {
  const Finished done =
      shell(fmt::format("{}--rounds 9999 2>/dev/null &\n{}{}; echo $?; {}; echo $?; kill $!; wait",
                        start, after_a_row, resume, start));
  EXPECT_THAT(done.out, StartsWith("2\n2\n"));
  EXPECT_THAT(done.err, ContainsRegex("another run is writing.*\n.*already holds results"));
}

TEST(Resume, FollowsAFullDisk) {
  const Folder folder;
  const Finished full = shell(
      "OCLPERF_TEST_FAULT=delay OCLPERF_TEST_KERNEL=nv12 \"$OCLPERF\" -f '^NV12.*native' --size "
      "64x48 -i 2 "
      "--rounds 1 --driver \"$DRIVER\" --out out &\n" +
          after_a_row + "prlimit --pid $! --fsize=$(($(wc -c <out/journal.jsonl) + 10)); wait $!",
      folder);
  EXPECT_EQ(full.exit_code, 3);
  EXPECT_THAT(full.err, HasSubstr("cannot write out/journal.jsonl"));
  EXPECT_THAT(shell("ls out", folder).out, Not(HasSubstr("partial")));
  const Results kept = replay_journal(read_file(folder / "out/journal.jsonl"));
  ASSERT_EQ(kept.rows.size(), 1);

  const Finished done = shell(resume, folder);
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_THAT(done.results.rows, testing::UnorderedElementsAre(kept.rows[0], testing::_));
}

TEST(Resume, FinishesAnAbToo) {
  const std::string ab =
      "\"$OCLPERF\" ab -f Add --type 8UC1 --size 64x48 -i 1 --rounds 3 --threshold 9999 "
      "--extra-seconds 0 --out ab ";
  const Folder folder;
  shell(ab + "&\nuntil grep -qs '\"round\":1' ab/new/journal.jsonl; do sleep 0.02; done; kill "
             "-KILL $!; wait",
        folder);
  EXPECT_EQ(shell(ab + "--resume && test -f ab/compare.json", folder).exit_code, 0);
  for (const std::string side : {"old", "new"}) {
    EXPECT_EQ(
        parse_results(read_file(folder / ("ab/" + side + "/results.json"))).rows.at(0).rounds_run,
        3);
  }
}

}  // namespace
}  // namespace oclperf::test
