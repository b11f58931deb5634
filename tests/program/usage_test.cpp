// Bad input, missing devices, and the commands that measure nothing.

#include <nlohmann/json.hpp>

#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

TEST(Usage, BadInputIsExit2WithItsCauseBeforeAnythingRuns) {
  const Folder folder;
  write_file(folder / "text.png", "no picture");
  write_file(folder / "huge.ppm", "P6 20000 20000 255\n");
  write_file(folder / "torn.ppm", "P6 200 200 255\nabc");
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"--size 100", "bad size '100'"},
      {"--size 0x5", "a side is 1 to 65536"},
      {"--size 99999999999x5", "a side is 1 to 65536"},
      {"--type 9UC1", "bad type '9UC1'"},
      {"-f '('", "bad regex '('"},
      {"--exclude '['", "bad regex '['"},
      {"-f Nothing", "no row of the full suite matches"},
      {"-f Add --set ksize=3", "no selected case has an axis 'ksize'"},
      {"-f Blur --set ksize=big", "bad ksize 'big'"},
      {"-f Blur --set ksize", "write AXIS=VALUE"},
      {"-f WarpAffine --set interp=best", "one of nearest, linear, cubic"},
      {"--suite slow", "bad suite 'slow'"},
      {"--rounds 0", "--rounds"},
      {"--timeout nan", "--timeout"},
      {"-t 1 -b 2", "--xbottom"},
      {"--frobnicate", "--frobnicate"},
      {"--driver nowhere.icd", "names no driver"},
      {"--image missing.png", "cannot read the image missing.png"},
      {"--image text.png", "cannot read the image text.png"},
      {"--image huge.ppm", "is more than"},
      {"--image torn.ppm", "damaged"}};
  for (const auto& [flags, cause] : mistakes) {
    // With no driver at all, anything that got as far as the device would be exit 3.
    const Finished done = shell("OCL_ICD_VENDORS=. \"$OCLPERF\" --out out " + flags, folder);
    EXPECT_EQ(done.exit_code, 2) << flags;
    EXPECT_THAT(done.err, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(folder / "out")) << flags;
  }
}

TEST(Usage, NoDeviceIsExit3WithWhatToInstallOrSet) {
  for (const char* vendors : {"OCL_ICD_VENDORS=.", "OCL_ICD_VENDORS=libnothing.so.1"}) {
    const Finished done = run("-f Add", vendors);
    EXPECT_EQ(done.exit_code, 3);
    EXPECT_THAT(done.err, HasSubstr("pocl-opencl-icd"));
    EXPECT_THAT(done.err, HasSubstr("--driver"));
  }
  const Finished done = run("-f Add -d gpu");
  EXPECT_EQ(done.exit_code, 3);
  EXPECT_THAT(done.err, HasSubstr("no OpenCL device fits -d gpu"));
}

TEST(Usage, OutputThatCannotBeWrittenIsExit3) {
  const Finished done = shell("touch file; \"$OCLPERF\" -f Add --out file/out");
  EXPECT_EQ(done.exit_code, 3);
  EXPECT_THAT(done.err, HasSubstr("cannot write to file/out"));
}

TEST(Usage, ListNeedsNoDevice) {
  for (const std::string command : {"list", "-l", "run --list"}) {
    const Finished done = shell("OCL_ICD_VENDORS=. \"$OCLPERF\" " + command +
                                " -f gaussianblur --exclude native --size 4000X4000 --type cv_8u");
    EXPECT_EQ(done.out, "GaussianBlur/size=4000x4000/type=8UC1/ksize=9/opencv\n") << done.err;
  }
}

TEST(Usage, DevicesListsThoseOfEveryDriverInAFolder) {
  NEEDS(oclgrind);
  const Folder folder;
  write_file(folder / "a.icd", std::string(pocl) + "\r\n");
  write_file(folder / "b.icd", OCLPERF_OCLGRIND_DRIVER);
  const auto list =
      nlohmann::json::parse(shell("\"$OCLPERF\" devices --json --driver .", folder).out);
  ASSERT_EQ(list.size(), 2);
  EXPECT_EQ(list[0]["platform"], "Portable Computing Language");
  EXPECT_EQ(list[1]["platform"], "Oclgrind");
  EXPECT_THAT(shell("\"$OCLPERF\" devices").out, ContainsRegex("^0: .*\\(cpu\\), the default"));
}

}  // namespace
}  // namespace oclperf::test
