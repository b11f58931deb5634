#include "reports/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/support/text.hpp"

namespace oclperf::reports {

std::string wrapped(const std::string& lead, const std::string& text) {
  constexpr std::size_t width = 100;
  std::string result;
  std::string line = lead;
  for (const std::string& word : split(one_line(text), ' ')) {
    if (line.size() > lead.size() && line.size() + 1 + word.size() > width) {
      result += line + '\n';
      line.assign(lead.size(), ' ');
    }
    line += (line.size() > lead.size() ? " " : "") + word;
  }
  return result + line + '\n';
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string three_digits(double value) {
  const double magnitude = value > 0 ? std::floor(std::log10(value * 1.0005)) : 0;
  return fmt::format("{:.{}f}", value, static_cast<int>(std::clamp(2 - magnitude, 0.0, 6.0)));
}

std::string format_bytes(std::uint64_t bytes) {
  const auto value = static_cast<double>(bytes);
  if (value >= 1e6) return three_digits(value / 1e6) + " MB";
  return value >= 1e3 ? three_digits(value / 1e3) + " kB" : fmt::format("{} B", bytes);
}

std::string describe_ceilings(const Ceilings& ceilings) {
  const std::string cache = ceilings.cache_bytes > 0 ? fmt::format("a cache of about {:.0f} MB",
                                                                   ceilings.cache_bytes / 1e6)
                                                     : "no cache seen";
  return fmt::format(
      "copy {} GB/s, {}; fp32 {} GFLOP/s; a launch {} ms by events, {} by the clock; up and down "
      "{} and {} GB/s, pinned {} and {}",
      three_digits(ceilings.copy_gb_per_s), cache, three_digits(ceilings.fp32_gflops),
      three_digits(ceilings.launch_kernel_ms), three_digits(ceilings.launch_wall_ms),
      three_digits(ceilings.upload_gb_per_s), three_digits(ceilings.download_gb_per_s),
      three_digits(ceilings.pinned_upload_gb_per_s),
      three_digits(ceilings.pinned_download_gb_per_s));
}

std::string repeat_command(const Row& row, const Settings& settings, const std::string& program) {
  std::string command = shell_word(program);
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) command += fmt::format(" {} {}", flag, shell_word(value));
  };
  if (settings.verify) command += " --verify";
  add("-f", fmt::format("^{}/.*/{}$", row.case_name, row.impl));
  for (const auto& [axis, value] : row.params) {
    const std::string setting = fmt::format("{}={}", axis, value);
    if (axis == "size" || axis == "type") {
      add(("--" + axis).c_str(), value);
    } else if (row.id.find("/" + setting + "/") != std::string::npos) {
      add("--set", setting);
    }
  }
  add("--image", settings.image);
  if (!row.tuning.empty()) add("--tuned", settings.tuned);
  if (settings.streamed) command += " --streamed";
  add("--workdir", settings.workdir);
  if (settings.seed != Settings().seed) add("--seed", std::to_string(settings.seed));
  add("--driver", settings.target.driver);
  add("-d", settings.target.device);
  if (settings.target.cpu_ocl) command += " -c";
  return command;
}

std::string failure_message(const Row& row) {
  if (row.rounds_failed == 0 || row.rounds_failed == row.rounds_run) return row.message;
  return fmt::format("in {} of {} rounds: {}", row.rounds_failed, row.rounds_run, row.message);
}

}  // namespace oclperf::reports
