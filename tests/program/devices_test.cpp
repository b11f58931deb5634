// Devices and machines that are not the usual ones.

#include "cases/defects.hpp"
#include "harness/results/tuning_file.hpp"
#include "harness/support/files.hpp"
#include "harness/support/system.hpp"
#include "reports/compare/differences.hpp"
#include "reports/summary/payoff.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string one_add = "-f Add --type 8UC1 --size 64x48 --rounds 1 -i 2";

TEST(Mapped, IsTimedOnUnifiedMemoryAndDecidesWhatPaysIfItIsFaster) {
  Results results = run(one_add).results;
  Row& row = results.rows.at(0);
  ASSERT_GT(row.median_ms(phase::gpu_total_mapped).value_or(0), 0);
  for (const auto& [key, ms] : {std::pair(phase::cpu, 6),
                                {phase::gpu, 2},
                                {phase::gpu_total, 12},
                                {phase::gpu_total_mapped, 3}})
    row.phases.at(key).median_ms = ms;
  EXPECT_THAT(describe(reports::find_payoffs(results).at(0)),
              ContainsRegex("^pays with transfers.* 2.0x with transfers, by mapping"));
  row.phases.at(phase::gpu_total_mapped).median_ms = 13;
  EXPECT_THAT(describe(reports::find_payoffs(results).at(0)),
              testing::AllOf(StartsWith("pays only on resident"), Not(HasSubstr("mapping"))));
}

TEST(Mapped, WhatTheMappingShowsIsChecked) {
  EXPECT_THAT(with_fault("mismap", one_add).row().message,
              StartsWith("in what gpu_total_mapped mapped"));
}

TEST(Unprofiled, ADeviceLosesOnlyItsKernelTimesAndCeilings) {
  const Finished done = with_fault("unprofiled", one_add + " --streamed");
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_TRUE(done.row().median_ms(phase::gpu_total));
  EXPECT_FALSE(done.row().median_ms(phase::kernel));
  EXPECT_THAT(done.warnings(), ContainsRegex("no kernel time.*no profiling queue"));
}

TEST(Bare, ADeviceWithoutDoublesOrImagesLosesOnlyWhatNeedsThem) {
  const Finished done =
      with_fault("none OCLPERF_TEST_BARE=1", "-v -f Add --type 8UC1,64FC1 --size 64x48");
  EXPECT_EQ(done.exit_code, 0);
  EXPECT_EQ(done.row("8UC1").status, Status::ok);
  EXPECT_EQ(done.row("64FC1").status, Status::fallback);
  EXPECT_THAT(done.row("64FC1").message, HasSubstr("doubles or images, which this device lacks"));
}

TEST(Board, ALibraryWithoutAnIcdIsFoundAndRuns) {
  NEEDS(oclgrind);
  const Finished done = shell(R"sh(unset OCL_ICD_VENDORS; mkdir lib; export LD_LIBRARY_PATH=$PWD/lib
    ln -s "$(dirname )sh" OCLPERF_OCLGRIND_DRIVER R"sh()/liboclgrind-rt.so" lib/libmali.so.1
    "$OCLPERF" -d oclgrind -v -f Add --type 8UC1 --size 16x8 --out out)sh");
  EXPECT_EQ(done.row().status, Status::ok) << done.err;
  EXPECT_TRUE(done.results.environment.device.plain_driver);
}

TEST(Board, TheVendorPathReplacesTheSystemsFolder) {
  EXPECT_THAT(
      shell(R"(echo "$DRIVER" >a.icd; OCL_ICD_VENDORS= OPENCL_VENDOR_PATH=. "$OCLPERF" devices)")
          .out,
      testing::AllOf(HasSubstr("faulty_driver"), Not(HasSubstr("\n1: "))));
}

TEST(Known, ADefectOfOneDeviceIsNotItsPlatforms) {
  const auto covers = [](const std::string& list, const std::string& name) {
    DeviceInfo device;
    device.name = name;
    return KnownList::parse(list).covers("Add/opencv", Status::error, device);
  };
  for (const char* list : {"Add device=g52 device=G610", "ID;Device\nAdd;g52\n"}) {
    EXPECT_TRUE(covers(list, "Mali-G52")) << list;
    EXPECT_FALSE(covers(list, "Mali-G57")) << list;
  }
  EXPECT_TRUE(covers("device,id,impl,status\nMali-G52,Add/opencv,opencv,error\n", "Mali-G57"));

  DeviceInfo device;
  device.platform = "Intel(R) OpenCL";
  EXPECT_FALSE(defects::intel_warp.covers(Status::inaccurate, device));
  device.platform = "rusticl";
  device.vendor = "Intel";
  EXPECT_TRUE(defects::intel_warp.covers(Status::inaccurate, device));
}

TEST(Known, ANativeFunctionIsExcusedOnlyForItsLastBits) {
  const auto with_sqrt = [](const std::string& factor) {
    return with_fault("none OCLPERF_TEST_SQRT_FACTOR=" + factor,
                      "-v -f pow --set power=0.5 --type 32FC1 --size 64x48");
  };
  const Finished coarse = with_sqrt("1.0001f");
  EXPECT_EQ(coarse.row().status, Status::inaccurate);
  EXPECT_EQ(coarse.exit_code, 0);
  EXPECT_EQ(with_sqrt("1.01f").exit_code, 1);
}

TEST(Mesa, ACardIsTheSameAfterAnUpdate) {
  const auto same = [](const std::string& a, const std::string& b) {
    Environment first;
    Environment second;
    first.device.name = a;
    second.device.name = b;
    return reports::same_device(first, second);
  };
  const std::string before = "AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)";
  EXPECT_TRUE(same(
      before, "AMD Radeon Graphics (radeonsi, renoir, LLVM 19.1.7, DRM 3.61, 6.12.9+bpo-amd64)"));
  EXPECT_FALSE(
      same(before, "AMD Radeon Graphics (rembrandt, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)"));
  EXPECT_TRUE(same("llvmpipe (LLVM 15.0.6, 256 bits)", "llvmpipe (LLVM 19.1.7, 256 bits)"));
  EXPECT_FALSE(same("Mali-G610 (r0p0)", "Mali-G610 (r1p0)"));
}

TEST(Mesa, ARusticlWithoutDevicesSaysWhatToSet) {
  const std::string listing =
      "echo libRusticlOpenCL.so.0 >r.icd; \"$OCLPERF\" devices --driver r.icd";
  EXPECT_THAT(shell("unset RUSTICL_ENABLE; " + listing).err, HasSubstr("RUSTICL_ENABLE=radeonsi"));
  EXPECT_THAT(shell("export RUSTICL_ENABLE=iris; " + listing).err,
              Not(HasSubstr("RUSTICL_ENABLE")));
}

TEST(Machine, TheTightestMemoryLimitOfNestedCgroupsCounts) {
  const Folder folder;
  const auto limit_after = [&](const std::string& commands) {
    EXPECT_EQ(shell(commands, folder).exit_code, 0);
    return cgroup_memory_bytes(folder / "");
  };
  EXPECT_FALSE(
      limit_after("mkdir -p proc/self sys/fs/cgroup/a/b sys/fs/cgroup/memory/job/step; echo "
                  "0::/a/b >proc/self/cgroup"));
  EXPECT_EQ(limit_after("cd sys/fs/cgroup; echo 9000 >memory.max; echo 7000 >a/memory.max; echo "
                        "max >a/b/memory.max"),
            7000);
  EXPECT_EQ(limit_after("echo 4:cpuset,memory:/job/step >proc/self/cgroup; echo 500 "
                        ">sys/fs/cgroup/memory/job/memory.limit_in_bytes"),
            500);
}

TEST(Machine, AProcessorHasANameWhereCpuinfoGivesNone) {
  const Folder folder;
  shell("mkdir proc; printf 'CPU implementer\t: 0x41\nCPU part\t: 0xd0b\n' >proc/cpuinfo", folder);
  EXPECT_NE(processor_name(), "");
  EXPECT_EQ(processor_name(folder / ""), processor_name());
}

TEST(Suspended, ARowIsMeasuredAgainAndIsNoTimeout) {
  // Each launch takes 0.1 s more, so that the row is still running when it is stopped.
  const std::string delayed = R"(export OCLPERF_TEST_FAULT=delay OCLPERF_TEST_KERNEL=arithm_flip
    "$OCLPERF" --driver "$DRIVER" -f Flip --type 8UC1 --size 64x48 --rounds 1 -i 1 --timeout 12 --out out 2>log &
    until grep -q Flip log; do sleep 0.05; done; sleep 0.3
    first=$(pgrep -P $!); kill -STOP $! $first; sleep 13; kill -CONT $! $first
    until next=$(pgrep -P $!) && [ "$next" != "$first" ] || ! kill -0 $!; do sleep 0.05; done
    echo "${next:+again}" >&2; wait $!)";
  const Finished done = shell(delayed);
  EXPECT_EQ(done.exit_code, 0) << done.out;
  EXPECT_EQ(done.row().rounds_run, 1);
  EXPECT_THAT(done.err, HasSubstr("again"));
}

TEST(Tune, KeepsTheFinishedRowsWhenItIsInterrupted) {
  const Folder folder;
  const Finished done = shell(
      R"("$OCLPERF" tune -f 'CopyMakeBorder.*native' --type 8UC1 --size 64x48,2000x2000,4000x4000 \
      --rounds 2 --seconds 0 -o t.json 2>log &
    until grep -q size=2000x2000 log; do sleep 0.02; done; kill -TERM $!; wait $!)",
      folder);
  EXPECT_EQ(done.exit_code, 130);
  EXPECT_THAT(TuningFile::read(folder / "t.json").rows.at(0).id, HasSubstr("size=64x48"));
}

}  // namespace
}  // namespace oclperf::test
