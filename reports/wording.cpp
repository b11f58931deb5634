#include "reports/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/results/setting_table.hpp"
#include "harness/support/text.hpp"

namespace oclperf::reports {

namespace {

constexpr std::size_t width = 100;

/// How much of a word goes on a line with that much room: up to a slash if it has one.
std::size_t fitting(std::string_view word, std::size_t room) {
  if (word.size() <= room) return word.size();
  if (const std::size_t slash = word.rfind('/', room - 1); slash != std::string::npos)
    return slash + 1;
  const auto continues_a_character = [&](std::size_t i) { return (word[i] & 0xC0) == 0x80; };
  for (int back = 0; back < 3 && continues_a_character(room); ++back) --room;
  return room;
}

/// Each flag that the command which repeats a row may need, with its value.
std::vector<std::string> repeated_flags(const Settings& settings) {
  std::vector<std::string> flags;
  for_each_setting(settings, [&]<class T>(const T& value, const SettingInfo& info) {
    if (*info.repeat == 0) return;
    const auto add = [&](const auto& one) {
      flags.push_back(fmt::format("{} {}", info.repeat, shell_word(fmt::format("{}", one))));
    };
    if constexpr (std::is_same_v<T, bool>) {
      if (value) flags.emplace_back(info.repeat);
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      std::ranges::for_each(value, add);
    } else {
      add(value);
    }
  });
  return flags;
}

}  // namespace

std::string wrapped(const std::string& lead, const std::string& text, std::size_t hang) {
  const std::string indent(lead.size() + hang, ' ');
  std::string result;
  std::string line = lead;
  bool is_empty = true;
  for (const std::string& whole : split(one_line(text), ' ')) {
    for (std::string_view word = whole; !word.empty(); is_empty = false) {
      const std::string_view part = word.substr(0, fitting(word, width - indent.size()));
      if (!is_empty && (line.size() + 1 + part.size() > width || word.size() < whole.size())) {
        result += std::exchange(line, indent) + '\n';
        is_empty = true;
      }
      line += fmt::format("{}{}", is_empty ? "" : " ", part);
      word.remove_prefix(part.size());
    }
  }
  return result + line + '\n';
}

std::string wrapped_command(const std::string& lead, const std::vector<std::string>& parts) {
  std::string result;
  std::string line = lead + parts.front();
  for (const std::string& part : std::span(parts).subspan(1)) {
    if (line.size() + part.size() + 3 > width)
      result += std::exchange(line, std::string(lead.size() + 1, ' ')) + " \\\n";
    line += " " + part;
  }
  return result + line + '\n';
}

std::string some_of(const std::vector<std::string>& names) {
  constexpr std::size_t shown = 5;
  if (names.size() <= shown + 1) return join(names, ", ");
  return fmt::format("{} and {} more", join({names.begin(), names.begin() + shown}, ", "),
                     names.size() - shown);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string three_digits(double value) {
  if (value > 0 && value < 1e-6) return fmt::format("{:.0e}", value);
  const double magnitude = value > 0 ? std::floor(std::log10(value * 1.0005)) : 0;
  return fmt::format("{:.{}f}", value, static_cast<int>(std::clamp(2 - magnitude, 0.0, 6.0)));
}

std::string ratio_digits(double ratio) {
  if (ratio >= 1e4 || ratio < 1e-4) return fmt::format("{:.0e}", ratio);
  return ratio >= 0.1 && ratio < 10 ? fmt::format("{:.2f}", ratio) : three_digits(ratio);
}

std::string status_text(const Row& row) {
  if (row.status == Status::ok && row.host_work) return host_work_name;
  return fmt::format("{}{}", to_string(row.status), row.known ? " (known)" : "");
}

std::string title_of(const Results& results) {
  std::vector<std::string> parts{results.label, results.environment.device.name};
  std::erase(parts, "");
  return join(parts, " · ");
}

std::string program_of(const Results& results, const std::string& otherwise) {
  return results.program.empty() ? otherwise : results.program;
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

std::string describe_energy(const Row& row) {
  std::vector<std::string> parts;
  for (const auto& [joules, where] : {std::pair(row.cpu_joules, "on the CPU"),
                                      {row.gpu_joules, "on the device"},
                                      {row.gpu_host_joules, "on the host that drives it"}}) {
    if (joules) parts.push_back(fmt::format("{} mJ {}", three_digits(1000 * *joules), where));
  }
  return parts.empty() ? "" : "energy a call: " + join(parts, ", ");
}

std::string repeat_command(const Row& row, const Settings& settings, const std::string& program) {
  return join(repeat_parts(row, settings, program), " ");
}

std::vector<std::string> repeat_parts(const Row& row, const Settings& settings,
                                      const std::string& program) {
  std::vector<std::string> command{shell_word(program)};
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) command.push_back(fmt::format("{} {}", flag, shell_word(value)));
  };
  if (settings.verify) command.emplace_back("--verify");
  add("-f", fmt::format("^{}/.*/{}$", row.case_name, row.impl));
  for (const auto& [axis, value] : row.params) {
    const std::string setting = fmt::format("{}={}", axis, value);
    if (axis == "size" || axis == "type") {
      add(("--" + axis).c_str(), value);
    } else if (row.id.find("/" + setting + "/") != std::string::npos) {
      add("--set", setting);
    }
  }
  Settings kept = settings;
  if (row.tuning.empty()) kept.tuned.clear();
  if (settings.verify) kept.rounds = Settings().rounds;  // --verify sets them
  static const auto usual = repeated_flags(Settings());
  for (const std::string& flag : repeated_flags(kept)) {
    if (std::ranges::count(usual, flag) == 0) command.push_back(flag);
  }
  return command;
}

std::string failure_message(const Row& row) { return row.failure_message(); }
std::string looser_bar_note(const Row& row) {
  std::vector<std::string> parts;
  if (row.ignore_rim)
    parts.push_back(
        fmt::format("a rim of {} is not checked (ignore_rim)", counted(*row.ignore_rim, "pixel")));
  if (!row.converted.empty()) parts.push_back("converted outside the timing: " + row.converted);
  if (row.manifest_tolerance && row.case_tolerance) {
    const bool only_bias = *row.manifest_tolerance <= *row.case_tolerance;
    parts.push_back(fmt::format("the manifest allows {:g}{}, the case {:g}",
                                *row.manifest_tolerance, only_bias ? " and a bias" : "",
                                *row.case_tolerance));
    if (row.accuracy)
      parts.push_back(
          fmt::format("the error is {:.3g} ({})", row.accuracy->error, row.accuracy->comparator));
  }
  return row.status != Status::ok || parts.empty() ? "" : "a looser bar: " + join(parts, "; ");
}

std::string caveats_of(const Row& row) {
  const std::string looser = looser_bar_note(row);
  if (row.status != Status::ok || row.warning.empty()) return looser;
  return looser + (looser.empty() ? "" : "; ") + "warning: " + row.warning;
}

std::string describe_origin(const Results& results) {
  const bool has_rounds = std::ranges::any_of(results.rows, [](const Row& row) {
    return std::ranges::any_of(row.phases,
                               [](const auto& entry) { return !entry.second.rounds.empty(); });
  });
  return fmt::format("{}, which holds no {}", results.imported_from,
                     has_rounds ? "settings" : "rounds");
}

}  // namespace oclperf::reports
