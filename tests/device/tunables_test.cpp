// Each launcher still takes the released values of its tunables, and is right away from its
// defaults.

#include "harness/measure/row_measurer.hpp"
#include "harness/run/plan.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/open_device.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

TEST(Released, TunablesKeepTheirValuesAndAreRightAwayFromTheirDefaults) {
  setenv("POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable", 1);  // which halves the time to compile
  Settings settings;
  settings.verify = settings.tuning = true;
  RowMeasurer measurer(open_device(), settings);
  const auto lines =
      split(trim(read_file(OCLPERF_SOURCE_DIR "/tests/released/tunables.txt")), '\n');
  ASSERT_EQ(lines.size(), 13);
  for (const std::string& line : lines) {
    const std::vector<std::string> words = split(line, ' ');
    Knobs released;
    for (const std::string& word : std::span(words).subspan(1)) {
      const auto sides = split(word, '=');
      for (const std::string& value : split(sides[1], ','))
        released[sides[0]].push_back(std::stoi(value));
    }
    const Plan plan = make_plan(Registry::declared(),
                                {"full", {"^" + words[0] + "$"}, {}, {split(words[0], '/')[1]}});
    // Each parameter takes its least value and its greatest. All the greatest would not fit.
    for (bool least : {true, false}) {
      Tuning values;
      for (const auto& [name, list] : released) {
        values[name] = least ? list.front() : list.back();
        least = !least;
      }
      Row row = measurer.measure(plan.at(0).workload, "native", values);
      EXPECT_EQ(row.status, Status::ok)
          << row.id << " with " << describe(values) << ": " << row.message;
      for (const auto& [name, list] : released)
        EXPECT_THAT(row.knobs[name], testing::IsSupersetOf(list)) << row.id << ": " << name;
    }
  }
}

// A CPU's defaults reach none of these.
TEST(Tunables, TheKernelsThatOnlyAGpuChoosesAreRight) {
  setenv("POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable", 1);
  Settings settings;
  settings.verify = settings.tuning = true;
  RowMeasurer measurer(open_device(), settings);
  const std::vector<std::tuple<std::string, std::string, Tuning, std::string>> trials{
      {"Bilateral.*8UC1/d=7", "67x35", {{"strip", 1}}, "strip_rows"},
      {"Bilateral.*8UC3/d=5", "64x35", {{"strip", 1}, {"strip_rows", 8}}, "strip_rows"},
      {"filter2D.*8UC4/ksize=7", "67x35", {{"tiled", 1}, {"apart", 1}}, "apart"},
      {"filter2D.*8UC4/ksize=7",
       "67x35",
       {{"tiled", 1}, {"apart", 0}, {"together", 1}},
       "together"},
      {"WarpAffine.*8UC3/interp=nearest", "67x35", {{"boxed", 0}}, "group_x"},
      {"WarpPerspective.*8UC1/interp=nearest", "67x35", {{"boxed", 0}}, "group_x"},
      {"WarpPerspective.*8UC4/interp=nearest", "67x35", {{"boxed", 0}, {"rows", 8}}, "group_x"},
      {"cvtColor.*BGR2HSV", "72x12", {{"pixels", 8}}, "pixels"},
      {"cvtColor.*BGR2GRAY", "67x12", {{"pixels", 8}}, "pixels"},
      {"integral.*8UC1", "601x300", {{"group", 256}, {"steps", 4}}, "steps"},
      {"integral.*8UC1", "352x1100", {{"group", 32}, {"steps", 1}}, "steps"},
      {"cvtColor.*YUV2BGR_NV12", "528x12", {{"pixels", 16}, {"staged", 1}}, "staged"},
      {"Unsharp.*", "131x70", {{"rows", 8}}, "rows"}};
  for (const auto& [id, size, values, reached] : trials) {
    const Plan plan =
        make_plan(Registry::declared(), {"full", {"^" + id + "/native$"}, {}, {"size=" + size}});
    const Row row = measurer.measure(plan.at(0).workload, "native", values);
    EXPECT_EQ(row.status, Status::ok) << row.id << ": " << row.message;
    EXPECT_TRUE(row.knobs.contains(reached)) << row.id;
  }
}

}  // namespace
}  // namespace oclperf::test
