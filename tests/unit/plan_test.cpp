// From flags to rows and a device.

#include <set>

#include "harness/device/selection.hpp"
#include "harness/run/test_system.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

std::vector<std::string> ids(Selection selection) {
  Settings settings;
  settings.selection = std::move(selection);
  return TestSystem(Registry::declared(), settings).row_ids();
}

TEST(Plan, ACasesNameSelectsThatCaseAloneAndAnyOtherFilterSearches) {
  EXPECT_THAT(ids({"", {"blur"}, {}, {}}), testing::Each(StartsWith("Blur/")));
  EXPECT_THAT(ids({"", {"blur/"}, {}, {}}), testing::Contains(StartsWith("GaussianBlur/")));
}

TEST(Plan, AFurtherWorkloadStaysOnlyWithItsOwnValues) {
  EXPECT_THAT(ids({"", {"cvtColor"}, {"native"}, {"size=8x8", "code=YUV2BGR_NV12", "type=8UC1"}}),
              ElementsAre("cvtColor/size=8x8/type=8UC1/code=YUV2BGR_NV12/opencv"));
  EXPECT_THAT(ids({"", {"cvtColor"}, {}, {"type=8UC3"}}), testing::Each(Not(HasSubstr("NV12"))));
}

TEST(Plan, FiltersAddUpAndExcludesTakeAway) {
  EXPECT_THAT(ids({"", {"Add", "Transpose"}, {"=[12]000x", "8UC1", "inplace"}, {}}),
              ElementsAre("Add/size=4000x4000/type=32FC1/opencv",
                          "Transpose/size=4000x4000/type=8UC4/opencv"));
}

TEST(Plan, IdsHoldNumbersInTheirShortestFormAndOptionsOnlyWhenSet) {
  EXPECT_THAT(ids({"quick",
                   {"GaussianBlur"},
                   {"native"},
                   {"size= 8 X 6", "KSIZE=5.0", "sigma=0,1.50,1.5", "type=8u"}}),
              ElementsAre("GaussianBlur/size=8x6/type=8UC1/ksize=5/opencv",
                          "GaussianBlur/size=8x6/type=8UC1/ksize=5/sigma=1.5/opencv"));
}

TEST(Plan, EverySuiteHasEveryCaseAndNoRowTwice) {
  for (const char* suite : {"quick", "full", "edge"}) {
    const auto all = ids({suite, {}, {}, {}});
    EXPECT_EQ(std::set(all.begin(), all.end()).size(), all.size());
    for (const Case& each : Registry::declared().cases()) {
      EXPECT_THAT(all, testing::Contains(StartsWith(each.name + "/"))) << suite;
    }
  }
}

TEST(Plan, EdgeHoldsEveryValueOfEveryAxis) {
  for (const Case& each : Registry::declared().cases()) {
    const Plan plan = make_plan(Registry::declared(), {"edge", {each.name}, {}, {}});
    for (std::size_t axis = 0; axis < each.axes.size(); ++axis) {
      std::set<std::string> seen;
      for (const PlannedWorkload& planned : plan) seen.insert(planned.workload.values[axis]);
      std::vector<std::string> values = each.axes[axis].values(Suite::edge);
      const bool may_not_apply = axis == each.pattern_axis || axis == each.inplace_axis;
      if (!may_not_apply || seen.size() > 1)
        std::ranges::copy(each.axes[axis].further_edge_values(), std::back_inserter(values));
      // Further values come with the default of every other axis.
      const std::string& usual = each.axes[axis].values(Suite::quick).front();
      if (seen.contains(usual)) values.push_back(usual);
      if (each.also.empty()) {
        EXPECT_EQ(seen, std::set(values.begin(), values.end())) << each.name;
      }
      EXPECT_THAT(seen, testing::IsSupersetOf(std::set(values.begin(), values.end()))) << each.name;
    }
  }
}

TEST(SelectDevice, PrefersADiscreteGpuAndObeysTheFlags) {
  std::vector<DeviceInfo> devices(3);
  devices[0].name = "Big CPU";
  devices[0].type = "cpu";
  devices[1].name = "Vendor Integrated";
  devices[2].name = "Vendor 4090";
  devices[1].type = devices[2].type = "gpu";
  devices[0].unified_memory = devices[1].unified_memory = true;
  devices[0].compute_units = devices[1].compute_units = devices[1].clock_mhz = 1000;
  EXPECT_EQ(select_device(devices, {}), 2);
  EXPECT_EQ(select_device(devices, {"", true, ""}), 0);
  EXPECT_EQ(select_device(devices, {"1", false, ""}), 1);
  EXPECT_EQ(select_device(devices, {"INTEGRATED", false, ""}), 1);
  EXPECT_EQ(select_device(devices, {"4090", false, ""}), 2);
  EXPECT_THROW(select_device(devices, {"vendor", false, ""}), UsageError);
  EXPECT_THROW(select_device(devices, {"3", false, ""}), DeviceError);
}

}  // namespace
}  // namespace oclperf::test
