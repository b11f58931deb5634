#include "reports/soak/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "harness/stats/descriptive.hpp"
#include "harness/support/text.hpp"
#include "reports/html/page.hpp"
#include "reports/wording.hpp"

namespace oclperf::reports {
namespace {

/// At most 600 stretches of at least a second: when each begins, its median, and its worst frame.
Json timeline_of(const SoakedRow& row, Pace pace) {
  const std::size_t each =
      std::max(static_cast<std::size_t>(std::ceil(pace.fps)), row.latencies_ms.size() / 600 + 1);
  Json points = Json::array();
  for (std::size_t first = 0; first < row.latencies_ms.size(); first += each) {
    const auto frames =
        std::span(row.latencies_ms).subspan(first, std::min(each, row.latencies_ms.size() - first));
    points.push_back(
        {{"second", static_cast<double>(first) / pace.fps},
         {"median_ms", rounded(stats::median(std::vector<double>(frames.begin(), frames.end())))},
         {"worst_ms", rounded(std::ranges::max(frames))}});
  }
  return points;
}

std::vector<std::string> soak_sentences(const Soak& soak, const SoakedRow& row) {
  std::vector<std::string> lines;
  if (row.row.status != Status::ok)
    lines.push_back(fmt::format("{}: {}", to_string(row.row.status), row.row.message));
  if (const auto figures = soak.figures(row)) {
    lines.push_back(fmt::format("latency, ms: p50 {}, p99 {}, p99.9 {}, worst {}",
                                three_digits(figures->p50_ms), three_digits(figures->p99_ms),
                                three_digits(figures->p999_ms), three_digits(figures->worst_ms)));
    lines.push_back(fmt::format(
        "{} of {} missed their deadline of {} ms; {} never ran; {} were checked", figures->missed,
        counted(figures->due, "frame"), three_digits(1000 / soak.pace.fps),
        figures->due - row.latencies_ms.size(), row.checked_frames));
    if (figures->drift && figures->memory_growth_mb) {
      lines.push_back(
          fmt::format("from the first {0} to the last: latency {1:+.0f}%, memory {2:+.1f} MB",
                      row.latencies_ms.size() >= 120 * soak.pace.fps ? "minute" : "half",
                      std::round(100 * (*figures->drift - 1)) + 0.0, *figures->memory_growth_mb));
    }
  }
  if (const std::string caveats = caveats_of(row.row); !caveats.empty()) lines.push_back(caveats);
  if (row.row.host_work) lines.emplace_back("host work: part of it ran on the CPU");
  if (const auto unmet = soak.unmet(row); !unmet.empty())
    lines.push_back("FAILS " + join(unmet, ", "));
  return lines;
}

std::string soak_title(const Soak& soak) {
  const DeviceInfo& device = soak.environment.device;
  return fmt::format(
      "{}{:g} frames a second for {:g} s on {}{}{}", soak.label.empty() ? "" : soak.label + ": ",
      soak.pace.fps, soak.pace.duration_s, device.name,
      device.is_gpu() ? "" : " (no GPU was measured)", soak.complete ? "" : "; not finished");
}

Json soak_document(const Soak& soak) {
  Json rows = Json::array();
  for (const SoakedRow& row : soak.rows) {
    Json& entry = rows.emplace_back(Json{{"id", row.row.id},
                                         {"status", to_string(row.row.status)},
                                         {"message", row.row.message},
                                         {"unmet", soak.unmet(row)},
                                         {"checked_frames", row.checked_frames}});
    if (const auto figures = soak.figures(row)) {
      const auto or_null = [](std::optional<double> value) {
        return value ? Json(*value) : Json();
      };
      entry.update({{"frames", figures->due},
                    {"missed", figures->missed},
                    {"p50_ms", figures->p50_ms},
                    {"p99_ms", figures->p99_ms},
                    {"p99_9_ms", figures->p999_ms},
                    {"worst_ms", figures->worst_ms},
                    {"drift", or_null(figures->drift)},
                    {"memory_growth_mb", or_null(figures->memory_growth_mb)}});
    }
    entry["timeline"] = timeline_of(row, soak.pace);
  }
  return {{"format", "oclperf-soak"},
          {"version", 1},
          {"label", soak.label},
          {"complete", soak.complete},
          {"fps", soak.pace.fps},
          {"duration_s", soak.pace.duration_s},
          {"environment", soak.environment},
          {"rows", rows}};
}

}  // namespace

std::optional<SoakFigures> Soak::figures(const SoakedRow& row) const {
  if (row.latencies_ms.empty()) return std::nullopt;
  return figures_of(row, pace, row.row.status == Status::ok && row.row.rounds_run > 0);
}

std::vector<std::string> Soak::unmet(const SoakedRow& row) const {
  const auto measured = row.row.status == Status::ok ? figures(row) : std::nullopt;
  std::vector<std::string> texts;
  for (const Requirement& each : requirements) {
    if (!measured || !each.is_met(*measured)) texts.push_back(each.text());
  }
  return texts;
}

std::string soak_console(const Soak& soak) {
  std::string text = wrapped("", soak_title(soak));
  for (const SoakedRow& row : soak.rows) {
    text += '\n' + wrapped("", row.row.id);
    for (const std::string& line : soak_sentences(soak, row)) text += wrapped("  ", line, 2);
  }
  return text;
}

std::string soak_json(const Soak& soak) { return dump(soak_document(soak)) + '\n'; }

std::string soak_csv(const Soak& soak, Decimal decimal) {
  std::string text;
  const Json document = soak_document(soak);
  for (const Json& row : document.at("rows")) {
    CsvLine line(decimal);
    line.text("label", soak.label);
    line.text("device", soak.environment.device.name);
    line.number("fps", soak.pace.fps);
    line.flag("complete", soak.complete);
    for (const char* key : {"id", "status"}) line.text(key, row.at(key).get<std::string>());
    for (const char* key : {"frames", "missed", "checked_frames"})
      line.count(key,
                 row.contains(key) ? std::optional(row[key].get<std::uint64_t>()) : std::nullopt);
    for (const char* key :
         {"p50_ms", "p99_ms", "p99_9_ms", "worst_ms", "drift", "memory_growth_mb"})
      line.number(key, row.value(key, Json()).is_number() ? std::optional(row[key].get<double>())
                                                          : std::nullopt);
    line.text("unmet", join(row.at("unmet"), " "));
    line.text("message", row.at("message").get<std::string>());
    text += (text.empty() ? line.header() : "") + line.cells();
  }
  return text;
}

std::string soak_page(const Soak& soak) {
  Json data = soak_document(soak);
  data["title"] = soak_title(soak);
  for (std::size_t i = 0; i < soak.rows.size(); ++i)
    data["rows"][i]["lines"] = soak_sentences(soak, soak.rows[i]);
  return page_with(soak_title(soak), data, {embedded::soak_js});
}

}  // namespace oclperf::reports
