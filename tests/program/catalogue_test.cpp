// The catalogue as a whole: what it finds on PoCL, what it skips, and what the docs say of it.

#include <set>

#include "harness/run/plan.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

std::string doc(const std::string& name) { return read_file(OCLPERF_SOURCE_DIR "/docs/" + name); }

TEST(Catalogue, QuickVerifiesEveryCase) {
  const Finished done = run("--verify --suite quick");
  EXPECT_EQ(done.exit_code, 0) << done.out;
  std::set<std::string> cases;
  // OpenCV gives its cascade only to devices of AMD, Intel and NVIDIA.
  const std::set<std::string> cliffs{"Haar", "AdaptiveThreshold", "Demosaic", "Moments",
                                     "Transform"};
  for (const Row& row : done.results.rows) {
    cases.insert(row.case_name);
    EXPECT_NE(row.family, no_family) << row.id;
    if (row.case_name == "StereoBM") continue;  // it has a race
    const bool falls = row.impl == "opencv" && cliffs.contains(row.case_name);
    EXPECT_EQ(row.status, falls ? Status::fallback : Status::ok) << row.id;
  }
  EXPECT_EQ(cases.size(), Registry::declared().cases().size());
}

TEST(Catalogue, TimesTheDriverAloneAndVideoInItsSteadyState) {
  const Finished done =
      run("--suite quick -f Allocate -f Map -f Transfer -f MOG2 -f Accumulate --size 96x80 "
          "--rounds 1 -i 2 --streamed --strict");
  EXPECT_EQ(done.exit_code, 0) << done.out;
  for (const Row& row : done.results.rows) {
    EXPECT_GT(row.median_ms(phase::gpu), 0) << row.id;
    EXPECT_EQ(row.speedup(phase::gpu).has_value(), row.family != "driver") << row.id;
    EXPECT_EQ(row.phases.contains(phase::streamed), row.case_name == "Accumulate") << row.id;
    EXPECT_FALSE(row.host_work) << row.id;
  }
  EXPECT_EQ(done.row("MOG2").device_work.value().launches, 4);
}

TEST(Catalogue, HasRowsForEveryTestThatItClaims) {
  const Finished done = shell(R"(python3 "$SOURCE/scripts/coverage.py" --oclperf "$OCLPERF")");
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_THAT(done.out, HasSubstr("\nClaimed: "));
  EXPECT_THAT(doc("cases.md"), HasSubstr(trim(done.out.substr(done.out.find("Claimed: ") + 9))));
}

TEST(Catalogue, FindsTheRealDefectsOfPoclAndGoesOn) {
  const Finished done =
      run("-v --size 64x500 --set ksize=5 --set mode=radiusMatch,match --timeout 30 "
          "-f BruteForceMatcher -f 'Laplacian.*8UC1.*opencv' -f '^Add/.*8UC1' --exclude hamming");
  EXPECT_EQ(done.row("radiusMatch").status, Status::inaccurate);
  EXPECT_GE(done.row("Laplacian").status, Status::inaccurate);
  EXPECT_EQ(done.row("mode=match").status, Status::ok);
  EXPECT_EQ(done.row("Add").status, Status::ok);
  EXPECT_TRUE(done.results.complete);
  EXPECT_EQ(done.exit_code, 0) << "both are known";
}

TEST(Catalogue, WhatOpenCvRefusesIsSkippedWithItsReason) {
  for (const char* flags :
       {"-f Canny --type 32FC1", "-f Sobel --set ksize=4 --size 9x9", "-f matchTemplate --size 4x4",
        "-f Blur --set border=wrap --size 9x9"}) {
    const Finished done = run(std::string("-v --exclude native ") + flags);
    EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
    for (const Row& row : done.results.rows) {
      EXPECT_EQ(row.status, Status::skipped) << row.id;
      EXPECT_THAT(row.message, ContainsRegex("refused by OpenCV.+|larger than the image"));
    }
  }
}

TEST(Catalogue, AMissingSampleIsSkippedWithTheWayToGetIt) {
  const Finished done = run("-v -f Canny -f Haar --exclude 'native|4000' --workdir 'no where'");
  EXPECT_EQ(done.exit_code, 0);
  for (const char* name : {"Canny", "Haar"}) {
    EXPECT_EQ(done.row(name).status, Status::skipped);
    EXPECT_THAT(done.row(name).message, HasSubstr("scripts/samples.sh 'no where'"));
  }
  EXPECT_EQ(shell("\"$OCLPERF\" list -f Canny -f Add --missing-samples -w x").out, "x/aloeL.jpg\n");
}

TEST(Catalogue, TheDocsHoldTheRegistrysTable) {
  const Finished listed = shell("\"$OCLPERF\" list --cases --suite full");
  ASSERT_EQ(listed.exit_code, 0) << listed.err;
  for (const Case& each : Registry::declared().cases())
    EXPECT_THAT(listed.out, HasSubstr("\n| " + each.name + " | "));
  EXPECT_THAT(doc("cases.md"), HasSubstr("\n\n" + listed.out + "\n"));
}

TEST(Catalogue, EveryKnownMarkHasItsFinding) {
  const std::string findings = doc("findings.md");
  int marks = 0;
  for (const PlannedWorkload& planned : make_plan(Registry::declared(), {"edge", {}, {}, {}})) {
    for (const Defect& defect : planned.defects) {
      EXPECT_NE(findings.find("\n## " + defect.title + "\n"), std::string::npos) << defect.title;
      ++marks;
    }
  }
  EXPECT_GT(marks, 0);
}

}  // namespace
}  // namespace oclperf::test
