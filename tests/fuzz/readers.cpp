// libFuzzer's entry to each reader of users' input. OCLPERF_READER names one; scripts/fuzz.sh runs
// them all. A reader may refuse its input with a UsageError, and do nothing else that is abnormal.

#include <cstdlib>

#include "harness/case/perftest.hpp"
#include "harness/manifest/attach.hpp"
#include "harness/results/journal.hpp"
#include "harness/run/plan.hpp"
#include "harness/support/text.hpp"
#include "reports/console.hpp"
#include "reports/csv.hpp"
#include "reports/exports.hpp"
#include "reports/import/load.hpp"

namespace oclperf {
namespace {

PERFTEST(Blur, sizes(), types(CV_8UC1, CV_8UC4), axis("ksize", 3), option("sigma", 0.5),
         borders(cv::BORDER_CONSTANT)) {
  auto src = test.input(uniform(0, 256));
  auto dst = test.output(exact());
  test.param("weights", cv::Matx13f(1, 2, 1));
  test.opencv([=](auto& m) { m[src].copyTo(m[dst]); });
}

/// What was read must also be fit to show.
void show(const Results& results) {
  reports::format_console(results);
  reports::format_csv(results);
  reports::format_classic(results);
  reports::format_markdown(std::span(&results, 1));
}

void load(const std::string& text) {
  static const std::vector<Row> catalogue =
      rows_of(make_plan(Registry::declared(), {"full", {}, {}, {}}));
  for (const Results& results : reports::parse_any_results(text, {catalogue})) show(results);
}

void read(std::string_view reader, const std::string& text) {
  if (reader == "results") {
    show(parse_results(text, text.size() % 2 == 0 ? Samples::keep : Samples::drop));
  } else if (reader == "journal") {
    show(replay_journal(text));
  } else if (reader == "csv") {
    if (text.find_first_of("<{") > 0) load(text);
  } else if (reader == "xml") {
    load("<" + text);
  } else if (reader == "gbench") {
    load("{" + text);
  } else if (reader == "values") {  // --size, --type, --set and --shard, one a line
    const std::vector<std::string> lines = split(text, '\n');
    shard_of(make_plan(Registry::declared(), {"quick", {}, {}, {lines.begin() + 1, lines.end()}}),
             Shard::parse(lines.front()));
  } else if (reader == "manifest") {
    Case blur = Registry::declared().at("Blur");
    attach(blur, Manifest::parse(text, "fuzzed.json"), "");
    Registry amended;
    amended.add(blur);
    make_plan(amended, {"quick", {}, {}, {}});
  } else {
    std::abort();
  }
}

}  // namespace
}  // namespace oclperf

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    oclperf::read(std::getenv("OCLPERF_READER"), {data, size});
  } catch (const oclperf::UsageError&) {
    return 0;
  }
  return 0;
}
