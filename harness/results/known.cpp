#include "harness/results/known.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/table.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::size_t max_known_bytes = 16U << 20;
constexpr std::size_t max_entries = 10000;
constexpr std::string_view platform_key = "platform=";
constexpr std::string_view device_key = "device=";

/// Words end at white space, commas and semicolons, except within quotes or a regex's braces.
std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words(1);
  bool quoted = false;
  bool braced = false;
  for (const char c : line) {
    braced = c == '{' || (braced && c != '}');
    if (c == '"' || c == '\'') {
      quoted = !quoted;
    } else if (c == '#' && words.back().empty()) {
      break;
    } else if (!quoted && !braced && std::string_view(" \t,;").find(c) != std::string_view::npos) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

/// A table's row, as the words of a line.
std::vector<std::string> words_of(const Record& header, const Record& record) {
  const std::string_view pattern = record.cell(std::min(header.find("id"), header.find("pattern")));
  if (pattern.empty() || pattern.starts_with('#') || record.cells == header.cells) return {};
  std::vector<std::string> words = words_of(record.cell(header.find("status")));
  words.emplace(words.begin(), pattern);
  if (const auto platform = record.cell(header.find("platform")); !platform.empty()) {
    words.push_back(fmt::format("{}{}", platform_key, platform));
  }
  // A results.csv names its device, and excuses its rows on any.
  if (const auto device = record.cell(header.find("device"));
      !device.empty() && !header.has("impl")) {
    words.push_back(fmt::format("{}{}", device_key, device));
  }
  return words;
}

bool is_header(const Record& record) {
  // A cell with a separator in it means that the row was split at the wrong one.
  const auto whole = [](const std::string& cell) {
    return cell.find_first_of(";\t") == std::string::npos;
  };
  return (record.has("id") || record.has("pattern")) && std::ranges::all_of(record.cells, whole) &&
         !record.cell(0).starts_with('#');
}

}  // namespace

bool Defect::covers(Status status, const DeviceInfo& device) const {
  const std::string driver = lower(device.platform + " " + device.driver_version);
  const auto names_it = [&](const std::string& part) {
    return driver.find(lower(part)) != std::string::npos;
  };
  return status >= Status::inaccurate &&
         (statuses.empty() || std::ranges::count(statuses, status) > 0) &&
         (platforms.empty() || std::ranges::any_of(platforms, names_it)) &&
         (!on_device || on_device(device));
}

bool Defect::explains(Status status, const std::string& message, const DeviceInfo& device) const {
  return covers(status, device) && message.find(symptom) != std::string::npos;
}

std::string Defect::citation() const { return fmt::format(" (docs/findings.md: {})", title); }

KnownList KnownList::read(const std::filesystem::path& path) {
  if (path.empty()) return {};
  const std::string text =
      checked_utf8(read_text(path, max_known_bytes), std::filesystem::path(path).string());
  try {
    return parse(text);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

KnownList KnownList::parse(std::string_view text) {
  KnownList list;
  if (const auto table = find_table(text, is_header)) {
    for (const Record& record : table->records)
      list.add(record.line, words_of(table->header, record));
    return list;
  }
  int number = 0;
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (const std::string& line : split(text, line_end)) list.add(++number, words_of(line));
  return list;
}

void KnownList::add(int line, const std::vector<std::string>& words) try {
  if (words.empty()) return;
  Defect defect;
  for (const std::string& word : std::span(words).subspan(1)) {
    if (const auto status = parse_status(word)) {
      defect.statuses.push_back(*status);
    } else if (lower(word).starts_with(platform_key)) {
      defect.platforms.push_back(word.substr(platform_key.size()));
    } else if (lower(word).starts_with(device_key)) {
      defect.on_device = [others = defect.on_device,
                          part = lower(word.substr(device_key.size()))](const DeviceInfo& device) {
        return lower(device.name).find(part) != std::string::npos || (others && others(device));
      };
    } else {
      throw UsageError(
          fmt::format("'{}' is neither a status (inaccurate, error, crashed, timeout) nor "
                      "platform=TEXT nor device=TEXT; a title or a comment starts with #",
                      word));
    }
  }
  // A results.csv will do as a list: its rows that did not fail excuse nothing.
  if (!defect.statuses.empty() && std::ranges::max(defect.statuses) == Status::ok) return;
  if (entries_.size() == max_entries) {
    throw UsageError(fmt::format("a list may have {} entries at most", max_entries));
  }
  entries_.push_back({compile_pattern(words[0], Bounds::whole_words), std::move(defect)});
} catch (const UsageError& error) {
  throw UsageError(fmt::format("line {}: {}", line, error.what()));
}

bool KnownList::covers(const std::string& row_id, Status status, const DeviceInfo& device) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.defect.covers(status, device) && entry.pattern(row_id);
  });
}

}  // namespace oclperf
