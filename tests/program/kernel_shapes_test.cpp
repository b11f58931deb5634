// Kernels in the shapes that people write them: in passes, without a rim, on a padded input.

#include <fmt/core.h>

#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const char* const filter_source = R"(
#define X get_global_id(0)
#define Y get_global_id(1)
kernel void rows(global const float* in, global float* out, int w) {
  const int x = X;
  out[Y * w + x] = in[Y * w + max(x - 1, 0)] + in[Y * w + x] + in[Y * w + min(x + 1, w - 1)];
}
kernel void columns(global const float* in, global float* out, int w, int h) {
  const int y = Y;
  out[y * w + X] = (in[max(y - 1, 0) * w + X] + in[y * w + X] + in[min(y + 1, h - 1) * w + X]) / 9;
}
kernel void inner(global const float* in, global const float* gain, global float* out, int w, int h, int rim) {
  if (X < rim || Y < rim || X + rim >= w || Y + rim >= h) return;
  float sum = 0;
  for (int i = 0; i < 9; ++i) sum += in[(Y + i / 3 - 1) * w + X + i % 3 - 1];
  out[Y * w + X] = sum / 9 * (gain ? *gain : 1);
}
kernel void weigh(global const float* in, constant float* weights, global float* out, int w, int taps) {
  const int side = round(sqrt((float)taps));
  float sum = 0;
  for (int i = 0; i < taps; ++i) sum += weights[i] * in[(Y + i / side) * (w + side - 1) + X + i % side];
  out[Y * w + X] = sum;
}
kernel void least(global const float* in, global float* out, int w, int side) {
  float value = INFINITY;
  for (int i = 0; i < side * side; ++i) value = min(value, in[(Y + i / side) * (w + side - 1) + X + i % side]);
  out[Y * w + X] = value;
})";

Finished filter_with(const std::string& keys, const std::string& flags = "-v",
                     const std::string& name = "Blur",
                     const std::string& axes = R"("border": "replicate")") {
  const Folder folder;
  write_file(folder / "k.cl", filter_source);
  write_file(folder / "m.json", fmt::format(R"({{"case": "{}", "impl": "mine", "source": "k.cl",
    "set": {{"type": "32FC1", {}}}, "global": ["width", "height"], {}}})",
                                            name, axes, keys));
  return shell("\"$OCLPERF\" --kernel m.json -f '/mine$' --size 37x21 --out out " + flags, folder);
}

std::string two_passes(const std::string& bytes) {
  return R"("buffers": {"sums": ")" + bytes + R"("}, "passes": [
    {"kernel": "rows", "args": ["input0", "sums", "int:width"]},
    {"kernel": "columns", "args": ["sums", "output0", "int:width", "int:height"]}])";
}

TEST(Passes, AreTimedAsOneAndListedApart) {
  const Row row = filter_with(two_passes("width * height * 4"), "--rounds 1 -i 1").row();
  ASSERT_EQ(row.status, Status::ok) << row.message;
  EXPECT_NEAR(row.kernel_times.at("rows").median_ms + row.kernel_times.at("columns").median_ms,
              row.phases.at("kernel").median_ms, 1e-9);
  EXPECT_EQ(row.fingerprint,
            run("-v -f '^Blur/.*ksize=3/.*opencv' --size 37x21 --type 32FC1 --set border=replicate")
                .row()
                .fingerprint);
  EXPECT_THAT(filter_with(two_passes("width * height")).row().message, HasSubstr("past the end"));
}

TEST(Passes, ALargeScratchBufferHasGuardsOfAModestSize) {
  const Row row = filter_with(two_passes("2^26 + 4")).row();
  EXPECT_EQ(row.status, Status::ok) << row.message;
}

TEST(Passes, AMistakeNamesItsPass) {
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("passes": [{"kernel": "rows", "args": []}, {"args": []}])",
            "passes[1]: kernel: this key is missing"},
           {R"("passes": [{"kernel": "rows", "args": ["sum"]}])",
            "passes[0]: args[0]: unknown buffer"},
           {R"("passes": [{"case": "Add"}])", "passes[0]: unknown key 'case'"},
           {R"("passes": [])", "passes: expected a list"},
           {R"("kernel": ["rows", "columns"])", "several kernels go in \"passes\""},
           {two_passes("2^31"), "buffers: sums: 2147483648 is no size"},
           {R"("kernel": "rows", "args": [], "buffers": {"input0": 4})",
            "already means something else"}}) {
    const Finished done = filter_with(keys);
    EXPECT_EQ(done.exit_code, 2) << keys;
    EXPECT_THAT(done.err, HasSubstr(message));
  }
}

TEST(IgnoreRim, ExcusesThatRimAndNoMoreAndShowsOnTheRow) {
  const auto inner = [](int left_alone, const std::string& ignored) {
    return filter_with(fmt::format(R"("kernel": "inner", "ignore_rim": {},
      "args": ["input0", null, "output0", "int:width", "int:height", "int:{}"])",
                                   ignored, left_alone));
  };
  const Finished done = inner(1, "\"ksize / 2\"");
  EXPECT_EQ(done.row().status, Status::ok) << done.row().message;
  EXPECT_THAT(done.out, HasSubstr("a rim of 1 pixel is not checked"));
  EXPECT_EQ(inner(1, "0").row().status, Status::inaccurate);
  EXPECT_THAT(inner(2, "1").row().message, HasSubstr("unwritten, the first at x=1 y=1"));
  EXPECT_THAT(inner(1, "11").row().message, HasSubstr("leaves nothing"));
}

TEST(FilterOffers, GiveAPlainCorrelationTheRightResult) {
  const auto weigh = [](const std::string& weights) {
    return fmt::format(
        R"("kernel": "weigh", "args": ["padded", "{0}", "output0", "int:width", "int:{0}_count"])",
        weights);
  };
  const std::string borders = R"("border": ["constant", "reflect101"])";
  for (const auto& [name, keys, axes] : std::vector<std::array<std::string, 3>>{
           {"Blur", weigh("kernel_2d"), R"("ksize": [3, 4], )"},
           {"GaussianBlur", weigh("kernel_2d"), R"("ksize": [0, 5], "sigma": 0.7, )"},
           {"filter2D", weigh("kernel"), R"("ksize": [3, 4], )"},
           {"Laplacian", weigh("kernel"), R"("ksize": [1, 3, 5], )"},
           {"Sobel", weigh("kernel"), R"("ksize": [1, 5], "dx": 1, "dy": 0, )"},
           {"Scharr", weigh("kernel"), ""},
           {"Erode",
            R"("kernel": "least", "args": ["padded", "output0", "int:width", "int:ksize"])",
            R"("ksize": [3, 4], )"}}) {
    const Finished done = filter_with(keys, "-v --strict", name, axes + borders);
    EXPECT_EQ(done.exit_code, 0) << done.out << done.err;
    EXPECT_GE(done.results.rows.size(), 2) << name;
  }
}

}  // namespace
}  // namespace oclperf::test
