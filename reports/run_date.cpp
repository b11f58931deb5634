#include "reports/run_date.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <optional>
#include <set>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace oclperf::reports {
namespace {

/// What may follow the day: a time, with or without seconds, their fraction and a zone.
std::optional<std::int64_t> seconds_into_day(std::string text) {
  text.erase(0, text.find_first_not_of("T-_, "));
  if (text.empty()) return 0;
  if (const std::size_t mark = text.find_first_of(".,"); mark != std::string::npos) {
    text.erase(mark, text.find_first_not_of("0123456789", mark + 1) - mark);
  }
  for (const std::string clock : {"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M", "%H%M%S"}) {
    for (const char* zone : {"", " %z", " UTC", " GMT"}) {
      std::tm time{};
      const char* rest = strptime(text.c_str(), (clock + zone).c_str(), &time);
      if (rest == nullptr || *rest != '\0') continue;
      return 3600 * time.tm_hour + 60 * time.tm_min + time.tm_sec - time.tm_gmtoff;
    }
  }
  return std::nullopt;
}

/// Every moment that `text` can mean.
std::set<std::int64_t> readings_of(const std::string& text) {
  std::set<std::int64_t> readings;
  for (const char* spelling :
       {"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y",
        "%m-%d-%Y", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y", "%b %d %Y", "%a, %d %b %Y"}) {
    std::tm time{};
    const char* rest = strptime(text.c_str(), spelling, &time);
    if (rest == nullptr || time.tm_year < 70) continue;
    const int day = time.tm_mday;
    const std::int64_t midnight = timegm(&time);
    const auto seconds = seconds_into_day(rest);
    // timegm has turned 30 February into a day of March.
    if (seconds && time.tm_mday == day) readings.insert(midnight + *seconds);
  }
  return readings;
}

bool has_iso_day_at(std::string_view text, std::size_t at) {
  constexpr std::string_view shape = "0000-00-00";
  std::string day(text.substr(at, shape.size()));
  for (char& c : day) c = c >= '0' && c <= '9' ? '0' : c;
  return day == shape;
}

std::string day_in_name(const std::string& name) {
  for (std::size_t at = name.size(); at-- > 0;) {
    if (has_iso_day_at(name, at)) return name.substr(at, 10);
  }
  throw UsageError(
      fmt::format("{} holds no date, so it has no place in a history: put one in its name, as in "
                  "2026-03-04.csv",
                  name));
}

}  // namespace

RunDate date_of(const NamedRun& run) {
  std::string text = one_line(run.results.date);
  if (text.empty()) text = day_in_name(run.name);
  const std::set<std::int64_t> readings = readings_of(text);
  if (readings.size() != 1) {
    throw UsageError(fmt::format(
        "{}: the date '{}' {}: write it as 2026-03-04 or 2026-03-04T05:06:07Z", run.name, text,
        readings.empty() ? "cannot be read" : "may have its day or its month first"));
  }
  const std::time_t seconds = *readings.begin();
  const bool is_iso = has_iso_day_at(text, 0) && (text.size() == 10 || text[10] == 'T');
  return {seconds, is_iso ? text : fmt::format("{:%FT%TZ}", fmt::gmtime(seconds))};
}

}  // namespace oclperf::reports
