// Known defects: a case's own marks, and a user's list.

#include "harness/results/known.hpp"

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

Finished excused(const std::string& arguments, const Folder& folder = {}) {
  return shell("\"$FAULTY\" -v --out out -f Excused " + arguments, folder);
}

TEST(Known, AMarkCoversOnlyItsPlatformValuesAndStatusAndNeverANativeRow) {
  const Finished done = excused("");
  for (const Row& row : done.results.rows) {
    EXPECT_EQ(row.status, Status::inaccurate);
    EXPECT_EQ(row.known, row.id.ends_with("mark=fits/opencv")) << row.id;
  }
  EXPECT_THAT(done.row("fits/opencv").message, HasSubstr("docs/findings.md: A title"));
  EXPECT_EQ(done.exit_code, 1);
}

TEST(Known, FailsOnlyAStrictRun) {
  EXPECT_EQ(excused("--set mark=fits --exclude native").exit_code, 0);
  EXPECT_EQ(excused("--set mark=fits --exclude native --strict").exit_code, 1);
}

TEST(Known, TheCsvOfAnEarlierRunWillDoAsAList) {
  const Folder folder;
  ASSERT_EQ(excused("--set mark=none", folder).exit_code, 1);
  std::filesystem::rename(folder / "out", folder / "first");
  EXPECT_EQ(excused("--set mark=none --known first/results.csv", folder).exit_code, 0);
}

TEST(Known, ABadListIsRefusedBeforeAnythingRuns) {
  const Folder folder;
  write_file(folder / "list", "Blur\nSobel innacurate\n");
  const Finished done = excused("--known list", folder);
  EXPECT_EQ(done.exit_code, 2);
  EXPECT_THAT(done.err, HasSubstr("list: line 2: 'innacurate' is neither a status"));
}

TEST(Known, EverySpellingOfAListCoversTheSameRows) {
  DeviceInfo device;
  device.platform = "NVIDIA CUDA";
  for (const char* text :
       {"# ours\nBlur inaccurate platform=nvidia  # since 550\n\nSobel/.*/ksize=5\n",
        "blur,INACCURATE,platform=\"NVIDIA CUDA\"\r\nsobel/.*/ksize=5\r\n",
        "Our list;;\n;;\nID;Status;Platform\nBlur;Inaccurate;NVIDIA\n\"Sobel/.*/ksize=5\";;\n"}) {
    const KnownList list = KnownList::parse(text);
    EXPECT_TRUE(list.covers("Blur/size=1x1/opencv", Status::inaccurate, device)) << text;
    EXPECT_FALSE(list.covers("Blur/size=1x1/opencv", Status::crashed, device));
    EXPECT_FALSE(list.covers("Blur/size=1x1/opencv", Status::inaccurate, {}));
    EXPECT_FALSE(list.covers("GaussianBlur/size=1x1/opencv", Status::inaccurate, device));
    EXPECT_TRUE(list.covers("Sobel/size=1x1/ksize=5/native", Status::crashed, {}));
    EXPECT_FALSE(list.covers("Sobel/size=1x1/ksize=51/native", Status::crashed, {}));
  }
}

}  // namespace
}  // namespace oclperf::test
