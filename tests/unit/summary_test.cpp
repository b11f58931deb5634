// The summary's answers, on invented times.

#include "reports/console.hpp"
#include "reports/summary/overview.hpp"
#include "tests/support/awkward.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

using reports::Pays;

TEST(Overview, SaysWhatPaysAndFromWhatSize) {
  const auto payoffs = reports::find_payoffs(awkward_results());
  ASSERT_EQ(payoffs.size(), 4) << "the wrong row has none";
  EXPECT_EQ(payoffs[0].pays, Pays::on_resident_data);
  EXPECT_EQ(payoffs[0].calls_to_repay->most, 5) << "each saves 2 ms, and the transfers take 9";
  EXPECT_EQ(describe(payoffs[1]),
            "pays with transfers from 20x20. Its speedup at 100x100 is 30x resident and 10x with "
            "transfers. Measured for 8UC1 at 10x10, 20x20, 100x100.");
  EXPECT_EQ(payoffs[3].pays, Pays::never);
}

TEST(Overview, DoesNotPromiseTheSizesAboveOneThatLoses) {
  Results results;
  results.rows = {sized_row("A", "1x1", "opencv", {}),
                  sized_row("A", "2x2", "opencv", {.cpu = 0.1})};
  EXPECT_EQ(reports::find_payoffs(results).at(0).sizes, "at 1x1");
}

TEST(Overview, TellsVariantsApartOnlyWhereTheirAnswersDiffer) {
  Results results;
  for (const char* type : {"8UC1", "8UC4", "32FC1"}) {
    results.rows.push_back(sized_row("A", "1x1", "opencv", {.cpu = type[0] == '8' ? 10 : 0.1}));
    results.rows.back().id = std::string("A/size=1x1/type=") + type + "/k=3/opencv";
  }
  const auto payoffs = reports::find_payoffs(results);
  ASSERT_EQ(payoffs.size(), 2);
  EXPECT_EQ(subject_of(payoffs[0]), "A (opencv; 8UC1, 8UC4)");
}

TEST(Overview, NamesAWinnerOnlyBeyondTheNoise) {
  EXPECT_THAT(reports::find_winners(awkward_results()),
              ElementsAre("Blur: native wins, at 2.0x the speed of the next"));
  int call = 0;
  const Noise loud = [&] { return 1 + (++call % 7) / 3.0; };
  Results results;
  results.rows = {invented_row("A/opencv", {}, 10, loud),
                  invented_row("A/native", {.kernel = 0.85}, 10, loud)};
  EXPECT_THAT(reports::find_winners(results), ElementsAre(HasSubstr("no clear winner")));
}

TEST(Overview, AdvisesOnlyOnWhatWasMeasured) {
  Results results;
  Row& row = results.rows.emplace_back(sized_row("A", "9x9", "opencv", {.cpu = 3}));
  row.phases[phase::gpu_total_pinned] = row.phases[phase::gpu_total];
  EXPECT_THAT(reports::find_advice(results), IsEmpty());
  row.phases[phase::gpu_total_pinned] = {row.phases[phase::gpu_total].median_ms / 2, {}};
  row.device_work->hidden_transfer_bytes = 2000000;
  row.phases[phase::warmup] = {2502, {}};
  results.ceilings = Ceilings{.launch_wall_ms = 1};
  EXPECT_THAT(reports::find_advice(results),
              ElementsAre(ContainsRegex("saves 50%.*makes 1 row pay"), HasSubstr("2.00 MB"),
                          HasSubstr("Launch cost"), HasSubstr("2.5 s in A")));
}

TEST(Overview, EndsARunAndOpensAReportWithWhatIsWrongFirst) {
  const std::string order = "Wrong, or.*lut.*Pays with.*Pays only.*Never pays.*fastest way";
  EXPECT_THAT(reports::format_console(awkward_results()), ContainsRegex("impl +status.*" + order));
  EXPECT_THAT(reports::format_console(awkward_results(), "", {true, {}}),
              ContainsRegex(order + ".*impl +status"));
}

}  // namespace
}  // namespace oclperf::test
