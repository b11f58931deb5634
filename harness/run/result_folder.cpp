#include "harness/run/result_folder.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>

#include <cstring>
#include <fstream>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace oclperf {
namespace {

namespace fs = std::filesystem;

constexpr const char* journal_name = "journal.jsonl";
constexpr const char* json_name = "results.json";
constexpr const char* csv_name = "results.csv";

[[noreturn]] void in_use(const fs::path& path) {
  throw UsageError(fmt::format(
      "{} already holds results: give --out another folder, or finish that run with --resume",
      path.string()));
}

[[noreturn]] void cannot_write(const fs::path& path, const std::string& cause) {
  throw OutputError(fmt::format("cannot write to {}: {}", path.string(), cause));
}

Replay parse_journal(const fs::path& path, std::string_view text) try {
  return read_journal(text);
} catch (const UsageError& error) {
  throw UsageError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace

void ResultFolder::require_unused(const fs::path& path) {
  if (path.empty()) return;
  std::error_code unreadable;  // reported when the folder is claimed
  for (const char* name :
       {journal_name, json_name, csv_name, "compare.json", "old/journal.jsonl"}) {
    if (fs::exists(path / name, unreadable)) in_use(path);
  }
}

void ResultFolder::require_usable(const fs::path& path, bool resume) {
  if (!resume) return require_unused(path);
  if (path.empty()) throw UsageError("--resume needs --out, the folder of the run to finish");
}

std::optional<Settings> ResultFolder::stored_settings(const fs::path& path) {
  const std::optional<Results> plan = stored_plan(path);
  return plan ? std::optional(plan->settings) : std::nullopt;
}

std::optional<Results> ResultFolder::stored_plan(const fs::path& path) {
  std::string plan;
  std::ifstream file(path / journal_name);
  if (path.empty() || !std::getline(file, plan) || file.eof()) return std::nullopt;
  const Replay replay = parse_journal(path / journal_name, plan + '\n');
  return replay.whole_bytes > 0 ? std::optional(replay.results) : std::nullopt;
}

fs::path ResultFolder::fresh_path() {
  const std::string stem =
      fmt::format("results/{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  fs::path path = stem;
  std::error_code error;
  for (int number = 2; !fs::create_directories(path, error); ++number) {
    if (error) cannot_write(path, error.message());
    path = fmt::format("{}-{}", stem, number);
  }
  return path;
}

ResultFolder::ResultFolder(const fs::path& path, bool resume)
    : path_(path.empty() ? fresh_path() : path) {
  std::error_code error;
  resume = resume && fs::exists(journal(), error);
  if (!resume) require_unused(path_);
  fs::create_directories(path_, error);
  if (error) cannot_write(path_, error.message());
  const int flags = O_WRONLY | O_CLOEXEC | (resume ? 0 : O_CREAT | O_EXCL);
  const int file = ::open(journal().c_str(), flags, 0666);
  if (file < 0 && errno == EEXIST) in_use(path_);
  if (file < 0) cannot_write(path_, std::strerror(errno));
  lock_ = std::make_shared<Descriptor>(file);
  // A cluster's file system may have no locks. Creating the journal then still keeps new runs
  // apart.
  if (::flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw UsageError(fmt::format("another run is writing to {}", path_.string()));
  }
}

Replay ResultFolder::replay() const { return parse_journal(journal(), read_file(journal())); }

fs::path ResultFolder::journal() const { return path_ / journal_name; }
fs::path ResultFolder::json() const { return path_ / json_name; }
fs::path ResultFolder::csv() const { return path_ / csv_name; }
fs::path ResultFolder::driver_log() const { return path_ / "driver.log"; }

}  // namespace oclperf
