// Manifests and kernels as users write them, mistakes included.

#include <nlohmann/json.hpp>

#include "harness/support/files.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::string right = "dst[i] = ~src[i];";

/// `body` is on line 3.
std::string kernel(const std::string& body, const std::string& more_parameters = {}) {
  return "kernel void invert(global uchar* src, global uchar* dst" + more_parameters +
         ") {\n  const int i = get_global_id(0);\n  " + body + "\n}\n";
}

/// One that is right for `kernel`, with `changes` merged into it.
std::string manifest(const std::string& changes = "{}") {
  auto json =
      nlohmann::json::parse(R"({"case": "bitwise_not", "impl": "mine", "set": {"type": "8UC1"},
    "source": "k.cl", "kernel": "invert", "args": ["input0", "output0"], "global": ["width * height"]})");
  json.merge_patch(nlohmann::json::parse(changes));
  return json.dump(1);
}

/// The files go into a folder that is not the current one.
Finished verify(const std::map<std::string, std::string>& files, const std::string& flags = {}) {
  const Folder folder;
  std::filesystem::create_directories(folder / "my files/lib");
  for (const auto& [name, text] : files) write_file(folder / ("my files/" + name), text);
  return shell("\"$OCLPERF\" --kernel 'my files/m.json' -v --size 64x48 --out out " + flags,
               folder);
}

Row outcome(const std::string& source, const std::string& changes = "{}",
            const std::string& flags = {}) {
  return verify({{"m.json", manifest(changes)}, {"k.cl", source}}, flags).row();
}

void expect(const Row& row, Status status, const std::string& pattern = {}) {
  EXPECT_EQ(row.status, status) << row.message;
  EXPECT_THAT(row.message, ContainsRegex(pattern));
}

TEST(UserKernel, ThatDoesNotCompileGivesTheLogWithItsOwnLines) {
  const Finished done = verify({{"m.json", manifest()},
                                {"lib/a.h", "\n\n\n\n\nint f() { return lost; }\n"},
                                {"k.cl", "#include \"lib/a.h\"\n" + kernel("dst[i] = oops;")}});
  EXPECT_EQ(done.exit_code, 1);
  expect(done.row(), Status::error, "a.h:6:.*lost.*k.cl:4:.*oops");
  expect(outcome(kernel(right), R"({"kernel": "other"})"), Status::error, "other");
}

TEST(UserKernel, ThatMissesAPixelIsToldWhich) {
  expect(outcome(kernel("if (i != 64 * 7 + 5) " + right)), Status::inaccurate, "x=5,? y=7");
}

TEST(UserKernel, ThatWritesOutsideItsBufferIsToldWhere) {
  expect(outcome(kernel(right + "if (i == 0) dst[64 * 48 + 2] = 1;")), Status::inaccurate,
         "past the end.*3074");
  expect(outcome(kernel(right + "if (i == 0) dst[-1] = 1;")), Status::inaccurate, "before");
  expect(outcome(kernel(right + "if (i == 0) src[64 * 48] = 1;")), Status::inaccurate, "input");
}

TEST(UserKernel, ThatNeverEndsIsATimeout) {
  expect(outcome(kernel("for (;;) ((volatile global uchar*)dst)[i]++;"), "{}", "--timeout 8"),
         Status::timeout);
}

TEST(UserKernel, WrongArgumentsAreNamed) {
  const std::string source = kernel(right, ", int n");
  const auto with = [&](const std::string& args) {
    return outcome(source, R"({"args": [)" + args + "]}");
  };
  expect(with(R"("input0", "output0")"), Status::error,
         "m.json: args: it has 2, and the kernel takes 3");
  expect(with(R"("input0", "output0", "float:1")"), Status::error,
         "args.2.: it is float:1, and the kernel takes int n");
  expect(with(R"("input0", "long:1", "int:1")"), Status::error, "args.1.: .*global uchar. dst");
  expect(with(R"("input0", "local:8", "int:1")"), Status::error, "args.1.: it is local:8");
  expect(with(R"("input0", "output0", "input0")"), Status::error, "args.2.: it is input0");
}

TEST(UserKernel, TakesScalarsOfEveryType) {
  const std::string source = kernel(
      "if (a == -3 && b == 65535 && c == 1L << 40 && d == 0.25 && all(e == (float3)(64, 48, 1)) && "
      "all(f == (uchar16)(7)) && N == 5) " +
          right,
      ", char a, ushort b, long c, double d, float3 e, uchar16 f, local int* g");
  expect(
      outcome(
          source,
          R"({"options": "-DN={ceil(width / 15)}", "args": ["input0", "output0", "char:-3", "ushort:65535",
    "long:2^40", "double:1/4", "float3:width, height, channels", "uchar16:7", "local:64"]})"),
      Status::ok);
}

TEST(UserKernel, TakesARegionOnlyIfItIsToldTheOffsets) {
  expect(outcome(kernel(right), "{}", "--set roi=3"), Status::skipped, "offset");
  expect(
      outcome(
          kernel("const int at = start + get_global_id(1) * step_bytes + i; dst[at] = ~src[at];",
                 ", int start, int step_bytes"),
          R"({"args": ["input0", "output0", "int:input0_offset", "int:input0_step"], "global": ["width", "height"]})",
          "--set roi=3"),
      Status::ok);
}

TEST(Manifest, SavedOnWindowsWorks) {
  const auto saved = [](const std::string& text) {
    std::string result = "\xEF\xBB\xBF";
    for (const char c : text) result += c == '\n' ? "\r\n" : std::string(1, c);
    return result;
  };
  const Finished done =
      verify({{"m.json",
               saved("// mine\n" +
                     manifest(R"({"source": "lib\\k.cl", "case": null, "Case": "Bitwise_Not"})"))},
              {"lib/not.h", saved("#define NOT(x) \\\n  ~(x)\n")},
              {"lib/k.cl", saved("#include \"not.h\"\n" + kernel("dst[i] = NOT(src[i]);"))}});
  expect(done.row(), Status::ok);
}

TEST(Manifest, AMistakeIsExitTwoAndNamesTheFileAndTheKey) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {manifest(R"({"globl": [1]})"), "unknown key 'globl'; did you mean global?"},
      {manifest(R"({"case": "bitwise_nt"})"),
       "case: unknown case 'bitwise_nt'; did you mean bitwise_not?"},
      {manifest(R"({"set": {"typ": "8UC1"}})"), "set: unknown axis 'typ'; did you mean type?"},
      {manifest(R"({"global": ["widht"]})"),
       "global[0]: unknown name 'widht'; did you mean width?"},
      {manifest(R"j({"global": ["width / (height - 48)", 1]})j"),
       "global[0]: 'width / (height - 48)' divides by zero"},
      {manifest(R"({"global": [0]})"), "global[0]: 0 is no size"},
      {manifest(R"({"args": ["inpt0"]})"),
       "args[0]: unknown buffer or param 'inpt0'; did you mean input0?"},
      {manifest(R"({"args": ["width"]})"), "args[0]: a number needs its type"},
      {manifest(R"({"args": ["uchar:256"]})"), "args[0]: 256 is no uchar"},
      {manifest(R"({"options": "-DA={width"})"), "options: a { is never closed"},
      {manifest(R"({"local": [1, 1]})"), "local: it has 2 sizes, and global has 1"},
      {manifest(R"({"kernel": null})"), "kernel: this key is missing"},
      {manifest(R"({"source": "gone.cl"})"), "source: "},
      {manifest(R"({"impl": "opencv"})"), "impl: bitwise_not already has an impl opencv"},
      {manifest(R"({"tune": {"T": ["4", 8.0, 2.5]}})"), "tune: '2.5' is no whole number"},
      {manifest(R"({"version": 2})"), "version: this oclperf reads version 1"},
      {manifest(R"({"requires": ")" + std::string(1001, '1') + "\"}"),
       "requires[0]: an expression may have 1000 characters"},
      {R"({"case": 1, "case": 2})", "the key \"case\" is given twice"},
      {"{\n\"case\" 1}", "parse error at line 2"},
      {std::string(100000, '['), "it nests more than 64 levels deep"}};
  for (const auto& [text, message] : mistakes) {
    const Finished done = verify({{"m.json", text}, {"k.cl", kernel(right)}});
    EXPECT_EQ(done.exit_code, 2) << message;
    EXPECT_THAT(done.err, HasSubstr("my files/m.json: " + message));
  }
}

}  // namespace
}  // namespace oclperf::test
