// `oclperf soak`: does each selected row hold a frame rate for a long time?

#include <fmt/core.h>

#include "harness/case/assets.hpp"
#include "harness/cli/documents.hpp"
#include "harness/device/selection.hpp"
#include "harness/results/tuning_file.hpp"
#include "harness/run/discovery.hpp"
#include "harness/run/interrupt.hpp"
#include "harness/run/test_system.hpp"
#include "reports/soak/formats.hpp"

namespace oclperf::cli {
namespace {

void store_soak(const reports::Soak& soak, const std::filesystem::path& folder,
                const Flags& flags) {
  write_file(folder / "soak.json", reports::soak_json(soak));
  write_file(folder / "soak.csv", reports::soak_csv(soak, decimal_of(flags)));
  write_file(folder / "soak.html", reports::soak_page(soak));
}

}  // namespace

ExitCode soak_command(const Registry& registry, const Flags& flags) {
  reports::Soak soak{flags.label, {}, flags.pace, {}, {}};
  for (const std::string& text : flags.requirements) soak.requirements.emplace_back(text);
  if (soak.pace.fps * soak.pace.duration_s > max_soak_frames)
    throw UsageError(
        fmt::format("--fps times --duration may be {:.0f} frames at most", max_soak_frames));
  const TestSystem system(registry, flags.settings);
  Settings settings = system.settings();
  settings.tuning = true;                       // no ceilings are measured then
  settings.timeout_s += 1 + 1 / soak.pace.fps;  // a worker reports once a second, or once a frame
  if (!settings.image.empty()) load_picture(settings.image);
  std::vector<Row> rows = rows_of(system.plan());

  const InterruptGuard guard;
  const Discovery found = discover_devices(settings.target.driver, settings.timeout_s);
  Supervisor supervisor(settings, found.devices[select_device(found.devices, settings.target)], {});
  Results inspected;
  supervisor.inspect(inspected);
  soak.environment = inspected.environment;
  if (!settings.tuned.empty())
    TuningFile::read(settings.tuned).apply(soak.environment.device, rows);
  const std::filesystem::path folder = output_folder(flags.out, "soak.json");

  std::optional<Failure> stopped;
  try {
    for (const Row& row : rows) {
      fmt::print(stderr, "row {}/{}, for {:g} s: {}\n", soak.rows.size() + 1, rows.size(),
                 soak.pace.duration_s, row.id);
      SoakedRow& soaked = soak.rows.emplace_back();
      supervisor.soak_row(row, soak.pace, soaked, [&] {
        if (soaked.memory_bytes.size() % 60 == 1)
          store_soak(soak, folder, flags);  // for a run that is killed
      });
    }
    soak.complete = true;
  } catch (const Failure& failure) {
    stopped = failure;
  }
  store_soak(soak, folder, flags);
  print(fmt::format("{}\nResults: {}, .csv and .json\n", reports::soak_console(soak),
                    (folder / "soak.html").string()));
  if (stopped) throw Failure(*stopped);
  const auto fails = [&](const SoakedRow& row) {
    return row.row.is_finding(settings.strict) || !soak.unmet(row).empty();
  };
  return std::ranges::any_of(soak.rows, fails) ? ExitCode::findings : ExitCode::clean;
}

}  // namespace oclperf::cli
