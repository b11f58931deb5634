// `oclperf tune`, --tuned, --streamed and the ceilings.

#include "harness/results/tuning_file.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

TEST(Tune, KeepsTheFastestRightCandidateAndOnlyTunedAppliesIt) {
  const Folder folder;
  const Finished tuned = shell("\"$FAULTY\" tune -f Tunable -i 3 --rounds 4 -o t.json", folder);
  ASSERT_EQ(tuned.exit_code, 0) << tuned.err;
  EXPECT_THAT(tuned.err, HasSubstr("repeats=0: inaccurate"));
  const TunedRow row = TuningFile::read(folder / "t.json").rows.at(0);
  EXPECT_EQ(describe(row.values), "repeats=1");

  const Finished with = shell("\"$FAULTY\" -v -f Tunable --tuned t.json --out out", folder);
  EXPECT_EQ(with.row().tuning, row.values);
  EXPECT_EQ(with.results.settings.tuned, "t.json");
  EXPECT_EQ(with.row().device_work.value().launches, 1);
  const Finished without = shell("rm -r out; \"$FAULTY\" -v -f Tunable --out out", folder);
  EXPECT_EQ(without.row().device_work.value().launches, 200);
}

TEST(Tune, AFileOfAnotherDriverIsRefusedAndKept) {
  const Folder folder;
  write_file(folder / "t.json",
             TuningFile{{{"A GPU", "1.0", "A/native", {{"rows", 4}}, 2, 1}}}.text());
  const Finished refused = shell("\"$FAULTY\" -f Tunable --tuned t.json", folder);
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, HasSubstr("it has A GPU with driver 1.0"));
  EXPECT_EQ(shell("\"$FAULTY\" tune -f Tunable --seconds 0 --rounds 2 -o t.json", folder).exit_code,
            0);
  EXPECT_EQ(TuningFile::read(folder / "t.json").rows.size(), 2);
  EXPECT_EQ(shell("echo notes >n; \"$FAULTY\" tune -f Tunable -o n; cat n", folder).out, "notes\n");
}

TEST(Streamed, TimesFramesOfEveryKindOfCase) {
  const Finished done =
      run("--streamed --rounds 1 --suite quick --size 64x48 -f NV12 -f setTo -f Sum -f "
          "'integral.*native'");
  EXPECT_EQ(done.exit_code, 0) << done.out;
  for (const Row& row : done.results.rows)
    EXPECT_GT(row.median_ms(phase::streamed).value_or(0), 0) << row.id;
  EXPECT_THAT(done.out, HasSubstr("streamed: "));
}

TEST(Streamed, ChecksItsFrames) {
  const std::string command = "\"$FAULTY\" -f OneAtATime --rounds 1 --out out";
  EXPECT_EQ(shell(command).row().status, Status::ok);
  const Finished streamed = shell(command + " --streamed");
  EXPECT_EQ(streamed.row().status, Status::inaccurate);
  EXPECT_THAT(streamed.row().message, StartsWith("in a streamed frame"));
}

TEST(Ceilings, GiveEachRowItsShareOrElseAWarning) {
  const std::string flags =
      "--rounds 1 -f '^Add/.*8UC1' --size 1000x1000 --driver " + shell_word(OCLPERF_FAULTY_DRIVER);
  const Finished sound = run(flags);
  const double copy = sound.results.ceilings.value().copy_gb_per_s;
  EXPECT_NEAR(sound.row().share_of_limit().value(),
              sound.row().gigabytes_per_second().value() / copy, 1e-6);
  const Finished lying = run(flags, "OCLPERF_TEST_FAULT=skip OCLPERF_TEST_KERNEL=oclperf_copy");
  std::vector<std::string> warnings = lying.results.warnings;
  // Other tests run beside this one.
  std::erase_if(warnings, [](const auto& it) { return it.starts_with("the machine was busy"); });
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the copy kernel gave a wrong result")));
  EXPECT_EQ(lying.row().status, Status::ok);
  EXPECT_FALSE(lying.row().share_of_limit());
}

}  // namespace
}  // namespace oclperf::test
