// Past a stated limit, the program refuses, and within 2 GB of memory.

#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

void expect_refused(const std::string& prepare, const std::string& arguments, const char* cause) {
  // AddressSanitizer reserves terabytes of addresses.
  const std::string cap = sanitized ? "" : "ulimit -v 2000000; ";
  const Finished done =
      shell(prepare + "\n" + cap + "OPENBLAS_NUM_THREADS=1 \"$OCLPERF\" " + arguments);
  EXPECT_EQ(done.exit_code, 2) << arguments;
  EXPECT_THAT(done.err, HasSubstr(cause)) << arguments;
}

TEST(Limits, OfAnImage) {
  expect_refused("", "-f Add --size 65537x1", "1 to 65536");
  expect_refused("echo 'P6 20000 20000 255 ' >big.ppm", "-f Add --image big.ppm", "pixels");
}

TEST(Limits, OfAPlan) {
  expect_refused("", "list --suite full --size $(seq -s, -f %gx9 9000) --set roi=$(seq -s, 1000)",
                 "100000 rows");
  expect_refused("", "list --suite full --size $(seq -s, -f %gx9 9000)", "100000 rows");
}

TEST(Limits, OfAFile) {
  expect_refused("echo '{' >a; truncate -s 2001M a", "report a", "larger than 2000 MiB");
  expect_refused("echo '<a>' >a; truncate -s 33M a", "report a", "larger than 32 MiB");
  expect_refused("echo id,status >a; truncate -s 65M a", "report a", "larger than 64 MiB");
  expect_refused("", "report /dev/zero", "larger than 256 MiB");
  expect_refused("(echo id,status,gpu_ms; yes a,ok,1 | head -200001) >a", "report a",
                 "200000 rows");
}

TEST(Limits, OfNesting) {
  expect_refused(R"sh(deep() { yes "$1" | head -100000 | tr -d '\n'; }
      echo "{\"format\":\"oclperf-results\",\"version\":1,\"x\":$(deep [)$(deep ])}" >a)sh",
                 "report a", "64 levels");
  expect_refused("(yes '<a>' | head -100000; yes '</a>' | head -100000) >a", "report a",
                 "64 levels");
}

TEST(Limits, OfARegex) {
  expect_refused("", "list -f $(seq -s '' 1000)", "2000 characters");
  expect_refused("", "list -f '(.*.*)*@'", "no row");
  expect_refused("", "list -f '(a{999}){999}'", "no row");
  expect_refused("", "list -f '((ab){999}){999}'", "bad regex");
}

}  // namespace
}  // namespace oclperf::test
