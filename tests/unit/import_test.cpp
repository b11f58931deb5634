// Reading both CSVs, also as spreadsheets save them, perf XML and Google Benchmark's JSON.

#include <regex>

#include "harness/run/plan.hpp"
#include "harness/support/errors.hpp"
#include "reports/csv.hpp"
#include "reports/exports.hpp"
#include "reports/import/classic_ids.hpp"
#include "reports/import/load.hpp"
#include "reports/wording.hpp"
#include "tests/support/invented.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::vector<Row>& catalogue() {
  static const std::vector<Row> rows =
      rows_of(make_plan(Registry::declared(), {"full", {}, {}, {}}));
  return rows;
}

std::vector<Results> read(const std::string& text) {
  return reports::parse_any_results(text, {catalogue()});
}

std::string complaint(const std::string& text) try {
  read(text);
  return "accepted";
} catch (const UsageError& error) {
  return error.what();
}

std::string replaced(const std::string& text, const char* pattern, const char* by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

Results two_rows() {
  Results results =
      invented_run({invented_row("A/opencv"), invented_row("B/native", {1234.5})}).results;
  results.label = "=1+1; \"x\"";
  return results;
}

TEST(OwnCsv, ReadsBackWhatItWroteInEitherLocale) {
  const std::string csv = reports::format_csv(two_rows());
  const auto clean = read(csv);
  EXPECT_EQ(clean.at(0).label, two_rows().label);
  EXPECT_EQ(replaced(reports::format_csv(clean), ",[0-9.]+,[0-9.]+,,,,,10", ""),
            replaced(csv, ",[0-9.]+,[0-9.]+,,,,,10", ""));
  const std::string german = reports::format_csv(two_rows(), reports::Decimal::comma).substr(3);
  EXPECT_EQ(read("Our driver;;\r\n;;\r\n" + replaced(german, "\n", "\r\n;;\r\n")), clean);
  EXPECT_EQ(read(replaced(german, "2026-03-04T05:06:07Z", "04.03.2026 05:06:07")), clean);
  EXPECT_EQ(read(replaced(german, ";(1)(234,5)", ";$1.$2")), clean);
}

TEST(OwnCsv, TellsPastedRunsApart) {
  Results other = two_rows();
  other.label = "other";
  EXPECT_EQ(read(reports::format_csv(two_rows()) + reports::format_csv(other)).size(), 2);
  EXPECT_THAT(complaint(reports::format_csv(other) + reports::format_csv(other)),
              HasSubstr("twice"));
}

TEST(OwnCsv, NamesWhatIsWrong) {
  const std::string csv = reports::format_csv(two_rows());
  EXPECT_THAT(complaint(csv.substr(0, csv.size() - 40)), HasSubstr("line 3: the row is cut short"));
  EXPECT_THAT(complaint("id;status;gpu_ms\na/b;ok;0,5\nc/d;ok;1.234"), HasSubstr("decimal mark"));
  EXPECT_THAT(complaint("id,status,gpu_ms\na/b,ok,0,5"), HasSubstr("decimal comma"));
  EXPECT_THAT(complaint("id,status,gpu_ms\na/b,ok,-1"), HasSubstr("gpu_ms is '-1'"));
}

constexpr const char* classic =
    "NAME,DESCRIPTION,ACCURACY,CPU (ms),GPU (ms),SPEEDUP,GPUTOTAL (ms),TOTALSPEEDUP,GPU Min (ms),"
    "GPU Max (ms), Standard deviation (ms)\n"
    "Add,1000x1000; CV_8UC1,Pass,2.000,0.500,4.000,1.250,1.600,0.400,0.600,0.010\n"
    ",2000x2000; CV_32FC1,Fail,2.000,0.500,4.000,1.250,1.600,0.400,0.600,0.010\n"
    "Ours,3; things, ,2.000,0.500,4.000,1.250,1.600,0.400,0.600,0.010\n"
    "\nAverage GPU speedup: 4.000\nexceeded: 3 (100.000%)\npassed: 0 (0.000%)\nfailed: 0 "
    "(0.000%)\n";

TEST(ClassicCsv, IsReadHoweverItWasSaved) {
  const Results clean = read(classic).at(0);
  ASSERT_EQ(clean.rows.size(), 3);
  EXPECT_EQ(clean.rows[0].id, "Add/size=1000x1000/type=8UC1/opencv");
  EXPECT_EQ(clean.rows[0].median_ms(phase::gpu_total), 1.25);
  EXPECT_EQ(clean.rows[1].id, "Add/size=2000x2000/type=32FC1/opencv");
  EXPECT_EQ(clean.rows[1].status, Status::inaccurate);
  EXPECT_EQ(clean.rows[2].id, "Ours/3/things/classic");
  const std::string german = replaced(replaced(classic, ",", ";"), "\\.", ",");
  EXPECT_EQ(read("Benchmark 2013\r\n" + german).at(0), clean);
  EXPECT_EQ(read(replaced(german, ";(\\w+; (CV_\\w+|things));", ";\"$1\";")).at(0), clean);
}

TEST(ClassicCsv, ComesWithoutAccuracyOrWithADifference) {
  EXPECT_EQ(read(replaced(classic, ",(ACCURACY|Pass|Fail| ),", ",")).at(0).rows[1].status,
            Status::ok);
  const std::string newer = replaced(classic, ",(Pass|Fail| ),", ",$1,0.000,");
  EXPECT_EQ(read(replaced(newer, "ACCURACY", "ACCURACY,DIFFERENCE")), read(classic));
}

TEST(ClassicCsv, MayHaveCpuTimesAlone) {
  const Results results =
      read("NAME,DESCRIPTION,CPU (ms)\nFlip,64x64; CV_8UC1,1.5\n,96x96; CV_8UC1,3.25\n").at(0);
  ASSERT_EQ(results.rows.size(), 2);
  EXPECT_THAT(results.rows[1].id, StartsWith("Flip/size=96x96/type=8UC1/"));
  EXPECT_EQ(results.rows[1].phases, (Phases{{phase::cpu, {3.25, {}}}}));
  EXPECT_EQ(read("NAME;DESCRIPTION;CPU (ms)\nFlip;64x64; CV_8UC1;1,5\n;96x96; CV_8UC1;3,25").at(0),
            results);
  EXPECT_EQ(read(reports::format_classic(results)).at(0), results);
  EXPECT_THAT(complaint("NAME,DESCRIPTION,CPU (ms),GPU (ms)\nA,b,1,2\nA,c,1,\n"),
              HasSubstr("line 3: the row is cut short"));
  EXPECT_THAT(complaint("NAME,DESCRIPTION,CPU (ms),GPU (ms)\nA,b,1"), HasSubstr("cut short"));
}

TEST(ClassicCsv, TakesOurIdOnlyForTheSameWorkload) {
  const auto id = [](const char* name, const char* description) {
    return reports::classic_row(name, description, catalogue()).id;
  };
  EXPECT_EQ(id("gaussianblur", "500x500; 8UC4"),
            "GaussianBlur/size=500x500/type=8UC4/ksize=9/opencv");
  EXPECT_EQ(id("threshold", "1000x1000; 32FC1; THRESH_TRUNC"),
            "threshold/size=1000x1000/type=32FC1/mode=trunc/opencv");
  EXPECT_EQ(id("resize", "1000x1000; CV_8UC1; down"),
            "resize/size=1000x1000/type=8UC1/scale=0.5/opencv");
  EXPECT_EQ(id("columnSum", "1000x1000; CV_32FC1"), "columnSum/size=1000x1000/type=32FC1/native");
  EXPECT_EQ(id("BruteForceMatcher", "2000; knnMatch"),
            "BruteForceMatcher/size=64x2000/type=32FC1/mode=knnMatch/opencv");
  EXPECT_EQ(id("Flip", "1000x1000; CV_8UC1; FLIP_BOTH"),
            "Flip/1000x1000/CV_8UC1/FLIP_BOTH/classic");
  EXPECT_EQ(id("Blur", "9x9; BORDER_WRAP"), "Blur/9x9/BORDER_WRAP/classic");
}

TEST(PerfXml, HasItsMetricsAsAttributesOrProperties) {
  const Results results = read(R"xml(<?xml version="1.0"?>
    <testsuites cv_version="4.6.0" cv_ocl_current_driverVersion="550"><testsuite>
      <testcase classname="OCL_Blur" name="Blur/0" value_param="(640x480, 8UC1)"
                median="2500" frequency="1000000"/>
      <testcase classname="Host" name="sum"><properties><property name="median" value="3000000"/>
        <property name="frequency" value="1e9"/></properties></testcase>
      <testcase classname="Host" name="skip" custom_status="skipped"/>
      <testcase classname="Host" name="fail"><failure message="it threw"/></testcase>
    </testsuite></testsuites>)xml")
                              .at(0);
  EXPECT_EQ(results.environment.device.driver_version, "550");
  EXPECT_EQ(results.rows.at(0).id, "OCL_Blur.Blur/(640x480, 8UC1)/perf");
  EXPECT_EQ(results.rows[0].median_ms(phase::gpu), 2.5);
  EXPECT_EQ(results.rows.at(1).median_ms(phase::cpu), 3);
  EXPECT_EQ(results.rows.at(2).status, Status::skipped);
  EXPECT_EQ(results.rows.at(3).message, "it threw");
}

TEST(PerfXml, HasCpuTimesWhereItSaysThatNoDeviceWasUsed) {
  const auto with = [](const std::string& properties) {
    return read("<testsuites " + properties + R"(><testsuite>
        <testcase classname="OCL_A" name="b" median="2" frequency="1000"/></testsuite></testsuites>)")
        .at(0);
  };
  const Phases on_cpu{{phase::cpu, {2, {}}}};
  const Phases on_device{{phase::gpu, {2, {}}}};
  EXPECT_EQ(with("cv_ocl='disabled'").rows.at(0).phases, on_cpu);
  EXPECT_EQ(with("cv_ocl='not available'").rows.at(0).phases, on_cpu);
  EXPECT_THAT(with("cv_ocl='disabled'").warnings, IsEmpty());
  EXPECT_EQ(with("cv_ocl_current_deviceName='X'").rows.at(0).phases, on_device);
  EXPECT_THAT(with("cv_ocl_current_deviceName='X'").warnings, IsEmpty());
  EXPECT_EQ(with("").rows.at(0).phases, on_device);
  EXPECT_THAT(with("").warnings, ElementsAre(HasSubstr("names no device")));
}

std::string gbench_with(const std::string& entries) {
  return R"({"context": {"date": "2026-03-04T05:06:07+01:00", "caches": [{"name": "L1"}]},
             "benchmarks": [)" +
         entries + "]}";
}

TEST(GbenchJson, GivesOurExportBack) {
  Results results = two_rows();
  results.rows.push_back(invented_row("C/size=8x8/opencv", {}, 0));
  results.rows[2].status = Status::crashed;
  results.rows[2].message = "SIGSEGV: in a launch";
  const Results back = read(reports::format_gbench(results)).at(0);
  EXPECT_EQ(back.label, results.label);
  EXPECT_EQ(back.date, results.date);
  EXPECT_EQ(back.environment, results.environment);
  ASSERT_EQ(back.rows.size(), 3);
  for (std::size_t i = 0; i < 3; ++i) {
    const Row& row = results.rows[i];
    EXPECT_EQ(std::tie(back.rows[i].id, back.rows[i].status, back.rows[i].message),
              std::tie(row.id, row.status, row.message));
    EXPECT_EQ(back.rows[i].phases.size(), row.phases.size());
    for (const auto& [key, times] : row.phases) {
      EXPECT_THAT(back.rows[i].phases.at(key).round_medians_ms(),
                  testing::Pointwise(testing::DoubleEq(), times.round_medians_ms()));
    }
  }
  EXPECT_EQ(back.rows[2].param("size"), "8x8");
  EXPECT_THAT(reports::describe_origin(back), HasSubstr("holds no settings"));
}

TEST(GbenchJson, TakesRepetitionsAsRoundsOfTheCpuPhase) {
  const Results results = read(gbench_with(R"(
      {"name": "copy/64", "run_type": "iteration", "real_time": 3, "cpu_time": 9, "time_unit": "us"},
      {"name": "NaN \"NaN\"", "real_time": 0.25, "time_unit": "ns", "rate": -Infinity},
      {"name": "copy/64", "run_type": "iteration", "real_time": 5, "time_unit": "us"},
      {"name": "copy/64_cv", "run_name": "copy/64", "run_type": "aggregate",
       "aggregate_name": "cv", "real_time": NaN},
      {"name": "copy_BigO", "big_o": "N"},
      {"name": "copy/64", "family_index": 7, "real_time": 2, "time_unit": "s"},
      {"name": "bad", "real_time": 1}, {"name": "bad", "error_occurred": true, "error_message": "no file"},
      {"name": "avx", "skipped": true, "skip_message": "no AVX"})"))
                              .at(0);
  ASSERT_EQ(results.rows.size(), 5);
  EXPECT_EQ(results.rows[0].id, "copy/64/gbench");
  EXPECT_THAT(results.rows[0].phases.at(phase::cpu).round_medians_ms(), ElementsAre(0.003, 0.005));
  EXPECT_EQ(results.rows[0].median_ms(phase::cpu), 0.004);
  EXPECT_EQ(results.rows[1].id, "NaN \"NaN\"/gbench");
  EXPECT_EQ(results.rows[1].median_ms(phase::cpu), 0.25e-6);
  EXPECT_EQ(results.rows[2].id, "copy/64 #2/gbench");
  EXPECT_EQ(results.rows[2].median_ms(phase::cpu), 2000);
  EXPECT_EQ(results.rows[3].status, Status::error);
  EXPECT_EQ(reports::failure_message(results.rows[3]), "in 1 of 2 rounds: no file");
  EXPECT_THAT(results.rows[3].phases, IsEmpty());
  EXPECT_EQ(results.rows[4].status, Status::skipped);
}

TEST(GbenchJson, WithAggregatesAloneHasTheMedianOrElseTheMean) {
  const Results results = read(gbench_with(R"(
      {"name": "a_mean", "real_time": 4e6}, {"name": "a_median", "real_time": 3e6},
      {"name": "a_stddev", "real_time": 1}, {"name": "b_mean", "real_time": 7e6})"))
                              .at(0);
  ASSERT_EQ(results.rows.size(), 2);
  EXPECT_EQ(results.rows[0].phases, (Phases{{phase::cpu, {3, {}}}}));
  EXPECT_EQ(results.rows[1].phases, (Phases{{phase::cpu, {7, {}}}}));
  EXPECT_THAT(reports::describe_origin(results), HasSubstr("holds no rounds"));
}

TEST(GbenchJson, NamesWhatIsWrong) {
  const auto of = [](const std::string& entries) { return complaint(gbench_with(entries)); };
  EXPECT_THAT(of(""), HasSubstr("holds no rows"));
  EXPECT_THAT(of("3"), HasSubstr("not an object"));
  EXPECT_THAT(of(R"({"real_time": 1})"), HasSubstr("has no name"));
  EXPECT_THAT(of(R"({"name": "a", "real_time": -1})"), HasSubstr("a: real_time"));
  EXPECT_THAT(of(R"({"name": "a", "real_time": NaN})"), HasSubstr("a: real_time"));
  EXPECT_THAT(of(R"({"name": "a", "real_time": 1, "time_unit": "h"})"), HasSubstr("time_unit"));
  EXPECT_THAT(of(R"({"a": )" + std::string(100, '[')), HasSubstr("levels deep"));
  const std::string whole = gbench_with(R"({"name": "a", "real_time": 1})");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_NE(complaint(whole.substr(0, size)), "accepted") << size;
  }
}

TEST(AnyResults, AFileCutAtAnyByteIsRefused) {
  const std::string json = format_results(invented_run({invented_row("A/x", {}, 1)}).results);
  for (std::size_t size = 0; size + 1 < json.size(); ++size) {
    EXPECT_NE(complaint(json.substr(0, size)), "accepted") << size;
  }
  EXPECT_THAT(complaint(json + json), HasSubstr("more text follows"));
  EXPECT_THAT(complaint(replaced(json, "\"count\":1", "\"count\":\"x\"")),
              HasSubstr("at .rows.phases.rounds.count"));
}

}  // namespace
}  // namespace oclperf::test
