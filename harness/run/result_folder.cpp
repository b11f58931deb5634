#include "harness/run/result_folder.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>

#include <cstring>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace oclperf {
namespace {

namespace fs = std::filesystem;

constexpr const char* journal_name = "journal.jsonl";
constexpr const char* json_name = "results.json";
constexpr const char* csv_name = "results.csv";

[[noreturn]] void in_use(const fs::path& path) {
  throw UsageError(
      fmt::format("{} already holds results: give --out another folder", path.string()));
}

[[noreturn]] void cannot_write(const fs::path& path, const std::string& cause) {
  throw OutputError(fmt::format("cannot write to {}: {}", path.string(), cause));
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

ResultFolder::ResultFolder(const fs::path& path) : path_(path.empty() ? fresh_path() : path) {
  require_unused(path_);
  if (!claim()) in_use(path_);
}

bool ResultFolder::claim() {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) cannot_write(path_, error.message());
  const Descriptor file(::open(journal().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.get() < 0 && errno != EEXIST) cannot_write(path_, std::strerror(errno));
  return file.get() >= 0;
}

fs::path ResultFolder::journal() const { return path_ / journal_name; }
fs::path ResultFolder::json() const { return path_ / json_name; }
fs::path ResultFolder::csv() const { return path_ / csv_name; }
fs::path ResultFolder::driver_log() const { return path_ / "driver.log"; }

}  // namespace oclperf
