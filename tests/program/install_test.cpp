// `cmake --install`, the Debian packages, and projects with cases of their own.

#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string install =
    R"(set -e; cmake --install "${OCLPERF%/*}" --prefix "$PWD/first" >/dev/null; mv first usr
)";

void expect_own_program(const Finished& done) {
  ASSERT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_EQ(done.row().id, "Median/size=64x48/type=8UC1/ksize=3/opencv");
  EXPECT_EQ(done.row().status, Status::ok);
  EXPECT_GT(done.row().median_ms(phase::kernel).value_or(0), 0);
}

TEST(Installed, RunsFromWhereverItIsMoved) {
  const Finished done = shell(install + R"(
    usr/bin/oclperf --kernel usr/share/doc/oclperf/examples/warp.json --size 64x48 -v --out out)");
  ASSERT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_EQ(done.row("quads").status, Status::ok);
}

TEST(Installed, FindsSamplesInTheUsersCache) {
  const Folder folder;
  const std::string canny =
      R"(XDG_CACHE_HOME=$PWD/cache usr/bin/oclperf list -f Canny --missing-samples)";
  EXPECT_EQ(shell(install + canny, folder).out, folder / "cache/oclperf/samples/aloeL.jpg\n");
  const Finished found =
      shell(R"(mkdir -p cache/oclperf; cp -rL "${OCLPERF%/*}/samples" cache/oclperf
    XDG_CACHE_HOME=$PWD/cache usr/bin/oclperf-samples && )" +
                canny,
            folder);
  EXPECT_EQ(found.exit_code, 0) << found.err;
  EXPECT_EQ(found.out + found.err, "");
}

TEST(Installed, HasAManPageAndCompletion) {
  const Folder folder;
  const std::string man = shell(install + "cat usr/share/man/man1/oclperf.1", folder).out;
  EXPECT_THAT(man, HasSubstr(".SS describe\n"));
  EXPECT_THAT(man, HasSubstr(".B \\-\\-kernel MANIFEST"));
  const auto completed = [&](const std::string& words) {
    return shell(R"(bash -c '. usr/share/bash-completion/completions/oclperf
      COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _oclperf "$1" "${@: -1}" "${@: -2:1}"
      echo "${COMPREPLY[*]}"' - usr/bin/oclperf )" +
                     words,
                 folder)
        .out;
  };
  EXPECT_EQ(completed("de"), "devices describe\n");
  EXPECT_EQ(completed("compare --th"), "--threshold\n");
  EXPECT_EQ(completed("-f Gau"), "GaussianBlur\n");
  EXPECT_EQ(completed("report --format j"), "junit\n");
}

TEST(Package, NamesWhatTheProgramLoads) {
  const Finished done =
      shell(R"(set -e; cpack --config "${OCLPERF%/*}/CPackConfig.cmake" -B "$PWD" >&2
    dpkg-deb -f oclperf_*.deb Depends; dpkg-deb -c oclperf_*.deb; dpkg-deb -c oclperf-dev_*.deb)");
  ASSERT_EQ(done.exit_code, 0) << done.err;
  for (const char* part : {"libopencv-core", "libmuparser", "opencl-icd", "./usr/bin/oclperf\n",
                           "/man1/oclperf.1", "/completions/oclperf\n", "/oclperfConfig.cmake\n"})
    EXPECT_THAT(done.out, HasSubstr(part));
}

TEST(OwnCases, BuildAgainstTheInstalledPackage) {
  if (sanitized) GTEST_SKIP() << "the installed libraries would need the sanitizers' flags";
  expect_own_program(shell(install + R"(
    cmake -G Ninja -S usr/share/doc/oclperf/examples/own_cases -B own -DCMAKE_PREFIX_PATH="$PWD/usr"
    cmake --build own
    own/own_cases --size 64x48 --rounds 2 --out out)"));
}

TEST(OwnCases, BuildWithFetchContent) {
  if (sanitized) GTEST_SKIP() << "it builds without the sanitizers";
  // The fetched project compiles one module and the user's case. The other libraries are taken from
  // this build, whose sources are the same, and the fetched project's own command links them.
  expect_own_program(shell(R"sh(set -e
    git init -q -b main origin
    for part in CMakeLists.txt cmake include harness reports kernels cases; do cp -r "$SOURCE/$part" origin; done
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm copy
    cmake -G Ninja -S "$SOURCE/examples/own_cases" -B own -DOCLPERF_GIT="file://$PWD/origin" -DCMAKE_BUILD_TYPE=None
    ninja -C own -t targets all | grep -q ^oclperf_cases:
    if ninja -C own -n | grep oclperf_cases; then exit 1; fi
    for module in kernels harness reports; do cp "${OCLPERF%/*}/$module"/*.a own/_deps/oclperf-build/$module; done
    rm own/_deps/oclperf-build/harness/liboclperf_support.a
    ninja -C own oclperf_support CMakeFiles/own_cases.dir/median.cpp.o
    (cd own && ninja -t commands -s own_cases | sh)
    own/own_cases --size 64x48 --rounds 2 --out out)sh"));
}

TEST(OwnCases, KeepTheCatalogueAndReplaceACaseOfTheirName) {
  if (sanitized) GTEST_SKIP() << "the installed libraries would need the sanitizers' flags";
  const Folder folder;
  const Finished done = shell(install + R"(
    cmake -G Ninja -S "$SOURCE/tests/projects/with_catalogue" -B own -DCMAKE_PREFIX_PATH="$PWD/usr"
    cmake --build own
    own/with_catalogue -v --size 64x48 --type 8UC1 -f Add -f Flip -f Darken -f 'Blur/.*native' --out out)",
                              folder);
  ASSERT_EQ(done.exit_code, 0) << done.out << done.err;
  for (const char* id :
       {"Darken/", "Flip/", "Add/size=64x48/type=8UC1/mine=1/opencv", "GaussianBlur/"})
    EXPECT_EQ(done.row(id).status, Status::ok);
  EXPECT_EQ(done.row("Add/").param("mine"), "1");
}

TEST(Released, AProgramWrittenAgainstItsHeadersBuildsAndRuns) {
  if (sanitized) GTEST_SKIP() << "the installed libraries would need the sanitizers' flags";
  const Finished done = shell(install + R"(
    cmake -G Ninja -S "$SOURCE/tests/released/program" -B own -DCMAKE_PREFIX_PATH="$PWD/usr" >&2
    cmake --build own >&2
    OPENCV_OPENCL_CACHE_ENABLE=0 own/released "$SOURCE/tests/released/results.json"
    cd usr/include/oclperf
    find . -name '*.hpp' ! -path './detail/*' ! -path ./perftest.hpp ! -path ./kernels.hpp -printf '%P\n' |
      grep -vxFf "$SOURCE/tests/released/program/headers.txt" || true)");
  EXPECT_EQ(done.exit_code, 0) << done.err;
  EXPECT_EQ(done.out, "Negate/size=16x8/type=8UC1/opencv ok 6\n4 rows, passes\n");
}

}  // namespace
}  // namespace oclperf::test
