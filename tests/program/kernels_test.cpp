// Every kernel of ours on the sizes, offsets and borders of `edge`, and under Oclgrind, which
// reports reads and writes out of bounds, data races and barriers that only some items reach.

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

class Kernels : public testing::TestWithParam<const char*> {
 protected:
  static std::string edge_rows() {
    return std::string(
               " -v --strict --suite edge --exclude "
               "'/"
               "(opencv|one_call)$|257x131.*nv12|^resize.*interp=(nearest|linear_exact)|^resize.*1."
               "3/interp=area|iterations=.*shape=' -f ") +
           GetParam();
  }
};

TEST_P(Kernels, AreRightOnTheEdgeSuite) {
  // Optimising is half of PoCL's time here. The catalogue's test runs every kernel optimised.
  const Finished done = run(edge_rows(), "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable");
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_GE(done.results.rows.size(), 10);
}

TEST_P(Kernels, AreCleanUnderOclgrind) {
  NEEDS(oclgrind);
  // Oclgrind lacks llvm.fshl, which its compiler makes of the nearest warps of three channels.
  // A row with a pattern is checked on that alone.
  const Folder folder;
  // With AddressSanitizer's malloc, Oclgrind takes over ten minutes for one such row.
  const char* slowest = sanitized ? " --exclude '32FC4.*template=(25|37)'" : "";
  // The union-find of hysteresis reads links while atomics lower them, on purpose.
  const std::string name = GetParam();
  const std::string races = name == "Edges" || name == "Canny" ? "0" : "1";
  const char* pattern = name == "GoodFeaturesToTrack" ? "" : " --set pattern=full";  // it has none
  const Finished done =
      shell("OCLGRIND_DATA_RACES=" + races + " \"$OCLPERF\" --out out --timeout 600 --driver " +
                shell_word(OCLPERF_OCLGRIND_DRIVER) + edge_rows() + slowest + pattern +
                " --exclude "
                "'size=(257|332)|size=(130x66|64x48).*/"
                "d=(15|35)|meanShift.*size=130|crops=(50|66)|side=640|Warp.*8UC3.*nearest'",
            folder);
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_EQ(done.results.environment.device.platform, "Oclgrind");
  const std::string log = folder / "out/driver.log";
  EXPECT_FALSE(std::filesystem::exists(log)) << read_file(log);
}

// Three channels fill no word, so their loads and stores take paths that no suite's types reach.
TEST(Stencils, AreRightOnThreeChannels) {
  const Finished done =
      run("-v --strict --type 8UC3 --size 67x35 --set roi=0,3 --exclude "
          "'/opencv$|filter2D.*ksize=3|(Erode|Dilate).*ksize=15|ksize=31|shape=' "
          "-f Blur -f GaussianBlur -f Sobel -f Scharr -f Laplacian -f Erode -f Dilate -f filter2D");
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_EQ(done.results.rows.size(), 18);
}

TEST(Blur, AWideWindowIsRightOnEachNumberOfChannels) {
  const Finished done =
      run("-v --strict -f '^Blur/.*native' --type 8UC2,8UC3,8UC4 --size 131x67 "
          "--set ksize=12,63 --set roi=3 --set border=reflect");
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_EQ(done.results.rows.size(), 6);
}

class SmallDevice : public testing::TestWithParam<const char*> {};

// A kernel that passes these limits is not launched. As a GPU, the device gets the kernels' GPU
// defaults.
TEST_P(SmallDevice, RunsEveryNativeRowOfQuick) {
  const auto rows_passing = [](const std::string& selection) {
    const Finished done =
        run("-v --strict --suite quick --size 150x70 --driver \"$DRIVER\" " + selection,
            std::string("POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable OCLPERF_TEST_GPU=1 "
                        "OCLPERF_TEST_LOCAL_BYTES=16384 POCL_MAX_WORK_GROUP_SIZE=") +
                GetParam());
    EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
    return done.results.rows.size();
  };
  EXPECT_GE(rows_passing("-f '/(native|cols4|lut)$' --set pattern=full --exclude GoodFeatures"),
            40);
  EXPECT_EQ(rows_passing("-f 'GoodFeatures.*native'"), 1);  // it takes no pattern
}

INSTANTIATE_TEST_SUITE_P(GroupsOf, SmallDevice, testing::Values("64", "256"));

TEST(Oclgrind, ItsReportsReachTheDriverLog) {
  NEEDS(oclgrind);
  const Finished done = shell("\"$FAULTY\" -v -f Overrun --out out --driver " +
                              shell_word(OCLPERF_OCLGRIND_DRIVER) + " >&2; cat out/driver.log");
  EXPECT_THAT(done.out, HasSubstr("Invalid write"));
}

INSTANTIATE_TEST_SUITE_P(
    Ours, Kernels,
    testing::Values("NV12", "Bilateral", "WarpAffine", "WarpPerspective", "MagnitudeSqr",
                    "columnSum", "meanShiftFiltering", "meanShiftProc", "Blur", "Laplacian",
                    "Sobel", "Scharr", "Erode", "Dilate", "GaussianBlur", "filter2D", "resize",
                    "remap", "pyrDown", "pyrUp", "CopyMakeBorder", "integral", "equalizeHist",
                    "cornerHarris", "cornerMinEigenVal", "matchTemplate", "Letterbox", "CropBatch",
                    "CameraPipe", "HarrisResponse", "Unsharp", "Edges", "MedianBlur",
                    "threshold --set mode=otsu --type 8UC1", "AdaptiveThreshold", "CLAHE",
                    "CalcHist", "Moments", "Canny", "GoodFeaturesToTrack", "cvtColor", "Demosaic"),
    [](const auto& each) { return split(each.param, ' ')[0]; });

}  // namespace
}  // namespace oclperf::test
