// `oclperf trace`: what does a program do on the device?

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "harness/cli/documents.hpp"
#include "harness/run/discovery.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/stopwatch.hpp"
#include "harness/support/text.hpp"
#include "harness/trace/accounts.hpp"
#include "harness/trace/collector.hpp"
#include "harness/trace/timeline.hpp"
#include "harness/trace/traced_process.hpp"
#include "reports/trace/formats.hpp"

namespace oclperf::cli {
namespace {

constexpr double trace_saving_period_s = 5;

std::vector<std::string> findings_to_fail_on(const std::vector<std::string>& lists) {
  const std::vector<std::string> known(trace_findings::all.begin(), trace_findings::all.end());
  std::vector<std::string> kinds;
  for (const std::string& list : lists) {
    for (const std::string& kind : split(lower(list), ',')) {
      if (kind == "any") return known;
      if (std::ranges::count(known, kind) == 0)
        throw UsageError("--fail-on: " + unknown_name("finding", kind, known));
      kinds.push_back(kind);
    }
  }
  return kinds;
}

/// Empty if no case measures that.
std::string measuring_command(const Registry& registry, const CallSite& site) {
  static const std::map<std::string, std::string> other_names{
      {"multiply", "Mul"},
      {"divide", "Div"},
      {"bilateralFilter", "Bilateral"},
      {"boxFilter", "Blur"},
      {"blendLinear", "blend"},
      {"demosaicing", "Demosaic"},
      {"getMat", "Map"},
      {"idft", "dft"},
      {"fastNlMeansDenoising", "Denoise"},
      {"calcOpticalFlowPyrLK", "PyrLKOpticalFlow"},
      {"calcOpticalFlowFarneback", "Farneback"},
      {"CascadeClassifier", "Haar"},
      {"HOGDescriptor", "HOG"}};
  std::vector<std::string> names = split(site.function, ':');
  if (site.total().launches == 0 && site.findings.contains(trace_findings::allocates))
    names.insert(names.begin(), "Allocate");
  if (site.function.ends_with("::copyTo") && site.total().moved_bytes() > 0)
    names.back() = "Transfer";
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    const auto other = other_names.find(*name);
    if (const Case* found = registry.find(other == other_names.end() ? *name : other->second))
      return "oclperf -f " + found->name;
  }
  return {};
}

std::string why_no_opencl(bool looked_for_device) try {
  for (const char* name : {"OPENCV_OPENCL_DEVICE", "OPENCV_OPENCL_RUNTIME"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && lower(value) == "disabled") return fmt::format("{} is {}", name, value);
  }
  if (!looked_for_device) {
    return "it never looked for a device. It may hold its images in cv::Mat and not in cv::UMat, "
           "call setUseOpenCL(false), or have an OpenCV without OpenCL. If it calls OpenCL itself, "
           "through a loader that has no layers, add --preload";
  }
  const std::vector<DeviceInfo> devices = discover_devices("", Settings().timeout_s).devices;
  if (const char* wanted = std::getenv("OPENCV_OPENCL_DEVICE"))
    return fmt::format(
        "OPENCV_OPENCL_DEVICE={} may fit no device, or its images may be cv::Mat and not cv::UMat",
        wanted);
  if (std::ranges::none_of(devices, &DeviceInfo::is_gpu))
    return "there is no GPU, and OpenCV takes a CPU device only with OPENCV_OPENCL_DEVICE=:CPU:";
  return "it looked for a device and gave it no work. Its images may be cv::Mat and not cv::UMat";
} catch (const DeviceError&) {
  return "there is no OpenCL device: see `oclperf devices`";
}

}  // namespace

ExitCode trace_command(const Registry& registry, const Flags& flags) {
  if (flags.traced_command.empty())
    throw UsageError("trace needs a program: oclperf trace -- ./app");
  const std::vector<std::string> failing = findings_to_fail_on(flags.fail_on);
  const std::filesystem::path folder = output_folder(flags.out, "trace.json");
  ProgramTrace result;
  result.label = flags.label;
  result.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  for (const std::string& word : flags.traced_command)
    result.command += (result.command.empty() ? "" : " ") + shell_word(word);

  trace::Accounts accounts;
  trace::Timeline timeline(folder / "timeline.json");
  trace::Collector collector(
      [&](trace::Collector::Source source, const trace::Event& event, const std::string& text) {
        if (const CallSite* site = accounts.add(source.number, event, text))
          timeline.add(source.process_id, event, text, *site);
      },
      [&](trace::Collector::Source source) { accounts.close(source.number); });
  const Stopwatch watch;
  const auto store = [&] {
    accounts.describe(result);
    for (CallSite& site : result.sites) site.command = measuring_command(registry, site);
    write_file(folder / "trace.json", dump(result, 1) + '\n');
  };

  if (flags.time_all) setenv(trace::time_all_variable, "1", 1);
  trace::TracedProcess process(flags.traced_command, collector.folder(), flags.preload);
  std::optional<trace::Ending> ending;
  for (Stopwatch since_stored; !(ending = process.wait_a_moment()); collector.poll()) {
    if (since_stored.elapsed_s() < trace_saving_period_s) continue;
    since_stored = {};
    result.wall_ms = watch.elapsed_ms();
    try {
      store();                      // in case this process is killed
    } catch (const OutputError&) {  // the program goes on, and the last try reports it
    }
  }
  result.wall_ms = watch.elapsed_ms();
  result.exit_code = ending->exit_code;
  result.complete = ending->signal == 0;
  if (ending->signal != 0)
    result.warnings.push_back(
        fmt::format("the program was ended by a signal ({}); this is its trace up to there",
                    strsignal(ending->signal)));
  if (collector.finish() > 0)
    result.warnings.emplace_back("a process that it started still runs, and is traced no further");
  if (collector.missed_a_process())
    result.warnings.emplace_back("a process was not traced: the temporary folder is full");
  if (const std::size_t dropped = timeline.finish(); dropped > 0) {
    result.warnings.push_back(fmt::format(
        "the timeline holds the first {} events, and not the last {}; the figures cover all",
        trace::max_timeline_events, dropped));
  }
  accounts.describe(result);
  SiteCosts all;
  for (const CallSite& site : result.sites) all += site.total();
  if (all.untimed > 0) {
    result.warnings.push_back(
        fmt::format("{:.0f} commands came fast, and their kernel time is estimated from a sample; "
                    "--time-all times each",
                    all.untimed));
  }
  if (result.sites.empty())
    result.warnings.push_back("the program used no OpenCL: " +
                              why_no_opencl(collector.saw_a_process()));
  store();
  write_file(folder / "trace.csv", reports::trace_csv(result, decimal_of(flags)));
  write_file(folder / "trace.html", reports::trace_page(result));
  fmt::print(stderr, "\n{}\nResults: {}, .csv and .json; timeline.json for Perfetto\n",
             reports::trace_console(result), (folder / "trace.html").string());

  const auto fails = [&](const std::string& kind) {
    // With no OpenCL at all, everything has fallen back.
    if (result.sites.empty()) return kind == trace_findings::fallback;
    return std::ranges::any_of(result.sites,
                               [&](const CallSite& site) { return site.findings.contains(kind); });
  };
  if (result.exit_code == 0 && std::ranges::any_of(failing, fails)) return ExitCode::findings;
  return static_cast<ExitCode>(result.exit_code);
}

}  // namespace oclperf::cli
