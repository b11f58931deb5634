// The manual: its examples run, its links lead somewhere, and it names every flag, column and key.

#include <regex>
#include <set>

#include "harness/results/phases.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

const std::filesystem::path source = OCLPERF_SOURCE_DIR;

std::string page(const std::string& name) { return read_file(source / name); }

std::vector<std::string> pages(const std::string& holding = {}) {
  std::vector<std::string> names{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source / "docs")) {
    if (entry.path().extension() == ".md") names.push_back("docs" / entry.path().filename());
  }
  std::erase_if(names,
                [&](const auto& name) { return page(name).find(holding) == std::string::npos; });
  std::sort(names.begin(), names.end());
  return names;
}

std::set<std::string> found_in(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

/// Those of `names` that are not a word within code marks in `text`.
std::set<std::string> unnamed(std::set<std::string> names, const std::string& text) {
  EXPECT_GT(names.size(), 5);
  for (const std::string& code : found_in(text, "`([^`\n]+)`")) {
    for (const std::string& word : found_in(code, "([-\\w]+)")) names.erase(word);
  }
  return names;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, ExamplesRun) {
  // Each command's exit code, in the page's order. A finding is 1 only if PoCL 3.1 has that defect.
  const std::map<std::string, std::string> expected{
      {"README.md", "devices=0 run=0"},
      {"docs/compare.md", "compare=0 compare=0 ab=0"},
      {"docs/findings.md",
       "run=1 run=0 run=1 run=0 run=0 "
       "run=1 run=1 run=1 run=1 run=1 run=1 run=1 "
       "run=1 run=1 run=0 run=0 run=1 run=1 run=1 run=1 run=1"},
      {"docs/gating.md", "run=0 run=0 compare=0"},
      {"docs/h100.md", "run=0 run=0 run=0 run=0 run=0"},
      {"docs/history.md", "history=0 history=0 history=0"},
      {"docs/lab.md", "run=0 run=0 merge=0"},
      {"docs/recovery.md", "report=0 run=0"},
      {"docs/pipelines.md", "run=0"},
      {"docs/rank.md", "rank=0"},
      {"docs/reports.md", "report=0 report=0 report=0 report=0"},
      {"docs/tuning.md", "tune=0 run=0"},
      {"docs/your-kernel.md", "describe=0 describe=0 run=0 run=0 tune=0"}};
  const Folder folder;
  const Finished done =
      shell("\"$SOURCE/tests/manual/run_page.sh\" \"$SOURCE\"/" + GetParam(), folder);
  ASSERT_EQ(done.exit_code, 0) << done.out << done.err;
  EXPECT_EQ(one_line(read_file(folder / "exit_codes")), expected.at(GetParam()))
      << done.out << done.err;
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, testing::ValuesIn(pages("```sh\n")), [](const auto& each) {
  return std::regex_replace(std::filesystem::path(each.param).stem().string(), std::regex("-"),
                            "_");
});

TEST(Manual, QuotesItsExamplesWhole) {
  EXPECT_THAT(page("docs/your-kernel.md"), HasSubstr(page("examples/transpose.json")));
  EXPECT_THAT(page("docs/writing-a-case.md"), HasSubstr(page("examples/own_cases/median.cpp")));
  EXPECT_THAT(page("docs/library.md"), HasSubstr(page("examples/library/sharpen.cpp")));
}

TEST(Manual, LinksLeadToAPageAndItsHeading) {
  for (const std::string& name : pages()) {
    for (const std::string& link : found_in(page(name), R"(\]\(([^): ]+)\))")) {
      const std::size_t mark = link.find('#');
      const auto target =
          mark == 0 ? source / name : (source / name).parent_path() / link.substr(0, mark);
      ASSERT_TRUE(std::filesystem::exists(target)) << name << ": " << link;
      if (mark == std::string::npos) continue;
      std::string text = lower(read_file(target));
      std::erase_if(text, [](char c) { return c == '.' || c == '`'; });
      std::replace(text.begin(), text.end(), ' ', '-');
      EXPECT_NE(text.find("#-" + link.substr(mark + 1) + "\n"), std::string::npos)
          << name << ": " << link;
    }
  }
}

TEST(Manual, NamesEveryCommandAndFlag) {
  std::string manual;
  for (const std::string& name : pages()) manual += page(name);
  std::string help = shell("\"$OCLPERF\" --help").out;
  const std::set<std::string> commands = found_in(help, "\n  ([a-z]+) ");
  for (const std::string& command : commands)
    help += shell("\"$OCLPERF\" " + command + " --help").out;
  EXPECT_THAT(unnamed(commands, page("docs/usage.md")), IsEmpty());
  EXPECT_THAT(unnamed(found_in(help, "[ ,](--?[a-z][-a-z_]*)"), manual), IsEmpty());
}

TEST(Manual, NamesEveryColumnAndKey) {
  const Folder folder;
  shell(R"("$OCLPERF" -f Transpose --type 8UC1 --size 8x8 --rounds 2 --out out
           "$OCLPERF" compare out out -o c.csv --json c.json)",
        folder);
  const auto columns = [&](const char* name) {
    const std::string text = read_file(folder / name);
    const std::regex of_a_phase("(" + join(phase_keys(), "|") +
                                ")(_(old_ms|new_ms|ratio|low|high|verdict))");
    return found_in(std::regex_replace(text.substr(0, text.find('\n')), of_a_phase, "PHASE$2"),
                    "(\\w+)");
  };
  const std::string results = page("docs/results.md");
  EXPECT_THAT(unnamed(columns("out/results.csv"), results), IsEmpty());
  EXPECT_THAT(
      unnamed(found_in(page("harness/results/setting_table.hpp"), R"re(key = "(\w+)")re"), results),
      IsEmpty());
  EXPECT_THAT(unnamed(found_in(page("harness/results/fields.hpp"), R"re(\("(\w+)", )re"),
                      results + page("docs/tuning.md")),
              IsEmpty());
  const std::string compare = page("docs/compare.md");
  EXPECT_THAT(unnamed(columns("c.csv"), compare), IsEmpty());
  EXPECT_THAT(unnamed(found_in(read_file(folder / "c.json"), R"re("(\w+)":)re"),
                      compare + results + page("docs/method.md")),
              IsEmpty());
  EXPECT_THAT(unnamed(found_in(page("harness/manifest/manifest.cpp"), R"re(key == "(\w+)")re"),
                      page("docs/your-kernel.md") + page("docs/kernel-forms.md")),
              IsEmpty());
}

}  // namespace
}  // namespace oclperf::test
