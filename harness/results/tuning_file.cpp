#include "harness/results/tuning_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "harness/results/json.hpp"
#include "harness/results/json_reader.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::string_view tuning_format = "oclperf-tuning";
constexpr int tuning_version = 1;
constexpr std::size_t max_tuning_bytes = 64U << 20;

}  // namespace

TuningFile TuningFile::read(const std::filesystem::path& path) {
  std::string text = read_text(path, max_tuning_bytes);
  try {
    return read_stored<TuningFile>(std::move(text), tuning_format, tuning_version);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

std::string TuningFile::text() const {
  return dump_with_rows(format_header(tuning_format, tuning_version), rows.size(),
                        [&](std::size_t i) { return Json(rows[i]); });
}

void TuningFile::put(TunedRow row) {
  std::erase_if(rows, [&](const TunedRow& each) {
    return each.device == row.device && each.driver == row.driver && each.id == row.id;
  });
  rows.push_back(std::move(row));
}

std::size_t TuningFile::apply(const DeviceInfo& device, std::vector<Row>& planned) const {
  std::map<std::string, const Tuning*> ours;
  std::set<std::string> others{};
  for (const TunedRow& row : rows) {
    if (row.is_for(device)) ours[row.id] = &row.values;
    others.insert(fmt::format("{} with driver {}", row.device, row.driver));
  }
  if (ours.empty()) {
    throw UsageError(
        fmt::format("the tuning file has nothing for {} with driver {}; it has {}", device.name,
                    device.driver_version,
                    others.empty() ? "no rows" : join({others.begin(), others.end()}, ", ")));
  }
  std::size_t known = 0;
  for (Row& row : planned) {
    const auto found = ours.find(row.id);
    if (found == ours.end()) continue;
    row.tuning = *found->second;
    ++known;
  }
  return known;
}

}  // namespace oclperf
