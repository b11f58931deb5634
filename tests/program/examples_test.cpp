// The manifests in examples/, and `oclperf describe`.

#include "harness/results/tuning_file.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

std::string example(const std::string& name) {
  return " --kernel \"$SOURCE/examples/" + name + ".json\" ";
}

class Example : public testing::TestWithParam<const char*> {};

TEST_P(Example, IsRightAndGetsEveryPhase) {
  const Finished done =
      run(example(GetParam()) +
          "-f 'camera|tables|quads|tiled' --size 132x70 --rounds 1 -i 2 --streamed --strict");
  ASSERT_EQ(done.exit_code, 0) << done.out << done.err;
  for (const char* key :
       {"cpu", "warmup", "gpu", "kernel", "gpu_total", "gpu_total_pinned", "streamed"})
    EXPECT_GT(done.row().median_ms(key).value_or(0), 0) << key;
}

TEST_P(Example, StaysInItsBuffersUnderOclgrind) {
  NEEDS(oclgrind);
  const Folder folder;
  const Finished done = shell(
      "\"$OCLPERF\" -v --strict --size 36x22,4x2 --out out --driver " OCLPERF_OCLGRIND_DRIVER +
          example(GetParam()),
      folder);
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_FALSE(std::filesystem::exists(folder / "out/driver.log"))
      << read_file(folder / "out/driver.log");
}

INSTANTIATE_TEST_SUITE_P(Manifests, Example,
                         testing::Values("nv12", "bilateral", "warp", "transpose"),
                         [](const auto& each) { return each.param; });

TEST(Examples, RunTogetherAndSkipWhatTheyDoNotTake) {
  const Finished done = run(example("nv12") + example("warp") + "-v --size 66x48");
  EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_EQ(done.row("camera").status, Status::ok);
  EXPECT_EQ(done.row("camera").accuracy.value().tolerance, 3);
  EXPECT_EQ(done.row("quads").status, Status::skipped);
  EXPECT_THAT(done.row("quads").message, HasSubstr("requires mod(width, 4) == 0"));
}

TEST(Examples, StandBesideOpenCvAndCompare) {
  const Folder folder;
  const Finished done =
      shell("\"$OCLPERF\" --size 64x48 --rounds 2 --out out" + example("transpose"), folder);
  EXPECT_EQ(done.row("tiled").fingerprint, done.row("opencv").fingerprint);
  const Finished broken =
      shell(R"(cp "$SOURCE"/examples/transpose.* .; sed -i 's/to.x < height/to.x < 9/' transpose.cl
    "$OCLPERF" --size 64x48 --rounds 2 --kernel transpose.json --out new >&2; "$OCLPERF" compare out new)",
            folder);
  EXPECT_EQ(broken.exit_code, 1) << broken.err;
  EXPECT_THAT(broken.out, ContainsRegex("broke +Transpose/size=64x48/type=8UC1/tiled"));
}

TEST(Examples, TheTransposeIsTuned) {
  const Folder folder;
  const std::string flags = example("transpose") + "-f tiled --size 200x120 ";
  const Finished tuned = shell("\"$OCLPERF\" tune --rounds 2 -o t.json" + flags, folder);
  ASSERT_EQ(tuned.exit_code, 0) << tuned.err;
  EXPECT_THAT(tuned.err, testing::AllOf(HasSubstr("TILE=8"), HasSubstr("TILE=32")));
  TuningFile file = TuningFile::read(folder / "t.json");
  file.rows.at(0).values = {{"TILE", 32}};
  write_file(folder / "t.json", file.text());
  const Finished applied = shell("\"$OCLPERF\" -v --tuned t.json --out out" + flags, folder);
  EXPECT_EQ(applied.row().status, Status::ok);
  EXPECT_EQ(applied.row().tuning, file.rows[0].values);
}

TEST(Describe, TellsWhatAManifestMayNameAndNeedsNoDevice) {
  const Finished done = shell("OCL_ICD_VENDORS=none \"$OCLPERF\" describe bilateral --size 20x10");
  EXPECT_EQ(done.exit_code, 0) << done.err;
  for (const char* line : {"\n  d +", "input0 +20x10 8UC1, 20 bytes a row", "padded +",
                           "space_weights +", "Tolerance\n  output0 +"})
    EXPECT_THAT(done.out, ContainsRegex(line));
  EXPECT_THAT(shell("\"$OCLPERF\" describe Transpos").err, HasSubstr("did you mean Transpose?"));
}

TEST(Describe, ItsManifestWorksOnceTheKernelIsWritten) {
  const Finished done = shell(R"("$OCLPERF" describe bitwise_not --type 8UC1 --manifest >m.json
    echo 'kernel void my_bitwise_not(global uchar* src, global uchar* dst, int w, int h) {
      int x = get_global_id(0), y = get_global_id(1);
      if (x < w && y < h) dst[y * w + x] = ~src[y * w + x]; }' >bitwise_not.cl
    "$OCLPERF" --kernel m.json -v --size 50x30 --out out)");
  EXPECT_EQ(done.row("mine").status, Status::ok) << done.row().message;
}

TEST(Describe, EveryCaseGivesAManifestThatLoadsOrSaysWhyNot) {
  const Finished done = shell(R"(for name in $("$OCLPERF" list | cut -d/ -f1 | sort -u); do
      "$OCLPERF" describe "$name" >/dev/null || echo "$name"
      "$OCLPERF" describe "$name" --manifest >m.json 2>why || { grep -v 'on the host' why; continue; }
      touch "$(echo "$name" | tr A-Z a-z).cl"
      "$OCLPERF" list --kernel m.json | grep -q /mine || echo "$name"
    done; ls *.cl | wc -l)");
  EXPECT_THAT(done.out, testing::MatchesRegex("1[0-9][0-9]\n")) << done.err;
}

}  // namespace
}  // namespace oclperf::test
