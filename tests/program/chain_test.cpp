// Cases with steps: each step's proof and times, and the best cut.

#include "harness/measure/chain_plans.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

Finished chain_with(const std::string& fault, const std::string& flags = "-v") {
  return shell("\"$FAULTY\" -f Chain --out out --set fault=" + fault + " " + flags);
}

std::vector<Status> statuses_of(const Row& row) {
  std::vector<Status> statuses(row.steps.size());
  std::ranges::transform(row.steps, statuses.begin(), &StepResult::status);
  return statuses;
}

TEST(Chain, NamesTheStepThatFallsBack) {
  EXPECT_FALSE(chain_with("none").row().host_work);
  const Finished done = chain_with("fallback");
  EXPECT_EQ(done.row().status, Status::ok);
  EXPECT_TRUE(done.row().host_work);
  EXPECT_THAT(statuses_of(done.row()), ElementsAre(Status::ok, Status::fallback, Status::ok));
  EXPECT_THAT(done.out, HasSubstr("the step 'middle' fell back"));
}

TEST(Chain, NamesTheStepAtWhichItGoesWrong) {
  const Finished wrong = chain_with("wrong", "--rounds 2 -i 1");
  EXPECT_EQ(wrong.exit_code, 1);
  EXPECT_THAT(statuses_of(wrong.row()), ElementsAre(Status::ok, Status::inaccurate, Status::ok));
  EXPECT_THAT(wrong.row().message, StartsWith("it begins at the step 'middle'"));
  EXPECT_FALSE(wrong.row().best_plan);
  EXPECT_THAT(chain_with("error").row().message, HasSubstr("in the step 'middle': no luck"));
}

TEST(Chain, RunsEachStepWhereItIsFaster) {
  const Finished done = chain_with("slow", "--rounds 2 -i 1");
  const BestPlan plan = done.row().best_plan.value();
  EXPECT_THAT(plan.sides, ElementsAre("gpu", "cpu", "gpu"));
  EXPECT_GE(plan.all_cpu_ms, 200);
  EXPECT_GE(plan.all_device_ms, 100);
  EXPECT_LT(plan.total_ms, plan.all_device_ms);
  const StepResult& middle = done.row().steps.at(1);
  EXPECT_GE(middle.gpu_ms, 100);
  EXPECT_GT(middle.kernel_ms, 0);
  EXPECT_GT(middle.upload_ms, 0);
  EXPECT_EQ(middle.rounds_ms.at("cpu").size(), 2);
  EXPECT_THAT(done.out, HasSubstr("flip on the device, then middle on the CPU"));
}

TEST(Chain, OffersNoPlanThatIsWrong) {
  const Finished done = chain_with("state", "--rounds 1 -i 1");
  const BestPlan plan = done.row().best_plan.value();
  EXPECT_EQ(plan.sides.at(0), plan.sides.at(1));
  EXPECT_THAT(done.row().warning, HasSubstr("the plan gpu cpu gpu is left out"));
}

TEST(Chain, MovesAnImageOnlyWhereItIsMissing) {
  // The last step reads the input again.
  const DataFlow flow{{{{0}, {1}}, {{1}, {2}}, {{0, 2}, {3}}}, {3}, 4};
  const auto moves = [&](Sides sides) {
    std::string text;
    for (const Action& action : actions_of(flow, sides)) {
      if (!action.is_step) text += (action.on_device ? "+" : "-") + std::to_string(action.index);
    }
    return text;
  };
  EXPECT_EQ(moves(0b000), "");
  EXPECT_EQ(moves(0b111), "+0-3");
  EXPECT_EQ(moves(0b101), "+0-1+2-3");
  EXPECT_EQ(moves(0b100), "+0+2-3");
  EXPECT_THAT(flow.crossing(1), ElementsAre(0, 1));
}

TEST(Chain, OfTheCatalogueSoaksAndStreams) {
  const std::string rows = " -f Letterbox --size 64x48 --set side=32 --set format=nv12";
  EXPECT_TRUE(run("--streamed --rounds 1 -i 2" + rows).row("opencv").median_ms(phase::streamed));
  EXPECT_EQ(shell("\"$OCLPERF\" soak --duration 0.3 --fps 20 --out s" + rows).exit_code, 0);
}

}  // namespace
}  // namespace oclperf::test
