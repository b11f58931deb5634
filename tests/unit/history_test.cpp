// Putting runs in order, and what a history says of them.

#include "reports/history/history.hpp"

#include <algorithm>

#include "harness/support/errors.hpp"
#include "reports/csv.hpp"
#include "reports/history/formats.hpp"
#include "reports/import/load.hpp"
#include "tests/support/nights.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

reports::History history_from(const std::vector<reports::NamedRun>& runs,
                              const reports::HistoryOptions& options = {}) {
  reports::Timeline timeline;
  for (const reports::NamedRun& run : runs) timeline.add(run);
  return reports::history_of(timeline, options);
}

/// Each as `NIGHT KIND ID PHASE: NOTE`, for the kernel phase alone.
std::vector<std::string> kernel_findings(const std::vector<reports::NamedRun>& runs) {
  reports::HistoryOptions options;
  options.phases = {phase::kernel};
  std::vector<std::string> lines;
  for (const reports::Night& night : history_from(runs, options).nights) {
    for (const reports::Finding& each : night.findings) {
      lines.push_back(
          fmt::format("{} {} {}: {}", each.run, to_string(each.kind), each.id, each.note));
    }
  }
  return lines;
}

std::string date_read_from(const std::string& date, const std::string& name = "run") try {
  reports::NamedRun run{name, {}};
  run.results.date = date;
  return reports::date_of(run).text;
} catch (const UsageError& error) {
  return error.what();
}

TEST(History, GroupsTheStepsOfANightBesideWhatChanged) {
  const reports::History history = history_from(twelve_nights());
  for (std::size_t night = 0; night < 12; ++night) {
    EXPECT_EQ(history.nights.at(night).findings.size(), night == 6 ? 3 : 0);
  }
  const reports::Night& night = history.nights[6];
  EXPECT_EQ(night.findings.at(0).phase, phase::kernel);
  EXPECT_NEAR(night.findings[0].ratio(), 1.5, 0.02);
  ASSERT_EQ(night.differences.size(), 1);
  EXPECT_EQ(night.differences[0].what, "device.driver_version");
  EXPECT_EQ(night.differences[0].new_value, "2.0");
}

TEST(History, IsTheSameInAnyOrderAndWithARunNamedTwice) {
  auto runs = twelve_nights();
  const std::string expected = reports::format_json(history_from(runs));
  runs.push_back(runs[3]);
  runs.push_back(
      {"n5.csv", reports::parse_any_results(reports::format_csv(runs[5].results)).at(0)});
  std::ranges::reverse(runs);
  EXPECT_EQ(reports::format_json(history_from(runs)), expected);
}

TEST(History, KeepsDifferentRunsOfOneDate) {
  auto runs = twelve_nights();
  runs[1].results.date = runs[0].results.date;
  const reports::History history = history_from(runs);
  EXPECT_EQ(history.nights.size(), 12);
  EXPECT_THAT(history.warnings, ElementsAre(HasSubstr("the date of the one before")));
}

TEST(History, TellsWhenRowsAppearBreakAreFixedAndVanish) {
  auto runs = twelve_nights();
  for (const int night : {5, 6}) {
    runs[night].results.rows[1].status = night == 5 ? Status::crashed : Status::timeout;
    runs[night].results.rows[1].message = "why";
  }
  for (int night = 0; night < 12; ++night) {
    std::vector<Row>& rows = runs[night].results.rows;
    if (night < 2 || night > 8) rows.pop_back();
    if (night == 11)
      std::erase_if(rows[0].phases, [](auto& each) { return each.first != phase::cpu; });
  }
  EXPECT_THAT(
      kernel_findings(runs),
      ElementsAre("2 added Flip/opencv: ", "5 broke Blur/opencv: was ok, now crashed: why",
                  "7 slower Blur/opencv: last timed on " + night_date(4),
                  "7 fixed Blur/opencv: was timeout, now ok", "9 removed Flip/opencv: was ok",
                  "11 broke Add/opencv: had device times, now has only a cpu time"));
}

TEST(History, MissesNoRowOfAnIncompleteRun) {
  auto runs = twelve_nights();
  runs[3].results.complete = false;
  runs[3].results.rows.resize(1);
  EXPECT_THAT(kernel_findings(runs), ElementsAre("6 slower Blur/opencv: "));
  EXPECT_THAT(history_from(runs).warnings, ElementsAre(ContainsRegex("Incomplete.*n3.json")));
}

TEST(History, SaysWhenARowsKernelChanged) {
  auto runs = twelve_nights();
  runs[6].results.rows[1].device_work->programs["work"] = "5678";
  EXPECT_THAT(kernel_findings(runs), ElementsAre("6 slower Blur/opencv: other kernels or sources"));
}

TEST(History, LeavesAMoveOnTheLastNightUnconfirmed) {
  auto runs = twelve_nights();
  runs.resize(8);
  EXPECT_THAT(kernel_findings(runs), ElementsAre("6 slower Blur/opencv: "));
  runs.pop_back();
  EXPECT_THAT(kernel_findings(runs), ElementsAre("6 unconfirmed Blur/opencv: "));
}

TEST(History, FollowsTheCpuWhereThereIsNothingElse) {
  auto runs = twelve_nights();
  for (reports::NamedRun& run : runs) {
    Phases& phases = run.results.rows[1].phases;
    phases = {{phase::cpu, phases.at(phase::kernel)}};
  }
  const reports::History history = history_from(runs);
  ASSERT_EQ(history.nights[6].findings.size(), 1);
  EXPECT_EQ(history.nights[6].findings[0].phase, phase::cpu);
  EXPECT_EQ(history.rows[0].trends.size(), 3);
}

TEST(History, InMarkdownFitsAComment) {
  auto runs = twelve_nights();
  for (std::size_t night = 0; night < runs.size(); night += 2) {
    for (int i = 0; i < 500; ++i) {
      runs[night].results.rows.push_back(invented_row(fmt::format("Flaky/{}/opencv", i), {}, 1));
    }
  }
  const std::string text = reports::format_markdown(history_from(runs));
  EXPECT_LT(text.size(), 65536);
  EXPECT_THAT(text, HasSubstr(night_date(11) + " (n11.json): 500 rows removed"));
  EXPECT_THAT(text, HasSubstr("earlier nights did not fit"));
}

TEST(RunDates, AreReadInManySpellings) {
  for (const char* date :
       {"2026-03-14 17:06", "2026/03/14-17:06:00", "14.03.2026 17:06", "3/14/2026 5:06 PM",
        "14/03/2026 17:06:00", "14 Mar 2026 17:06 UTC", "2026-03-14 18:06:00.250+01:00"}) {
    EXPECT_EQ(date_read_from(date), "2026-03-14T17:06:00Z") << date;
  }
  EXPECT_EQ(date_read_from("2026-03-14"), "2026-03-14");
  EXPECT_EQ(date_read_from("", "2020-01-01/classic-2026-03-14.csv"), "2026-03-14");
}

TEST(RunDates, AreRefusedWithTheCause) {
  EXPECT_THAT(date_read_from("3/4/2026 5:06"), HasSubstr("day or its month first"));
  EXPECT_THAT(date_read_from(""), HasSubstr("run holds no date"));
  for (const char* date : {"2026-02-30", "46085.2", "03/14/26", "2026-03-14 25:00", "Tuesday"}) {
    EXPECT_THAT(date_read_from(date), HasSubstr("cannot be read")) << date;
  }
}

TEST(RunDates, AreOrderedAcrossTimeZones) {
  auto runs = twelve_nights();
  runs[1].results.date = "2026-03-01T03:00:00+02:00";
  EXPECT_EQ(history_from(runs).nights[0].name, "n1.json");
}

}  // namespace
}  // namespace oclperf::test
