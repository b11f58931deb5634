// `ab --bisect`, and the manual's bisection over a repository of test drivers.

#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// Gives the exit code, and the rounds that the new side ran.
std::pair<int, int> bisect_step(const std::string& fault,
                                const std::string& flags = "--threshold 400") {
  const Folder folder;
  const Finished done = shell(
      "\"$OCLPERF\" ab --bisect --out ab -f MagnitudeSqr --size 64x48 -i 3 --new \"$DRIVER\" "
      "--new-env OCLPERF_TEST_KERNEL=magnitude --new-env OCLPERF_TEST_FAULT=" +
          fault + " " + flags,
      folder);
  const std::string results = folder / "ab/new/results.json";
  if (!std::filesystem::exists(results)) return {done.exit_code, 0};
  return {done.exit_code, parse_results(read_file(results)).rows.at(0).rounds_run};
}

TEST(Bisect, StopsAsSoonAsItKnows) {
  EXPECT_EQ(bisect_step("skip"), std::pair(1, 1));
  EXPECT_EQ(bisect_step("stall"), std::pair(1, 10));
  EXPECT_EQ(bisect_step("none", "--threshold 10000"), std::pair(0, 5));
}

TEST(Bisect, CannotTellWithoutAComparison) {
  EXPECT_EQ(bisect_step("none", "--new /no/such/driver.so").first, 125);
  EXPECT_EQ(bisect_step("none", "--no-such-flag").first, 125);
  EXPECT_EQ(bisect_step("none", "--threshold 10000 --rounds 1 --extra-seconds 0").first, 125);
}

TEST(Bisect, TheManualsExampleFindsTheCommit) {
  const Finished done = shell("\"$SOURCE/tests/manual/bisection.sh\"");
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_THAT(done.out, ContainsRegex("is the first bad commit\n[^@]*@[^@]*version 6\n"))
      << done.err;
  EXPECT_THAT(done.err, HasSubstr("#error")) << "it met the commit that does not build";
}

}  // namespace
}  // namespace oclperf::test
