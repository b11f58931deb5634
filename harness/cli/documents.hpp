// The stored results that a command reads, and the reports that it writes.
#pragma once

#include "harness/cli/commands.hpp"
#include "harness/run/result_folder.hpp"
#include "reports/colour.hpp"
#include "reports/compare/compare.hpp"
#include "reports/csv_line.hpp"

namespace oclperf::cli {

/// The runs in one file or folder.
std::vector<reports::NamedRun> load_runs(const Registry& registry, const std::string& path,
                                         Samples samples);

/// Hands over the runs of many files, and holds no more than one file's at a time.
void for_each_run(const Registry& registry, std::span<const std::string> paths, Samples samples,
                  const std::function<void(reports::NamedRun)>& take);

/// --format; or without it, the one of `formats` that the file of -o ends in; or else the first.
/// Throws UsageError for an unknown format, and if an output would replace results.
std::string chosen_format(const Flags& flags, const std::vector<std::string>& formats);

/// Leaves the rows of --family, if that is given.
void keep_families(const Registry& registry, const Flags& flags, Results& results);

reports::Decimal decimal_of(const Flags& flags);

/// Colour, if `emit` would write to a terminal and NO_COLOR does not forbid it.
reports::Paint paint_for(const std::string& path);

/// To a file, or for an empty path or `-` to standard output. Throws OutputError.
void emit(const std::string& path, const std::string& text);
/// The same for a document in `format`, which need not be text.
void emit(const std::string& path, const std::string& document, const std::string& format);

/// A run for the console, and then `footer`. On a terminal without --details, one screen of it.
std::string console_text(const Results& results, const Flags& flags, bool summary_first,
                         const std::string& stored_at, const std::string& footer = {});

/// Makes the folder of --out, or a new one under `results/`. Throws UsageError if it holds `file`.
std::filesystem::path output_folder(const std::filesystem::path& named, const char* file);

/// The files that go beside results.json.
void write_reports(const std::filesystem::path& folder, const Results& results, const Flags& flags);

/// Writes those files, and prints the table and where the files are.
void present(const ResultFolder& folder, const Results& results, const Flags& flags);

}  // namespace oclperf::cli
