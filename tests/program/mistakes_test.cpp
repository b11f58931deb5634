// Forty kernels with ordinary mistakes all fail, and their right twins all pass.

#include <fmt/core.h>

#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

struct Mistake {
  std::string kind;
  std::string kernel;  ///< in tests/kernels/mistakes.cl
  std::string name;    ///< of the case
  std::string type;
  std::string set = {};
  std::string buffers = R"("input0", "output0")";
  std::string more_keys = {};
};

const std::string two_inputs = R"("input0", "input1", "output0")";

const std::vector<Mistake> forty_mistakes{
    {"Border", "replicates_for_zeros", "Blur", "8UC1"},
    {"Border", "repeats_the_edge", "GaussianBlur", "8UC1", R"(, "ksize": 3)"},
    {"Border", "wraps_into_the_next_row", "Blur", "8UC1"},
    {"Border", "skips_the_last_row", "bitwise_not", "8UC1"},
    {"Border", "erodes_from_a_black_frame", "Erode", "8UC1"},
    {"Rounding", "truncates", "Blur", "8UC1"},
    {"Rounding", "rounds_up", "GaussianBlur", "8UC1", R"(, "ksize": 3)"},
    {"Rounding", "has_a_short_reciprocal", "Blur", "8UC1"},
    {"Rounding", "divides_integers", "Div", "8UC1", "", two_inputs},
    {"Rounding", "has_four_digits_of_a_ninth", "Blur", "32FC1"},
    {"Sign", "reads_signed_bytes", "threshold", "8UC1", R"(, "mode": "binary")"},
    {"Sign", "reads_signed_shorts", "ConvertTo", "16UC1"},
    {"Sign", "starts_a_maximum_at_zero", "Dilate", "32FC1"},
    {"Sign", "compares_floats_as_integers", "compare", "32FC1", R"(, "cmpop": "gt")", two_inputs},
    {"Sign", "takes_the_size_of_a_derivative", "Scharr", "8UC1"},
    {"Overflow", "multiplies_in_a_short", "Mul", "8UC1", "", two_inputs},
    {"Overflow", "wraps_a_sum_of_words", "Add", "16UC1", "", two_inputs},
    {"Overflow", "sums_words_in_a_word", "Blur", "16UC1"},
    {"Overflow", "multiplies_words_as_signed", "Mul", "16UC1", "", two_inputs},
    {"Overflow", "saturates_through_nine_bits", "Scharr", "8UC1"},
    {"Range", "clamps_floats_to_bytes", "Blur", "32FC1"},
    {"Range", "starts_a_minimum_at_256", "Erode", "32FC1"},
    {"Range", "guards_a_root_with_an_epsilon", "magnitude", "32FC1", "", two_inputs},
    {"Range", "divides_zero_by_zero", "magnitude", "32FC1", "", two_inputs},
    {"Range", "keeps_twelve_bits", "Flip", "16UC1"},
    {"Order", "weighs_blue_as_red", "cvtColor", "8UC4"},
    {"Order", "drops_alpha", "Flip", "8UC4"},
    {"Order", "reverses_bytes_for_pixels", "Flip", "8UC4", R"(, "flipCode": 1)"},
    {"Order", "derives_down_for_across", "Scharr", "8UC1"},
    {"Barrier", "transposes_without_a_barrier", "Transpose", "8UC1"},
    {"Barrier", "loads_a_halo_without_a_barrier", "Blur", "8UC1"},
    {"Barrier", "reduces_without_barriers", "Sum", "8UC1", "", R"("input0", "sums")",
     R"(, "buffers": {"sums": "4 * ceil(width / 8) * ceil(height / 8) "},
        "results": {"from": "sums", "type": "uint"})"},
    {"Stale", "skips_what_looks_done", "Blur", "32FC1"},
    {"Stale", "writes_only_the_white", "threshold", "8UC1", R"(, "mode": "binary")"},
    {"Stale", "adds_to_its_output", "Add", "32FC1", "", two_inputs},
    {"Stale", "remembers_its_results", "Exp", "32FC1", "", R"("input0", "known", "output0")",
     R"(, "buffers": {"known": "8 * width * height"})"},
    {"Width", "knows_the_width", "Flip", "8UC1"},
    {"Width", "needs_a_multiple_of_sixteen", "bitwise_not", "8UC1"},
    {"Width", "needs_a_square", "Transpose", "8UC1"},
    {"Width", "has_no_bounds_check", "bitwise_not", "8UC1"}};

Finished judge_twins(const Mistake& mistake) {
  const Folder folder;
  for (const bool wrong : {false, true}) {
    const char* impl = wrong ? "wrong" : "right";
    write_file(folder / impl,
               fmt::format(R"({{"case": "{}", "impl": "{}", "set": {{"type": "{}"{}}},
      "source": "{}/tests/kernels/mistakes.cl", "kernel": "{}", "options": "-DWRONG={:d}",
      "args": [{}, "int:width", "int:height"], "global": ["width", "height"], "local": [8, 8]{}}})",
                           mistake.name, impl, mistake.type, mistake.set, OCLPERF_SOURCE_DIR,
                           mistake.kernel, wrong, mistake.buffers, mistake.more_keys));
  }
  return shell("\"$OCLPERF\" -v --kernel right --kernel wrong --size 200x124 --out out", folder);
}

class Mistakes : public testing::TestWithParam<const char*> {};

TEST_P(Mistakes, FailAndTheirTwinsPass) {
  int tried = 0;
  for (const Mistake& mistake : forty_mistakes) {
    if (mistake.kind != GetParam()) continue;
    const Finished done = judge_twins(mistake);
    ASSERT_EQ(done.results.rows.size(), 2) << mistake.kernel << done.err;
    EXPECT_EQ(done.row("/wrong").status, Status::inaccurate)
        << mistake.kernel << ": " << done.row("/wrong").message;
    EXPECT_EQ(done.row("/right").status, Status::ok)
        << mistake.kernel << ": " << done.row("/right").message;
    EXPECT_EQ(done.row("/right").warning, "") << mistake.kernel;
    ++tried;
  }
  EXPECT_GE(tried, 3);
  EXPECT_EQ(forty_mistakes.size(), 40);
}

INSTANTIATE_TEST_SUITE_P(Kinds, Mistakes,
                         testing::Values("Border", "Rounding", "Sign", "Overflow", "Range", "Order",
                                         "Barrier", "Stale", "Width"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace oclperf::test
