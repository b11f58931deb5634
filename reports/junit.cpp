// Writes JUnit's XML, for results and for a comparison.

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "harness/results/json.hpp"
#include "harness/support/text.hpp"
#include "reports/compare/formats.hpp"
#include "reports/compare/phrases.hpp"
#include "reports/console.hpp"
#include "reports/exports.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// XML takes neither invalid UTF-8, which `dump` replaces, nor control characters.
std::string valid(const std::string& text) { return Json::parse(dump(text)); }

void set(pugi::xml_node node, const char* name, const std::string& text) {
  node.append_attribute(name) = valid(one_line(text)).c_str();
}

class Report {
 public:
  void begin_suite(const std::string& name, const std::vector<Fact>& facts) {
    suite_ = root_.append_child("testsuite");
    set(suite_, "name", name);
    for (const char* count : {"tests", "failures", "errors", "skipped"})
      suite_.append_attribute(count) = 0;
    pugi::xml_node properties = suite_.append_child("properties");
    for (const auto& [title, fact] : facts) {
      const pugi::xml_node property = properties.append_child("property");
      set(property, "name", title);
      set(property, "value", fact);
    }
  }

  /// `outcome` is `failure`, `error`, `skipped`, or empty for a pass.
  void add(const std::string& id, double ms, const std::string& outcome,
           const std::string& message) {
    pugi::xml_node test = suite_.append_child("testcase");
    set(test, "classname", id.substr(0, id.find('/')));
    set(test, "name", id);
    set(test, "time", fmt::format("{:.9f}", ms / 1000));
    count("tests");
    if (!outcome.empty()) {
      set(test.append_child(outcome.c_str()), "message", message);
      count(outcome == "skipped" ? outcome : outcome + "s");
    } else if (!message.empty()) {
      test.append_child("system-out").text() = valid(one_line(message)).c_str();
    }
  }

  void end_suite(const std::string& summary) {
    suite_.append_child("system-out").text() = valid(summary).c_str();
  }

  [[nodiscard]] std::string text() const {
    std::ostringstream stream;
    document_.save(stream, " ");
    return stream.str();
  }

 private:
  void count(const std::string& name) {
    pugi::xml_attribute attribute = suite_.attribute(name.c_str());
    attribute = attribute.as_int() + 1;
  }

  pugi::xml_document document_;
  pugi::xml_node root_ = document_.append_child("testsuites");
  pugi::xml_node suite_;
};

std::string outcome_of(const Row& row, bool strict) {
  if (!row.is_finding(strict)) return row.status == Status::ok ? "" : "skipped";
  return row.status > Status::inaccurate ? "error" : "failure";
}

}  // namespace

std::string format_junit(std::span<const Results> runs) {
  Report report;
  for (const Results& results : runs) {
    report.begin_suite(fmt::format("oclperf {} {}", results.label, results.environment.device.name),
                       describe_setting(results));
    if (!results.complete) report.add("oclperf/complete", 0, "error", "the run is incomplete");
    for (const Row& row : results.rows) {
      const std::string outcome = outcome_of(row, results.settings.strict);
      report.add(row.id, row.median_ms(phase::gpu).value_or(0), outcome,
                 outcome.empty() ? caveats_of(row)
                                 : fmt::format("{}{}: {}", row.known ? "known, " : "",
                                               to_string(row.status), failure_message(row)));
    }
    report.end_suite(format_summary(results));
  }
  return report.text();
}

std::string format_junit(const Comparison& comparison) {
  std::vector<Fact> facts;
  if (!comparison.machine.empty()) facts.emplace_back("Machine", comparison.machine);
  for (const std::string& run : comparison.old_runs) facts.emplace_back("Old", run);
  facts.emplace_back("New", comparison.new_run);
  for (const std::string& warning : comparison.warnings) facts.emplace_back("Warning", warning);
  Report report;
  report.begin_suite("oclperf compare", facts);
  if (!comparison.too_blunt.empty())
    report.add("oclperf/must-detect", 0, "error", too_blunt_text(comparison));
  for (const RowChange& row : comparison.rows) {
    const PhaseChange* change = row.deciding_phase();
    std::vector<std::string> parts{std::string(to_string(row.verdict)),
                                   change == nullptr ? "" : change->key + " " + ratio_text(*change),
                                   row_notes(row)};
    std::erase(parts, "");
    const bool undecided = row.verdict == Verdict::inconclusive || row.new_status != Status::ok;
    report.add(row.id, change == nullptr ? 0 : change->new_ms,
               row.fails_gate() ? "failure"
               : undecided      ? "skipped"
                                : "",
               join(parts, "; "));
  }
  report.end_suite(counts_text(comparison) + '\n' + gate_text(comparison));
  return report.text();
}

}  // namespace oclperf::reports
