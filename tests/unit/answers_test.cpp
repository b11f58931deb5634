// What a summary may claim, and what it must add.

#include <gmock/gmock.h>

#include "reports/console.hpp"
#include "reports/exports.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"
#include "tests/support/awkward.hpp"

namespace oclperf::test {
namespace {

TEST(Answers, NameTheirTypesAndSizes) {
  const Results results = awkward_results();
  EXPECT_THAT(reports::format_summary(results),
              testing::HasSubstr("for 8UC1 at 10x10, 20x20, 100x100"));
  EXPECT_THAT(reports::format_markdown({&results, 1}),
              testing::HasSubstr("Measured for 8UC1 at 10x10."));
}

TEST(Answers, SayWhenTheCpuSideUsedOneCoreOfMany) {
  Results results = awkward_results();
  const auto says_so = [&](int cores, double used) {
    results.environment.cpu.cores = results.environment.cpu.threads = cores;
    results.rows[0].cpu_cores = used;
    const bool in_answer =
        describe(reports::find_payoffs(results)[0]).find("one core of 16") != std::string::npos;
    EXPECT_EQ(reports::format_brief(results, 36).find("one core of") != std::string::npos,
              in_answer);
    return in_answer;
  };
  EXPECT_TRUE(says_so(16, 1));
  EXPECT_FALSE(says_so(16, 9));
  EXPECT_FALSE(says_so(1, 1));
}

TEST(Answers, AdvisePinningOnlyBeyondTheNoise) {
  const auto advice_for = [](const std::vector<double>& pinned_ms) {
    Row row = sized_row("Blur", "10x10", "opencv", {1, 0, 2, 10});
    row.phases[phase::gpu_total_pinned] = {};
    for (const double ms : pinned_ms)
      row.phases[phase::gpu_total_pinned].add(RoundTimes::of({&ms, 1}));
    return reports::find_advice(invented_run({row}).results);
  };
  EXPECT_THAT(advice_for({2, 2.1, 1.9}), testing::Contains(testing::StartsWith("Pin")));
  EXPECT_THAT(advice_for({2, 3.5, 1}), testing::IsEmpty());
}

TEST(Answers, NeverRoundARatioToZero) {
  EXPECT_EQ(reports::factor_text({0.0004, 0.03}), "0.0004-0.03x");
  EXPECT_EQ(reports::factor_text({2e-7, 2e-7}), "2e-07x");
  for (const double cpu_ms : {4e-3, 4e-9}) {
    const Results results =
        invented_run({sized_row("Add", "10x10", "opencv", {1, 0, 1, cpu_ms})}).results;
    EXPECT_THAT(reports::format_console(results) + reports::format_brief(results, 36),
                testing::Not(testing::ContainsRegex("0\\.0+x")));
  }
}

TEST(Answers, RepeatARowAsItRan) {
  Results results = awkward_results();
  results.program = "./my bench";
  results.settings.iters = 7;
  results.settings.timeout_s = 2.5;
  results.settings.rounds = 2;
  results.settings.budget_ms = 9;
  results.settings.warmup = 4;
  for (const std::string& text :
       {reports::format_console(results), reports::format_html({&results, 1})}) {
    for (const char* part : {"'./my bench' -f", "--iters 7", "--timeout 2.5", "--rounds 2",
                             "--budget 9", "--warmup 4"})
      EXPECT_THAT(text, testing::HasSubstr(part));
  }
}

TEST(Answers, FitOneScreenWhateverIsWrong) {
  Results results = awkward_results();
  results.complete = false;
  results.warnings.assign(30, std::string(500, 'w'));
  for (int i = 0; i < 300; ++i) {
    results.rows.push_back(results.rows[i % 7]);
    results.rows.back().case_name += std::to_string(i);
    results.rows.back().message = std::string(900, 'm');
  }
  for (const std::size_t most : {20, 36}) {
    const std::string text = reports::format_brief(results, most);
    EXPECT_LE(std::ranges::count(text, '\n'), most) << text;
    for (const char* part :
         {"incomplete", "inaccurate", "Largest gains", "Largest losses", " more\n", "307 rows"})
      EXPECT_THAT(text, testing::HasSubstr(part));
  }
}

}  // namespace
}  // namespace oclperf::test
