// Where and how a run was measured, in words.

#include <fmt/core.h>

#include <set>

#include "harness/support/text.hpp"
#include "reports/summary/overview.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// `ab` gives suspects more rounds than other rows, and a run may have been stopped.
std::string describe_rounds(const Results& results) {
  std::set<int> counts;
  for (const Row& row : results.rows) {
    if (row.status == Status::ok) counts.insert(row.rounds_run);
  }
  if (counts.empty()) counts.insert(results.settings.rounds);
  const std::string most = counted(*counts.rbegin(), "round");
  return counts.size() == 1 ? most : fmt::format("{} to {}", *counts.begin(), most);
}

std::string describe_run(const Results& results) {
  const Settings& settings = results.settings;
  std::string text = "one check a row, no timing";
  if (!settings.verify) {
    text = fmt::format("medians of {}, {} data caches{}", describe_rounds(results),
                       settings.cold ? "cold" : "warm",
                       settings.cold_compile ? ", empty compile caches" : "");
  }
  if (!settings.verify && results.kernel_clock == kernel_clocks::busy)
    text += ", kernels timed on a busy device";
  if (!settings.shard.empty()) text += ", shard " + settings.shard;
  if (!settings.tuned.empty()) text += ", tuned by " + settings.tuned;
  return settings.image.empty() ? text : text + ", on " + settings.image;
}

std::string one_core_note(const Results& results) {
  const CpuInfo& cpu = results.environment.cpu;
  std::set<std::string> cases;
  std::size_t rows = 0;
  for (const Row& row : results.rows) {
    if (!row.counts_in_summary() || !used_one_core(row, cpu)) continue;
    cases.insert(row.case_name);
    ++rows;
  }
  if (rows == 0) return {};
  return fmt::format("The CPU side used one core of {} in {} ({}), which flatters the device.",
                     std::max(cpu.cores, cpu.threads), counted(rows, "row"),
                     some_of({cases.begin(), cases.end()}));
}

/// The parts that are known: an imported file may lack any of them.
std::string known_parts(const std::vector<std::pair<std::string, bool>>& parts) {
  std::vector<std::string> known;
  for (const auto& [text, is_known] : parts) {
    if (is_known) known.push_back(text);
  }
  return join(known, ", ");
}

}  // namespace

std::vector<Fact> describe_setting(const Results& results) {
  const auto& [device, cpu, opencv, os, program] = results.environment;
  std::vector<Fact> facts{
      {"Label", results.label},
      {"Device",
       known_parts({{fmt::format("{} ({})", device.name, device.type), !device.name.empty()},
                    {device.platform, !device.platform.empty()},
                    {"driver " + device.driver_version, !device.driver_version.empty()}})},
      {"CPU", known_parts({{cpu.name, !cpu.name.empty()},
                           {counted(cpu.threads, "thread"), cpu.threads > 0},
                           {"OpenCV " + opencv.version, !opencv.version.empty()}})},
      {"Run", results.imported_from.empty() ? describe_run(results)
                                            : "read from " + describe_origin(results)},
      {"Limits", results.ceilings ? describe_ceilings(*results.ceilings) : ""}};
  std::erase_if(facts, [](const Fact& fact) { return fact.second.empty(); });
  std::vector<std::string> loosened;
  for (const Row& row : results.rows) {
    if (!looser_bar_note(row).empty()) loosened.push_back(row.id);
  }
  if (!loosened.empty()) {
    facts.emplace_back("Note",
                       fmt::format("A manifest loosened the bar of {}.", some_of(loosened)));
  }
  if (!device.is_gpu() && !device.type.empty()) {
    facts.emplace_back("Note",
                       "No GPU was measured: the OpenCL device is of type " + device.type + ".");
  }
  if (const std::string note = one_core_note(results); !note.empty())
    facts.emplace_back("Note", note);
  if (!results.complete) facts.emplace_back("Warning", "The run is incomplete.");
  for (const std::string& warning : results.warnings) facts.emplace_back("Warning", warning);
  return facts;
}

}  // namespace oclperf::reports
