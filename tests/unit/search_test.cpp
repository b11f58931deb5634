// The tuner's search, on invented times; and the limit of a workload.

#include "harness/tune/search.hpp"

#include "harness/results/ceilings.hpp"
#include "harness/run/plan.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const Knobs knobs{{"a", {1, 2, 3}}, {"b", {10, 20}}};

std::optional<double> invented_ms(const Tuning& values) {
  const std::map<std::string, double> times{
      {"a=2", 9}, {"b=20", 9.5}, {"a=2 b=20", 8}, {"a=3 b=20", 5}};
  const auto found = times.find(describe(values));
  return found == times.end() ? std::nullopt : std::optional(found->second);
}

TEST(Search, GoesRoundAgainAndPassesOverWrongCandidates) {
  EXPECT_EQ(describe(search(knobs, 10, invented_ms, [] { return true; })), "a=3 b=20");
  EXPECT_THAT(search(knobs, 4, invented_ms, [] { return true; }), IsEmpty());
}

TEST(Search, StopsWhenTheTimeIsUp) {
  EXPECT_EQ(describe(search(knobs, 10, invented_ms, [left = 1]() mutable { return left-- > 0; })),
            "a=2");
}

TEST(Limit, IsTheLargestOfMemoryComputeAndLaunch) {
  const Ceilings ceilings{
      .copy_gb_per_s = 1000, .cache_bytes = 3e6, .fp32_gflops = 10000, .launch_kernel_ms = 0.001};
  const auto limit_of = [&](const char* filter, const char* size) {
    Limit limit =
        rows_of(make_plan(Registry::declared(), {"", {filter}, {}, {size}})).at(0).limit.value();
    ceilings.bound(limit);
    return limit;
  };
  EXPECT_EQ(limit_of("Add/.*8UC1", "size=1000x1000"), (Limit{3e6, 0, 0.003, "memory", true}));
  EXPECT_EQ(limit_of("gemm", "size=1000x1000"), (Limit{16e6, 2e9, 0.2, "compute", false}));
  EXPECT_EQ(limit_of("Add/.*8UC1", "size=10x10").bound, "launch");
}

}  // namespace
}  // namespace oclperf::test
