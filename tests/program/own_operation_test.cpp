// Manifests with images, layouts and reductions, and with operations of their own.

#include <fmt/core.h>

#include <opencv2/core.hpp>

#include "harness/case/image_files.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const char* const forms_source = R"(
#define AT (int2)(get_global_id(0), get_global_id(1))
#define I (get_global_id(1) * get_global_size(0) + get_global_id(0))
kernel void turn(read_only image2d_t from, write_only image2d_t to) {
  write_imagef(to, AT.yx, read_imagef(from, AT));
}
kernel void turn_integers(read_only image2d_t from, write_only image2d_t to) {
  write_imageui(to, AT.yx, read_imageui(from, AT));
}
kernel void turn_most(read_only image2d_t from, write_only image2d_t to) {
  if (AT.x > 0) write_imagef(to, AT.yx, read_imagef(from, AT));
}
uint4 fetch(read_only image2d_t any, int2 at) { return read_imageui(any, at); }
kernel void turn_by_helper(read_only image2d_t from, write_only image2d_t to) {
  write_imageui(to, AT.yx, fetch(from, AT));
}
kernel void mean3(read_only image2d_t from, write_only image2d_t to, sampler_t how, int2 step) {
  write_imagef(to, AT, (read_imagef(from, how, AT - step) + read_imagef(from, how, AT) + read_imagef(from, how, AT + step)) / 3);
}
kernel void invert_planes(global const uchar* in, global uchar* out) {
  for (int c = 0; c < 3; ++c) {
    const int at = c * get_global_size(0) * get_global_size(1) + I;
    out[at] = ~in[at];
  }
}
kernel void invert_unit(global const float4* in, global float4* out) { out[I] = 1 - in[I]; }
kernel void count(global const uchar* in, global uint* total) { if (in[I] != 0) atomic_inc(total); }
kernel void sum_rows(global const uchar4* in, global uint4* sums, int w) {
  uint4 sum = 0;
  for (int x = 0; x < w; ++x) sum += convert_uint4(in[get_global_id(0) * w + x]);
  sums[get_global_id(0)] = sum;
}
kernel void widen(global const uchar* in, global uint* out) { out[I] = in[I]; }
kernel void extremes(global const float* in, global float* lows, global int* low_at, global float* highs, global int* high_at, int w) {
  const int y = get_global_id(0);
  int low = y * w, high = y * w;
  for (int i = y * w; i < (y + 1) * w; ++i) {
    if (in[i] < in[low]) low = i;
    if (in[i] > in[high]) high = i;
  }
  lows[y] = in[low], low_at[y] = low, highs[y] = in[high], high_at[y] = high;
}
kernel void bins_of_rows(global const uchar* in, global int* bins) {
  atomic_inc(bins + get_global_id(1) % 4 * 256 + in[I]);
}
kernel void bins_plainly(global const uchar* in, global int* bins, int count) {
  for (int i = 0; i < count; ++i) ++bins[in[i]];
}
kernel void gain(global const uchar* in, global uchar* out, float by) { out[I] = convert_uchar_sat_rte(in[I] * by); }
kernel void gain_wrapping(global const uchar* in, global uchar* out, float by) { out[I] = (int)rint(in[I] * by); }
kernel void look_up(global const uchar* in, global uchar* out, constant uchar* table) { out[I] = table[in[I] / 64]; }
kernel void root(global const float* in, global float* out) { out[I] = sqrt(in[I]); }
)";

const std::string whole_image = R"(, "global": ["width", "height"])";

Finished try_manifest(const std::string& keys, const std::string& flags = "-v --size 72x40",
                      const Folder& folder = {}) {
  write_file(folder / "k.cl", forms_source);
  write_file(folder / "m.json", R"({"impl": "mine", "source": "k.cl", )" + keys + "}");
  return shell("rm -rf out; \"$OCLPERF\" --kernel m.json -f '/mine$' --out out " + flags, folder);
}

std::string turning(const std::string& kernel, const std::string& types) {
  return fmt::format(
             R"("case": "Transpose", "set": {{"type": "{}"}}, "kernel": "{}", "args": ["input0", "output0"])",
             types, kernel) +
         whole_image;
}

void expect_all_ok(const Finished& done, std::size_t rows = 1) {
  EXPECT_EQ(done.results.rows.size(), rows) << done.err;
  for (const Row& row : done.results.rows)
    EXPECT_EQ(row.status, Status::ok) << row.id << ": " << row.message;
  for (const Row& row : done.results.rows) EXPECT_EQ(row.warning, "") << row.id;
}

TEST(ImageArguments, BindByWhatTheKernelDoesWithThem) {
  expect_all_ok(try_manifest(turning("turn", "8UC1, 8UC3, 16UC4, 32FC1")), 4);
  expect_all_ok(try_manifest(turning("turn_integers", "8UC1, 16UC4")), 2);
  EXPECT_THAT(try_manifest(turning("turn_most", "8UC4")).row().message,
              HasSubstr("left unwritten"));
  EXPECT_THAT(try_manifest(turning("turn_by_helper", "8UC1")).row().message,
              HasSubstr(R"(add "layouts": {"input0": "unorm"})"));
  expect_all_ok(
      try_manifest(turning("turn_by_helper", "8UC1") + R"(, "layouts": {"input0": "integer"})"));
  EXPECT_THAT(try_manifest(turning("turn", "64FC1")).row().message,
              HasSubstr("no image2d_t of 72x40 64FC1"));
}

TEST(ImageArguments, AreConvertedOutsideTheTimingWhichTheRowSays) {
  const Finished done =
      try_manifest(turning("turn", "8UC1"), "--size 72x40 --rounds 2 -i 2 --streamed");
  const Row& row = done.row();
  ASSERT_EQ(row.status, Status::ok) << row.message;
  EXPECT_EQ(row.device_work->launches + row.device_work->copies, 1);
  EXPECT_EQ(row.device_work->hidden_transfer_bytes, 0);
  EXPECT_TRUE(row.median_ms(phase::gpu_total));
  EXPECT_FALSE(row.median_ms(phase::streamed));
  EXPECT_THAT(done.out, HasSubstr("converted outside the timing: input0 (image), output0 (image)"));
}

TEST(ImageArguments, TakeASamplerAndAScratchImage) {
  const auto blur = [](const std::string& sampler) {
    return try_manifest(
        fmt::format(R"("case": "Blur", "set": {{"type": "32FC4", "border": "replicate"}},
      "buffers": {{"across": {{"like": "input0"}}}}, "kernel": "mean3", "passes": [
        {{"args": ["input0", "across", "{0}", "int2:1, 0"]}}, {{"args": ["across", "output0", "{0}", "int2:0, 1"]}}])",
                    sampler) +
        whole_image);
  };
  expect_all_ok(blur("sampler"));
  EXPECT_EQ(blur("sampler:clamp").row().status, Status::inaccurate);
  EXPECT_THAT(blur("sampler:lineer").err, HasSubstr("did you mean linear?"));
  EXPECT_THAT(blur("int:0").row().message, HasSubstr("the kernel takes sampler_t how"));
}

TEST(Layouts, AreConvertedBothWays) {
  const auto invert = [](const std::string& kernel, const std::string& in, const std::string& out) {
    return try_manifest(
        fmt::format(R"("case": "bitwise_not", "set": {{"type": "8UC3"}}, "kernel": "{}",
      "args": ["input0", "output0"], "layouts": {{"input0": "{}", "output0": "{}"}})",
                    kernel, in, out) +
            whole_image,
        "--size 72x40 --rounds 1 -i 2");
  };
  expect_all_ok(invert("invert_planes", "planar", "Planar"));
  expect_all_ok(invert("invert_unit", "rgba, normalized, swap_rb", "normalized,swap_rb,rgba"));
  EXPECT_EQ(invert("invert_planes", "planar, swap_rb", "planar").row().status, Status::inaccurate);
  EXPECT_EQ(invert("invert_unit", "rgba, float", "rgba, float").row().status, Status::inaccurate);
  EXPECT_THAT(invert("invert_planes", "planer", "planar").err,
              HasSubstr("layouts: input0: unknown layout"));
}

TEST(HostResults, AreReducedFromPartialOnes) {
  const std::string counting =
      R"("case": "countNonZero", "set": {"type": "8UC1"}, "kernel": "count",
    "args": ["input0", "total"], "buffers": {"total": 4}, "results": {"from": "total", "type": "uint"})" +
      whole_image;
  const Finished counted =
      try_manifest(counting + R"(, "clear": "total")", "--size 72x40 --rounds 1 -i 2 --streamed");
  expect_all_ok(counted);
  EXPECT_FALSE(counted.row().host_work);
  EXPECT_EQ(try_manifest(counting).row().status, Status::inaccurate);
  expect_all_ok(try_manifest(
      R"("case": "Sum", "set": {"type": "8UC4"}, "kernel": "sum_rows", "global": "height",
    "args": ["input0", "sums", "int:width"], "buffers": {"sums": "16 * height"}, "results": [{"from": "sums", "type": "uint4"}])"));
}

TEST(HostResults, DescribeGivesAManifestForExtremes) {
  const Folder folder;
  write_file(folder / "minmaxloc.cl", forms_source);
  expect_all_ok(shell(R"("$OCLPERF" describe minMaxLoc --type 32FC1 --manifest |
    sed 's/my_minmaxloc/extremes/; s/,"int:height"//' >m.json; "$OCLPERF" -v --kernel m.json --size 72x40 --out out)",
                      folder));
}

TEST(HostResults, AreHostWorkIfTheHostGetsEveryPixel) {
  const Finished done = try_manifest(
      R"("case": "Sum", "set": {"type": "8UC1"}, "kernel": "widen", "args": ["input0", "all"],
    "buffers": {"all": "4 * width * height"}, "results": {"from": "all", "type": "uint"})" +
      whole_image);
  expect_all_ok(done);
  EXPECT_TRUE(done.row().host_work);
}

std::string gain(const std::string& kernel) {
  return fmt::format(
      R"("operation": "Gain", "set": {{"by": [0.5, 1.5]}}, "inputs": {{"type": "8UC1"}}, "outputs": {{}},
    "kernel": "{}", "args": ["input0", "output0", "float:by"], "global": ["width", "height"],
    "reference": {{"kernel": "gain", "args": ["input0", "output0", "float:by"], "global": ["width", "height"]}})",
      kernel);
}

TEST(OwnOperation, IsJudgedByItsReferenceKernel) {
  const Finished timed = try_manifest(gain("gain"), "--size 72x40 --rounds 1 -i 2");
  expect_all_ok(timed, 2);
  EXPECT_TRUE(timed.row("Gain/size=72x40/type=8UC1/by=1.5/").median_ms(phase::kernel));
  EXPECT_FALSE(timed.row("by=1.5").speedup(phase::gpu)) << "a plain kernel is no baseline";
  const Finished done = try_manifest(gain("gain_wrapping"));
  EXPECT_EQ(done.row("by=0.5").status, Status::ok);
  EXPECT_EQ(done.row("by=1.5").status, Status::inaccurate);
}

TEST(OwnOperation, ItsReferenceRunsOnTheCpuBesideAnotherDevice) {
  // This GPU skips the kernel, which is also the reference. On the CPU it runs.
  const Folder folder;
  EXPECT_EQ(try_manifest(gain("gain"), "-v --size 72x40", folder).exit_code, 0);
  const std::string on_gpu =
      "rm -rf out; OCLPERF_TEST_GPU=1 OCLPERF_TEST_KERNEL=gain \"$OCLPERF\" -v --kernel m.json "
      "--size 72x40 --driver \"$DRIVER\" --out out";
  const Finished done = shell(on_gpu, folder);
  EXPECT_EQ(done.results.environment.device.type, "gpu");
  expect_all_ok(done, 2);
  const Row skipped = shell("export OCLPERF_TEST_FAULT=skip; " + on_gpu, folder).row("by=1.5");
  const std::string shown = skipped.message.substr(skipped.message.find("failures/"));
  EXPECT_GT(cv::countNonZero(read_npy(folder / ("out/" + shown + "/expected0.npy"))), 0);
}

TEST(OwnOperation, MayEndInAHistogram) {
  const Finished done = try_manifest(
      R"("operation": "Bins", "inputs": {}, "outputs": {"type": "32SC1", "size": [256, 1]},
    "kernel": "bins_of_rows", "args": ["input0", "partial"], "buffers": {"partial": "4 * 256 * 4"}, "clear": ["partial"],
    "results": {"from": "partial", "type": "int", "to": "output0"},
    "reference": {"kernel": "bins_plainly", "args": ["input0", "output0", "int:width * height"], "global": 1})" +
          whole_image,
      "-v --size 200x100");
  expect_all_ok(done);
  EXPECT_FALSE(done.row().host_work);
}

TEST(OwnOperation, SaysWhereItIsNotDefined) {
  const auto root = [](const std::string& range) {
    return try_manifest(R"("operation": "Root", "inputs": {"type": "32FC1")" + range +
                        R"(}, "outputs": {}, "kernel": "root", "args": ["input0", "output0"],
      "reference": {"kernel": "root", "args": ["input0", "output0"], "global": ["width", "height"]})" +
                        whole_image);
  };
  expect_all_ok(root(R"(, "range": [0, 100])"));
  EXPECT_THAT(root("").warnings(), HasSubstr("not checked on noise over the whole range"));
}

TEST(OwnOperation, IsJudgedByStoredFiles) {
  const Folder folder;
  const cv::Mat input = (cv::Mat_<uchar>(2, 3) << 0, 70, 130, 255, 64, 63);
  write_png(folder / "in.png", input);
  write_npy(folder / "right.npy", (cv::Mat_<uchar>(2, 3) << 10, 20, 30, 40, 20, 10));
  const auto look_up = [&](const std::string& table, const std::string& flags = "-v") {
    return try_manifest(
        R"("operation": "Quarters", "inputs": {"file": "in.png"}, "outputs": {"file": "right.npy"},
      "params": {"table": )" +
            table + R"(}, "kernel": "look_up", "args": ["input0", "output0", "table"])" +
            whole_image,
        flags, folder);
  };
  expect_all_ok(look_up("[10, 20, 30, \"4 * 10\"]", "--rounds 1 -i 2"));
  EXPECT_THAT(look_up("[10, 20, 35, 40]").row().message,
              HasSubstr("at x=2 y=0 channel 0, is 35 for 30"));
  EXPECT_THAT(look_up("[10]", "-v --size 8x8").row().message, HasSubstr("files are 3x2 8UC1"));
}

TEST(OwnOperation, AMistakeNamesItsKey) {
  const std::string launch = R"(, "kernel": "gain", "args": [], "global": 1)";
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("operation": "Blur", "inputs": {}, "outputs": {})", "operation: Blur is a case"},
           {R"("operation": "A", "inputs": {}, "outputs": {})", "reference: this key is missing"},
           {R"("operation": "A", "inputs": {}, "outputs": [])", "outputs: an operation needs"},
           {R"("operation": "A", "inputs": [{}, {"typ": 1}], "outputs": {})",
            "inputs: item 1: unknown key 'typ'"},
           {R"("operation": "A", "inputs": {"range": [1, 0]}, "outputs": {})",
            "inputs: range: expected the least"},
           {R"("operation": "A", "inputs": {"file": "k.cl"}, "outputs": {})",
            "inputs[0]: cannot read the image"},
           {R"("operation": "A", "inputs": {}, "outputs": {}, "reference": {"kernel": "a"})",
            "reference: args: this key is missing"},
           {R"("case": "Add", "inputs": {})", "inputs: a case has its own"},
           {R"("case": "Sum")", "results: this case needs one to four numbers"},
           {R"("case": "BruteForceMatcher")", "gives a list on the host"},
           {R"("case": "Sum", "buffers": {"s": 6}, "results": {"from": "s", "type": "int"})",
            "results[0]: s has 6 bytes"},
           {R"("case": "Sum", "results": {"from": "input0", "type": "int"})",
            "input0 is no scratch buffer"},
           {R"("case": "Add", "clear": "input1")", "clear: input1 is an input"}}) {
    const Finished done = try_manifest(keys + launch);
    EXPECT_EQ(done.exit_code, 2) << keys;
    EXPECT_THAT(done.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace oclperf::test
