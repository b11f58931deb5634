// The kernel library, in programs that have nothing of the harness.

#include "harness/results/tuning_file.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string on_pocl = "export OPENCV_OPENCL_DEVICE=:CPU: OCLPERF_CACHE_DIR=$PWD/cache\n";

Finished library(const std::string& arguments, const std::string& variables = {},
                 const Folder& folder = {}) {
  return shell(on_pocl + variables + " " OCLPERF_LIBRARY_PROGRAM " " + arguments, folder);
}

const std::string failing_builds = "OCL_ICD_VENDORS=\"$DRIVER\" OCLPERF_TEST_FAULT=build";

class Draws : public testing::TestWithParam<int> {};

TEST_P(Draws, GiveOpenCvsResultOrItsException) {
  const Finished done = library("draws " + std::to_string(GetParam()) + " 66",
                                "OCLPERF_CACHE_DIR= POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable");
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_THAT(done.out, ContainsRegex("66 draws, [3-6][0-9] native, 0 wrong"));
}

INSTANTIATE_TEST_SUITE_P(Library, Draws, testing::Values(0, 66, 132));

TEST(Library, LeavesTheBlurOfAnIsolatedRowToOpenCv) {
  EXPECT_THAT(library("draws 1461 1").out, HasSubstr("1 draws, 0 native, 0 wrong"));
}

TEST(Library, TheDrawsNoticeAWrongResult) {
  const Finished done = library(
      "draws 0 6", "OCLPERF_CACHE_DIR= OCL_ICD_VENDORS=\"$DRIVER\" OCLPERF_TEST_FAULT=skip");
  EXPECT_EQ(done.exit_code, 1);
  EXPECT_THAT(done.out, ContainsRegex("native, [1-6] wrong"));
}

TEST(Library, IsRightFromFourThreadsWithOpenCvsPoolOnAndOff) {
  const Folder folder;
  for (const std::string pool : {"0", "64Mb"}) {
    const Finished done = library("threads 6000", "OPENCV_OPENCL_BUFFERPOOL_LIMIT=" + pool, folder);
    EXPECT_EQ(done.out, "6000 calls, 0 wrong\n") << done.err;
  }
}

TEST(Library, GoesToOpenCvWithoutOpenClOrWhenItsKernelDoesNotBuild) {
  const Finished without = library("blur", "OCL_ICD_VENDORS=none");
  EXPECT_EQ(without.exit_code, 0) << without.err;
  EXPECT_EQ(without.out, "OpenCL is not in use\n");
  const Finished failed = library("blur", failing_builds);
  EXPECT_EQ(failed.exit_code, 0) << failed.err;
  EXPECT_THAT(failed.out, HasSubstr("clBuildProgram failed"));
}

TEST(Library, ACompilersErrorNamesTheRealFileAndLine) {
  const std::string header = read_file(OCLPERF_SOURCE_DIR "/kernels/filters/stencil.clh");
  const auto line =
      std::count(header.data(), header.data() + header.find("const int first = first_step"), '\n') +
      1;
  const Finished done = library("blur", "POCL_EXTRA_BUILD_FLAGS=-Dfirst=1");
  EXPECT_THAT(done.out, HasSubstr("kernels/filters/stencil.clh:" + std::to_string(line) + ":"));
}

TEST(Library, KeepsItsProgramsOnDiskAndMendsADamagedOne) {
  const Folder folder;
  const auto entries = [&] { return shell("ls -i cache; wc -c cache/*", folder).out; };
  ASSERT_EQ(library("blur", "", folder).out, "native\n");
  const std::string first = entries();
  EXPECT_THAT(first, HasSubstr(".bin"));
  // A build from source would now fail.
  EXPECT_EQ(library("blur", "POCL_EXTRA_BUILD_FLAGS=-Dfirst=1", folder).out, "native\n");
  EXPECT_EQ(entries(), first);
  for (const std::string damage :
       {"truncate -s -100", "truncate -s 0", "sed -i '$s/.$/?/'", "shred -n 1"}) {
    const std::string damaged = shell(damage + " cache/*; cksum cache/*", folder).out;
    const Finished done = library("blur", "", folder);
    EXPECT_EQ(done.exit_code, 0) << damage;
    EXPECT_EQ(done.out, "native\n") << damage;
    EXPECT_NE(shell("cksum cache/*", folder).out, damaged) << damage;
  }
  EXPECT_EQ(shell("rm -r cache; touch cache", folder).exit_code, 0);
  EXPECT_EQ(library("blur", "", folder).out, "native\n");
}

TEST(Library, TakesItsParametersFromATuningFile) {
  const Folder folder;
  const DeviceInfo device = run("-v -f Flip --size 8x8").results.environment.device;
  TuningFile file;
  for (const auto& [id, rows] : {std::pair("Blur/size=64x48/type=8UC1/ksize=5/native", 4),
                                 {"Blur/size=64x48/type=8UC1/ksize=3/native", 16},
                                 {"Blur/size=64x48/type=8UC4/ksize=3/native", 8}})
    file.put({device.name, device.driver_version, id, {{"rows", rows}, {"group", 7}}});
  file.put({"another card",
            device.driver_version,
            "Blur/size=64x48/type=8UC1/ksize=3/native",
            {{"rows", 2}}});
  write_file(folder / "t.json", file.text());
  const Finished done = library("blur t.json && grep -a -m1 DROWS cache/*", "", folder);
  EXPECT_THAT(done.out, ContainsRegex("^3 tuned rows\nnative\n.*-DGROUP_X=128 .*-DROWS=16 "));
  EXPECT_THAT(library("blur cache", "", folder).err,
              HasSubstr("cannot read the tuning file cache"));
  EXPECT_THAT(library("blur \"$SOURCE/tests/released/results.json\"").err,
              HasSubstr("it is no file of oclperf tune"));
}

TEST(Library, ANativeRowThatItWouldHandToOpenCvIsSkipped) {
  const Finished done = run("-f '^Blur/.*ksize=3/native' --size 64x48 --type 16UC1 --rounds 1");
  EXPECT_EQ(done.row().status, Status::skipped);
  EXPECT_THAT(done.row().message, StartsWith("our linear filters take 8U and 32F"));
}

TEST(Library, ItsExampleBuildsAgainstTheInstalledPackageAlone) {
  if (sanitized) GTEST_SKIP() << "the installed library would need the sanitizers' flags";
  const Finished done = shell(on_pocl + R"(set -e
    cmake --install "${OCLPERF%/*}" --prefix "$PWD/usr" >&2
    cmake -G Ninja -S usr/share/doc/oclperf/examples/library -B own -DCMAKE_PREFIX_PATH="$PWD/usr" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON >&2
    cmake --build own >&2
    own/sharpen
    grep -o 'liboclperf_[a-z]*\|--wrap\|libfmt' own/build.ninja | sort -u)");
  EXPECT_THAT(done.out, testing::MatchesRegex(
                            "oclperf's kernel\nbrightest: 2[0-9][0-9]\nliboclperf_kernels\n"))
      << done.err;
}

}  // namespace
}  // namespace oclperf::test
