// Energy, clocks and heat: from a made-up sys/, and from the test driver's NVML.

#include "harness/sensors/energy.hpp"

#include <fmt/core.h>

#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

TEST(Energy, IsWhatLiesAboveIdleBetweenTwoUpdatesOverTheCallsMeanwhile) {
  const std::vector<CounterUpdate> updates{{0.5, 1000}, {1.1, 1001}, {2.5, 1300}};
  // 300 J in 2 s, of which 100 are idle; half of the first call, the second, a quarter of the third
  EXPECT_DOUBLE_EQ(net_joules_a_call(updates, 50, std::vector{1.0, 2.0, 4.0}).value(), 200 / 1.75);
  EXPECT_FALSE(net_joules_a_call(updates, 151, std::vector{4.0}));
  EXPECT_FALSE(net_joules_a_call(std::span(updates).first(1), 0, std::vector{4.0}));
}

const std::string rapl_zones = R"(mkdir -p sys/class/powercap; cd sys/class/powercap
  zone() { mkdir $1; echo $2 >$1/name; echo $3 >$1/energy_uj; echo 100000000 >$1/max_energy_range_uj; }
  zone intel-rapl:0 package-0 90000000; zone intel-rapl:1 package-1 5000000
  zone intel-rapl:0:0 core 7000000; zone intel-rapl:0:1 uncore 2000000
  zone intel-rapl-mmio:0 package-0 90000000)";

DeviceInfo card_of(const std::string& vendor, bool unified) {
  DeviceInfo card;
  card.type = "gpu";
  card.vendor = vendor;
  card.unified_memory = unified;
  return card;
}

TEST(Rapl, AddsThePackagesFollowsAWrapAndSetsAnIntegratedGpuApart) {
  const Folder folder;
  EXPECT_FALSE(find_sensors({}, {}, folder / "").processor);
  shell(rapl_zones, folder);
  const Sensors discrete = find_sensors(card_of("AMD", false), {}, folder / "");
  EXPECT_FALSE(discrete.device.energy);
  EXPECT_EQ(discrete.processor(), 95);
  const Sensors integrated = find_sensors(card_of("Intel(R) Corporation", true), {}, folder / "");
  EXPECT_EQ(integrated.device.energy(), 2);
  EXPECT_EQ(integrated.processor(), 93);
  write_file(folder / "sys/class/powercap/intel-rapl:0/energy_uj", "1000000\n");
  EXPECT_EQ(discrete.processor(), 106);
}

TEST(Hwmon, IsThatOfTheCardOnTheDevicesBus) {
  const Folder folder;
  shell(R"sh(chip() { mkdir -p sys/class/hwmon/$1 $2; ln -s $PWD/$2 sys/class/hwmon/$1/device
      echo $3 >$2/class; cd sys/class/hwmon/$1; echo $4 >temp1_input; echo 100000 >temp1_crit; }
    (chip hwmon0 0000:03:00.1 0x010802 40000); (chip hwmon1 0000:04:00.0 0x030000 50000)
    chip hwmon2 0000:03:00.0 0x030000 101000; echo 2100000000 >freq1_input; echo 8000000 >energy1_input)sh",
        folder);
  const CardSensors card = find_sensors(card_of("AMD", false), 3, folder / "").device;
  EXPECT_EQ(card.energy(), 8);
  EXPECT_EQ(card.state().clock_mhz, 2100);
  EXPECT_EQ(card.state().temperature_c, 101);
  EXPECT_EQ(card.state().throttled, "heat");
  const CardSensors other = find_sensors(card_of("AMD", false), 4, folder / "").device;
  EXPECT_FALSE(other.energy);
  EXPECT_EQ(other.state().throttled, "");
}

Finished on_fake_nvidia(int throttle_reasons, const std::string& flags) {
  return shell(fmt::format(R"(ln -s "$DRIVER" libnvidia-ml.so.1
    LD_LIBRARY_PATH=$PWD OCLPERF_TEST_GPU=1 OCLPERF_TEST_NVML={} "$OCLPERF" --driver "$DRIVER" \
      -f Add --type 8UC1 --size 64x48 --rounds 2 -i 2 --kernel-clock idle --out out {})",
                           throttle_reasons, flags));
}

TEST(Nvml, GivesTheJoulesOfACallNetOfIdle) {
  const Finished done = on_fake_nvidia(1, "--energy");
  EXPECT_NEAR(done.row().gpu_joules.value_or(0), 0.020, 0.002);
  EXPECT_THAT(done.out, HasSubstr("mJ on the device"));
  EXPECT_THAT(done.warnings(), Not(HasSubstr("GPU was throttled")));  // 1 is "idle"
}

TEST(Nvml, AThrottledCardIsAWarningAndAnAbsentSensorAnEmptyCell) {
  const Finished done = on_fake_nvidia(0x20, "");
  EXPECT_EQ(done.exit_code, 0);
  EXPECT_THAT(done.warnings(), HasSubstr("the GPU was throttled (heat) in 1 of the rows"));
  EXPECT_EQ(done.row().gpu_clock_mhz, 1980);
  EXPECT_FALSE(done.row().gpu_temperature_c);
  EXPECT_FALSE(done.row().gpu_joules);
}

TEST(Energy, WithoutASensorIsAWarningAndNoEstimate) {
  const Finished done = with_fault("none OCLPERF_TEST_GPU=1",
                                   "-f Add --type 8UC1 --size 64x48 --rounds 1 -i 2 --energy");
  EXPECT_FALSE(done.row().gpu_joules);
  EXPECT_THAT(done.warnings(), HasSubstr("the device's energy was not measured"));
}

}  // namespace
}  // namespace oclperf::test
