// A user's kernel is timed as it is checked, and its tolerance is for rounding.

#include <opencv2/core.hpp>

#include "harness/case/image_files.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// A 3x3 mean with a border of zeros, as Blur has it. `ending` stores the result from `sum`.
void write_blur(const Folder& folder, const std::string& ending,
                const std::string& more_keys = {}) {
  write_file(folder / "k.cl", R"(
kernel void mean(global const uchar* src, global uchar* dst, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1), i = y * width + x;
  int sum = 0;
  for (int v = max(y - 1, 0); v <= min(y + 1, height - 1); ++v)
    for (int u = max(x - 1, 0); u <= min(x + 1, width - 1); ++u) sum += src[v * width + u];
  )" + ending + "}");
  write_file(folder / "m.json", R"({"case": "Blur", "impl": "mine", "set": {"type": "8UC1"},
    "source": "k.cl", "kernel": "mean", "args": ["input0", "output0", "int:width", "int:height"],
    "global": ["width", "height"])" +
                                    more_keys + "}");
}

Finished judge_blur(const Folder& folder, const std::string& flags = "-v") {
  return shell(
      "rm -rf out; \"$OCLPERF\" --kernel m.json -f '/mine$' --size 64x48 --out out " + flags,
      folder);
}

const std::string rounded_mean = "dst[i] = (sum + 4) / 9;";

TEST(Bias, IsNamedThoughEveryPixelIsWithinTheTolerance) {
  const Folder folder;
  write_blur(folder, rounded_mean);
  EXPECT_EQ(judge_blur(folder).row().status, Status::ok);
  for (const auto& [ending, message] : {std::pair("dst[i] = (sum + 4) / 9 + 1;", "a bias of .1.00"),
                                        {"dst[i] = sum / 9;", "a bias of -0.4.*truncate"}}) {
    write_blur(folder, ending);
    const Row row = judge_blur(folder).row();
    EXPECT_EQ(row.status, Status::inaccurate);
    EXPECT_THAT(row.message, ContainsRegex(message));
  }
}

TEST(LooserBar, ShowsInEveryOutput) {
  const Folder folder;
  write_blur(folder, "dst[i] = (sum + 4) / 9 + 1;", R"(, "tolerance": 255)");
  EXPECT_EQ(judge_blur(folder, "--rounds 1 -i 2").exit_code, 0);
  const std::string note = "the manifest allows 255, the case 1; the error is 1";
  for (const std::string command :
       {"report out", "report out/results.csv", "report out --format md",
        "report out --format html", "report out --format junit", "report out --format gbench",
        "compare out out --format json"}) {
    EXPECT_THAT(shell("\"$OCLPERF\" " + command, folder).out, HasSubstr(note)) << command;
  }
}

TEST(LooserBar, IsOneThatAllowsMoreThanTheCaseOrABias) {
  const Folder folder;
  write_blur(folder, rounded_mean, R"(, "tolerance": 1)");
  EXPECT_FALSE(judge_blur(folder).row().manifest_tolerance);
  write_blur(folder, "dst[i] = sum / 9;", R"(, "tolerance": 1)");
  const Finished done = judge_blur(folder);
  EXPECT_EQ(done.exit_code, 0);
  EXPECT_THAT(done.out, HasSubstr("allows 1 and a bias"));
}

TEST(Stale, WorkThatIsSkippedOverAnEarlierResultIsInaccurate) {
  const Folder folder;
  // Poison lies far from the right value, and so never looks done.
  write_blur(folder, "if (abs(dst[i] - (sum + 4) / 9) > 20) " + rounded_mean);
  for (const std::string flags : {"-v", "--rounds 1 -i 2"}) {
    const Row row = judge_blur(folder, flags).row();
    EXPECT_EQ(row.status, Status::inaccurate) << flags;
    EXPECT_THAT(row.message, HasSubstr("an earlier result")) << flags;
  }
}

TEST(Trials, AKernelMeetsEveryPatternInEveryRound) {
  const Folder folder;
  write_blur(folder,
             "dst[i] = src[i] == 121 && src[max(i - 1, 0)] == 122 && sum / 9 == 121 && src[0] / 4 "
             "== 30 ? 0 : (sum + 4) / 9;");
  const Row row =
      shell("\"$OCLPERF\" --kernel m.json -f '/mine$' --size 320x200 --rounds 2 -i 1 --out out",
            folder)
          .row();
  EXPECT_EQ(row.status, Status::inaccurate);
  EXPECT_THAT(row.message, StartsWith("with --size 256x192 --set pattern=low_contrast: output 0"));
  EXPECT_EQ(row.rounds_failed, 2);
  EXPECT_FALSE(row.median_ms(phase::gpu));
}

TEST(Trials, AFailureAtAnOddSizeIsAWarningThatRequiresEnds) {
  const Folder folder;
  for (const std::string fault : {"return;", "*(volatile global int*)8 = 1;"}) {
    const std::string ending = "if (x >= width / 4 * 4) " + fault + rounded_mean;
    write_blur(folder, ending);
    const Finished done = judge_blur(folder);
    EXPECT_EQ(done.exit_code, 0);
    EXPECT_EQ(done.row().status, Status::ok);
    EXPECT_THAT(done.warnings(), ContainsRegex("Blur/mine: at 131x67 the kernel .*\"requires\""));
    write_blur(folder, ending, R"(, "requires": "mod(width, 4) == 0 ")");
    EXPECT_EQ(judge_blur(folder).warnings(), "");
  }
}

TEST(Trials, AFailureIsShownAtTheSmallestSizeThatHasIt) {
  const Folder folder;
  write_blur(folder, "dst[i] = (sum + 4) / 9 ^ (x == 20 && y == 3 ? 32 : 0);");
  EXPECT_THAT(judge_blur(folder).row().message,
              HasSubstr("is 64x8: see failures/Blur_size=64x8_type=8UC1_ksize=3_mine"));
  const auto file = [&](const std::string& part) {
    return read_image_file(folder / ("out/failures/Blur_size=64x8_type=8UC1_ksize=3_mine/" + part));
  };
  EXPECT_EQ(cv::norm(file("input0.png"), file("input0.npy")), 0);
  EXPECT_EQ(cv::norm(file("actual0.npy"), file("expected0.npy"), cv::NORM_INF), 32);
  EXPECT_EQ(file("difference0.png").at<uchar>(3, 20), 255);
  EXPECT_EQ(cv::countNonZero(file("difference0.png")), 1);
}

TEST(Stale, ARunIsNotResumedWithAnotherKernel) {
  const Folder folder;
  write_blur(folder, rounded_mean);
  judge_blur(folder, "--rounds 2 -i 2");
  const auto resume = [&] {
    return shell("sed -i 3,\\$d out/journal.jsonl; \"$OCLPERF\" --resume --out out", folder);
  };
  EXPECT_EQ(resume().exit_code, 0);
  write_blur(folder, "dst[i] = (sum + 4) / 9 * 1;");
  const Finished done = resume();
  EXPECT_EQ(done.exit_code, 2);
  EXPECT_THAT(done.err, HasSubstr("the source or the manifest of a kernel"));
}

}  // namespace
}  // namespace oclperf::test
