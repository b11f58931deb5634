// `oclperf soak`, and its figures.

#include <nlohmann/json.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "reports/soak/figures.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

struct Soaked {
  Finished done;
  nlohmann::json row;
};

Soaked soak_flip(const std::string& fault, const std::string& flags) {
  const Folder folder;
  const Finished done = shell(
      "OCLPERF_TEST_KERNEL=flip OCLPERF_TEST_COUNTER=count OCLPERF_TEST_FAULT=" + fault +
          " \"$OCLPERF\" soak --driver \"$DRIVER\" -f Flip --type 8UC1 --size 64x48 --out s " +
          flags,
      folder);
  EXPECT_THAT(read_file(folder / "s/soak.csv"), HasSubstr(",Flip/size=64x48/type=8UC1/opencv,"));
  return {done, nlohmann::json::parse(read_file(folder / "s/soak.json")).at("rows").at(0)};
}

TEST(Soak, AStallCountsAgainstTheFramesThatWaitedBehindIt) {
  const auto [done, row] =
      soak_flip("hiccup", "--fps 50 --duration 2 --require 'p99<33ms' --require 'worst < 60s'");
  EXPECT_EQ(done.exit_code, 1) << done.err;
  EXPECT_THAT(done.out, HasSubstr("FAILS p99<33ms\n"));
  EXPECT_EQ(row["frames"], 100);
  EXPECT_GE(row["missed"], 13) << "four stalls of five frames each, the last perhaps cut short";
}

TEST(Soak, PassesWithoutOneAndChecksItsFrames) {
  const auto [done, row] = soak_flip("", "--fps 50 --duration 1 --require 'worst<60s'");
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_GT(row["checked_frames"], 0);
}

TEST(Soak, AWrongFrameOrACrashFailsAndKeepsWhatWasMeasured) {
  const auto skipped = soak_flip("skip OCLPERF_TEST_NTH=12", "--fps 4 --duration 5");
  EXPECT_EQ(skipped.done.exit_code, 1);
  EXPECT_THAT(skipped.row["message"].get<std::string>(), StartsWith("in frame "));
  const auto crashed = soak_flip("crash OCLPERF_TEST_NTH=70", "--fps 30 --duration 9");
  EXPECT_EQ(crashed.row["status"], "crashed");
  EXPECT_GT(crashed.row["frames"], 0);
}

TEST(SoakFigures, RankAllFramesThatWereDue) {
  SoakedRow row;
  for (int i = 1; i <= 1000; ++i) row.latencies_ms.push_back(static_cast<float>(i));
  row.memory_bytes = {1e6, 1e6, 4e6, 4e6};
  const reports::SoakFigures whole = reports::figures_of(row, {10, 100}, true);
  EXPECT_THAT((std::array{whole.p50_ms, whole.p99_ms, whole.p999_ms, whole.worst_ms}),
              ElementsAre(500, 990, 999, 1000));
  EXPECT_EQ(whole.missed, 900);
  EXPECT_DOUBLE_EQ(whole.drift.value(), 750.5 / 250.5);
  EXPECT_EQ(whole.memory_growth_mb, 3);
  EXPECT_EQ(reports::figures_of(row, {10, 100.5}, true).missed, 905);
  EXPECT_TRUE(reports::Requirement("P99 <= 0.99 s").is_met(whole));
  EXPECT_FALSE(reports::Requirement("p99<990ms").is_met(whole));
  for (const char* text : {"p99", "p98<1ms", "p99<33", "p99>1ms", "missed<1ms", "p99<nanms", ""})
    EXPECT_THROW(reports::Requirement{text}, UsageError) << text;
}

}  // namespace
}  // namespace oclperf::test
