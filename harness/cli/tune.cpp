// `oclperf tune`: searches the parameters of the selected kernels, and stores the winners.

#include <fmt/core.h>

#include "harness/case/assets.hpp"
#include "harness/cli/commands.hpp"
#include "harness/run/interrupt.hpp"
#include "harness/run/test_system.hpp"
#include "harness/support/text.hpp"
#include "harness/tune/tuner.hpp"
#include "reports/wording.hpp"

namespace oclperf::cli {
namespace {

std::string outcome_line(const TunedRow& row) {
  if (row.values.empty()) {
    return fmt::format("{}\n  {} ms: nothing was shown to beat the defaults\n", row.id,
                       reports::three_digits(row.default_ms));
  }
  return fmt::format("{}\n  {} -> {} ms with {}\n", row.id, reports::three_digits(row.default_ms),
                     reports::three_digits(row.tuned_ms), describe(row.values));
}

}  // namespace

ExitCode tune_command(const Registry& registry, const Flags& flags) {
  const Settings& settings = flags.settings;
  if (settings.verify || !settings.tuned.empty() || flags.resume) {
    throw UsageError("tune takes none of --verify, --tuned and --resume");
  }
  if (settings.rounds < 2) throw UsageError("tune needs two --rounds or more to confirm a winner");
  std::vector<Row> rows = rows_of(TestSystem(registry, settings).plan());
  std::erase_if(rows, [](const Row& row) { return row.impl == "opencv"; });
  if (rows.empty())
    throw UsageError("only OpenCV's kernels are selected, and they cannot be tuned");
  if (!settings.image.empty()) load_picture(settings.image);
  std::error_code missing;
  TuningFile file;
  if (std::filesystem::is_regular_file(flags.output, missing) &&
      !std::filesystem::is_empty(flags.output)) {
    file = TuningFile::read(flags.output);
  }

  const InterruptGuard guard;
  Tuner tuner(settings, flags.seconds_a_row, stderr);
  write_file(flags.output, file.text());  // now, so that no search is lost to a bad path
  std::string text;
  bool failed = false;
  for (const Row& row : rows) {
    const Row usual = tuner.search_row(row);
    failed = failed || usual.is_finding(settings.strict);
    if (usual.status != Status::ok) {
      text +=
          fmt::format("{}\n  {}: {}\n", row.id, to_string(usual.status), one_line(usual.message));
    } else if (usual.knobs.empty()) {
      text += row.id + "\n  its kernel has no parameters\n";
    }
    // Row by row, so that an interrupt loses only the one at hand.
    for (TunedRow& tuned : tuner.confirm()) {
      text += outcome_line(tuned);
      file.put(std::move(tuned));
      write_file(flags.output, file.text());
    }
    tuner.forget_winners();
  }
  print(text + fmt::format("To apply it: {} --tuned {}\n", shell_word(flags.program),
                           shell_word(flags.output)));
  return failed ? ExitCode::findings : ExitCode::clean;
}

}  // namespace oclperf::cli
