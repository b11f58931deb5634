// Which case a name stands for, when the catalogue and a user both have it.

#include "harness/case/registry.hpp"

#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

Case named_case(const char* name) { return Case(name, {}, sizes(), types(CV_8UC1)); }

TEST(Registry, AUsersCaseReplacesABuiltInOneInEitherOrder) {
  Registry registry;
  registry.add_built_in(named_case("Blur"));
  registry.add(named_case("blur"));
  registry.add(named_case("flip"));
  registry.add_built_in(named_case("Flip"));
  ASSERT_EQ(registry.cases().size(), 2);
  EXPECT_EQ(registry.at("Blur").name, "blur");
  EXPECT_EQ(registry.at("Flip").name, "flip");
  EXPECT_THROW(registry.add(named_case("Blur")), std::logic_error);
}

}  // namespace
}  // namespace oclperf::test
