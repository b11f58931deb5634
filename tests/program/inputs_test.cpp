// Patterns, --image and `inplace`, and the defects that they find.

#include <opencv2/core.hpp>

#include "harness/case/image_files.hpp"
#include "harness/case/test.hpp"
#include "harness/measure/workload_data.hpp"
#include "harness/run/plan.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

Finished on_picture(const cv::Mat& picture, const std::string& flags) {
  const Folder folder;
  write_png(folder / "p.png", picture);
  return shell("\"$OCLPERF\" -v --image p.png --out out " + flags, folder);
}

TEST(Picture, EveryCaseTakesItsPixelsAsTheyAreOrSaysWhyNot) {
  const Folder folder;
  cv::Mat picture(130, 66, CV_8UC1);
  cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 256);
  write_png(folder / "p.png", picture);
  const Assets assets(folder / "p.png");
  std::map<std::string, std::string> refusals;
  for (const PlannedWorkload& planned :
       make_plan(Registry::declared(), {"quick", {}, {}, {"size=66x130"}})) {
    WorkloadData data(planned.workload, oclperf::Test::declare(planned.workload), assets, 1);
    try {
      if (!data.shows_user_picture()) throw Unsupported("unused");
      if (data.inputs(Contents::timed).front().size() != picture.size()) continue;  // planes
      cv::Mat first;
      cv::extractChannel(data.inputs(Contents::timed).front(), first, 0);
      EXPECT_EQ(cv::norm(cv::Mat_<uchar>(first), picture, cv::NORM_INF), 0) << data.id();
    } catch (const Unsupported& reason) {
      refusals[planned.workload.of->name] = reason.what();
    }
  }
  using testing::Pair;
  for (const char* name : {"Allocate", "BruteForceMatcher", "Denoise", "Farneback", "HoughLines",
                           "HoughLinesP", "KNN", "MOG2", "Map", "PatchNaNs", "SetIdentity",
                           "StereoBM", "StitchingWarper", "Transfer", "setTo"}) {
    EXPECT_EQ(refusals[name], "unused") << name;
    refusals.erase(name);
  }
  EXPECT_THAT(refusals, ElementsAre(Pair("DISOpticalFlow", "unused"),
                                    Pair("Exp", HasSubstr("takes -87 to 87")),
                                    Pair("Log", HasSubstr("from 0 to 255")),
                                    Pair("Unsharp", HasSubstr("from 0 to 255"))));
}

TEST(Picture, LuvIsRightOnTheColoursThatTheCpusTableMisses) {
  cv::Mat_<cv::Vec3b> picture(2, 2);
  picture << cv::Vec3b(10, 3, 1), cv::Vec3b(17, 3, 1), cv::Vec3b(1, 3, 10), cv::Vec3b(1, 3, 17);
  const Finished done =
      on_picture(picture, "-f cvtColor --type 8UC3 --set code=BGR2Luv,RGB2Luv --size image");
  EXPECT_EQ(done.row("code=BGR2Luv").status, Status::ok);
  EXPECT_EQ(done.row("code=RGB2Luv").status, Status::ok);
}

TEST(Picture, AWhiteOneShowsThatMinMaxLocFindsNothing) {
  const Finished done = on_picture({8, 6, CV_8UC1, cv::Scalar(255)},
                                   "-f minMaxLoc -f setTo --exclude mask --type 8UC1 --size image");
  const Row& row = done.row("minMaxLoc/size=6x8/");
  EXPECT_EQ(row.status, Status::inaccurate);
  EXPECT_THAT(row.message, HasSubstr("0 for 255, off by 255 where 0 is allowed, at x=-1 y=-1"));
  EXPECT_TRUE(row.known);
  EXPECT_THAT(done.warnings(), HasSubstr("setTo/opencv: --image is not used"));
  EXPECT_THAT(run("-v -f Add --size image").err, HasSubstr("--size image needs --image"));
}

TEST(Picture, KeepsItsAlphaAndItsSixteenBits) {
  const Folder folder;
  write_png(folder / "p.png", {1, 1, CV_8UC4, cv::Scalar(1, 2, 3, 4)});
  EXPECT_EQ(Assets(folder / "p.png").user_pixels(true).at<cv::Vec4b>(0), cv::Vec4b(1, 2, 3, 4));
  write_file(folder / "p.pgm", "P5 2 1 65535\n\x12\xF4\xAB\x01");
  const Assets wide(folder / "p.pgm");
  EXPECT_EQ(wide.user_pixels(true).at<cv::Vec3w>(0), cv::Vec3w::all(0x12F4));
  EXPECT_EQ(wide.user_pixels(false).at<cv::Vec3b>(0), cv::Vec3b::all(0x12));
  EXPECT_EQ(wide.user_picture().at<cv::Vec3b>(1), cv::Vec3b::all(0xAB));
}

TEST(Patterns, EdgeVisitsEachAndDescribeGivesTheRanges) {
  const std::string listed = shell("\"$OCLPERF\" list --suite edge -f Blur").out;
  for (const char* part : {"pattern=full", "pattern=zeros", "pattern=white", "pattern=low_contrast",
                           "pattern=checker", "pattern=ramp", "pattern=impulse", "inplace=yes"})
    EXPECT_THAT(listed, HasSubstr(part));
  EXPECT_THAT(shell("\"$OCLPERF\" describe Mul --type 16UC1").out,
              ContainsRegex("covers\n  input0 +0 to 65535\n"));
  EXPECT_THAT(shell("\"$OCLPERF\" describe Add --type 32FC1").out,
              HasSubstr("-10000 to 10000, with sizes from 0.001"));
  EXPECT_THAT(
      run("-v -f setTo --exclude mask --size 8x8 --type 8UC1 --set pattern=ramp").row().message,
      HasSubstr("no input of this case takes a pattern"));
}

TEST(Patterns, FindTheRecordedDefects) {
  for (const auto& [flags, finding] : std::vector<std::pair<std::string, std::string>>{
           {"-f matchTemplate --size 512x512 --type 8UC1 --set method=ccoeff_normed --set "
            "template=5 --set pattern=low_contrast",
            "ccoeff_normed is meaningless"},
           {"-f Canny --size 512x512 --type 8UC3 --set threshold1=0 --set threshold2=50",
            "Canny picks another channel"},
           {"-f Sum --size 64x48 --type 32SC1 --set pattern=white", "sum overflows"},
           {"-f CartToPolar --size 200x100 --set pattern=full", "cartToPolar bends"}}) {
    const Finished done = run("-v " + flags);
    EXPECT_EQ(done.row().status, Status::inaccurate) << flags;
    EXPECT_THAT(done.row().message, HasSubstr("findings.md: " + finding));
    EXPECT_EQ(done.exit_code, 0);
  }
}

TEST(Patterns, ARecordedDefectBeyondARowsOwnInputsIsAWarningOnIt) {
  const Finished done = run("-f Sum --size 64x48 --type 32SC1 --rounds 2 -i 2 --strict");
  EXPECT_EQ(done.exit_code, 0);
  EXPECT_THAT(done.row().warning,
              ContainsRegex("wrong on noise over the whole range.*sum overflows"));
  EXPECT_THAT(done.out, HasSubstr("warning: it is right on its own inputs"));
}

TEST(InPlace, OpenCvsWarpsAreWrongAndOursAreRight) {
  const Finished done =
      run("-f '^Warp.*/(opencv|native)$' --exclude angle --size 320x240 --type 8UC1 --set "
          "interp=linear --set "
          "inplace=yes -v");
  ASSERT_EQ(done.results.rows.size(), 4);
  for (const Row& row : done.results.rows) {
    EXPECT_EQ(row.status, row.impl == "native" ? Status::ok : Status::inaccurate) << row.id;
    EXPECT_EQ(row.known, row.impl == "opencv");
  }
}

TEST(InPlace, EveryTimedCallGetsTheSameInput) {
  // A second call on the first one's result would fail what gpu_total and the stream download.
  const Finished done =
      run("-f bitwise_not --size 64x48 --type 8UC1 --set inplace=yes --set roi=0,3 --rounds 1 -i 2 "
          "--streamed --strict");
  EXPECT_EQ(done.exit_code, 0) << done.out;
  EXPECT_EQ(done.row("roi=3").device_work->launches + done.row("roi=3").device_work->copies, 1);
  EXPECT_THAT(run("-v -f Transpose --size 8x4 --type 8UC1 --set inplace=yes").row().message,
              HasSubstr("cannot be in place"));
}

}  // namespace
}  // namespace oclperf::test
