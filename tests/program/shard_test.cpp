// A run in shards, and their merge.

#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string shard_rows = "\"$OCLPERF\" -v -f Add --size 8x8,64x48,16x16 ";

class Shards : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(
        shell("for i in 1 2 3; do " + shard_rows + "--shard $i/3 --out $i || exit; done", folder_)
            .exit_code,
        0);
  }

  Finished merge(const std::string& inputs) {
    return shell("\"$OCLPERF\" merge --out out " + inputs, folder_);
  }

  void expect_refused(const std::string& inputs, const char* cause) {
    const Finished done = merge(inputs);
    EXPECT_EQ(done.exit_code, 2) << inputs;
    EXPECT_THAT(done.err, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(folder_ / "out"));
  }

  Folder folder_;
};

TEST_F(Shards, MergeIntoTheWholePlanInItsOrder) {
  const Finished done = merge("3 1 2");
  ASSERT_EQ(done.exit_code, 0) << done.err;
  EXPECT_TRUE(done.results.complete);
  std::string ids;
  for (const Row& row : done.results.rows) ids += row.id + '\n';
  EXPECT_EQ(ids, shell(shard_rows + "--list").out);
  EXPECT_EQ(shell("wc -l <out/results.csv", folder_).out, "7\n");
  EXPECT_THAT(merge("3 1 2").err, HasSubstr("already holds results"));
}

TEST_F(Shards, ThatAreMissingDoubledOrUnfinishedAreNamed) {
  expect_refused("1 3", "shard 2/3 is missing");
  expect_refused("2", "shards 1/3, 3/3 are missing");
  expect_refused("1 2 3 ./2", "shard 2/3 is doubled: 2 and ./2");
  shell("rm 3/results.*; sed -i '$d' 3/journal.jsonl", folder_);
  expect_refused("1 2 3", "3 is unfinished");
  const Finished done = merge("1 3 --partial");
  EXPECT_FALSE(done.results.complete);
  EXPECT_EQ(done.results.rows.size(), 4);
  EXPECT_THAT(done.warnings(), HasSubstr("shard 2/3 is missing"));
}

TEST_F(Shards, OfAnotherDriverOrSelectionDoNotMix) {
  shell(shard_rows + "--shard 3/3 --out driver --driver \"$DRIVER\"; " + shard_rows +
            "--shard 3/3 --out fewer --type 8UC1; " + shard_rows +
            "--shard 3/4 --out four; sed 's/\"name\": \"/&other /' 3/results.json >device.json",
        folder_);
  expect_refused("1 2 driver", "device.driver_hash");
  expect_refused("1 2 device.json", "device.name");
  expect_refused("1 2 fewer", "its selection of rows");
  expect_refused("1 2 four", "number of shards (4, not 3)");
  expect_refused("1 2 3/results.csv", "holds no rounds");
}

TEST(Shard, ABadOneIsRefused) {
  for (const std::string shard :
       {"0/3", "4/3", "1", "1/2/3", "a/b", "1/7", "1/99999999999999999999"}) {
    EXPECT_EQ(shell(shard_rows + "--list --shard " + shard).exit_code, 2) << shard;
  }
}

}  // namespace
}  // namespace oclperf::test
