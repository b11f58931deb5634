#include "harness/support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

[[noreturn]] void cannot_write(const std::filesystem::path& path) {
  throw OutputError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

/// So that a new name in it outlives a power cut. Not every file system can.
void sync_folder_of(const std::filesystem::path& path) {
  const Descriptor folder(::open((path.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
  ::fsync(folder.get());
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

SyncedFile::SyncedFile(std::filesystem::path path)
    : path_(std::move(path)),
      file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (file_.get() < 0) cannot_write(path_);
  sync_folder_of(path_);
}

void SyncedFile::append(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(file_.get(), text.data(), text.size());
    if (written < 0) cannot_write(path_);
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  if (::fdatasync(file_.get()) != 0 && errno != EINVAL) cannot_write(path_);  // a pipe has no disk
}

void SyncedFile::cut(std::size_t bytes) {
  if (::ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0) cannot_write(path_);
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto bad = [&](const std::string& cause) {
    return UsageError(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) throw bad(std::strerror(errno));
  const auto require_fits = [&](std::size_t bytes) {
    if (bytes > max_bytes) throw bad(fmt::format("it is larger than {} MiB", max_bytes >> 20));
  };
  require_fits(status.st_size);
  if (!S_ISREG(status.st_mode)) max_bytes = std::min(max_bytes, max_pipe_bytes);
  std::string text;
  text.reserve(status.st_size + spare_bytes);
  std::array<char, 65536> chunk{};
  while (const ssize_t got = ::read(file.get(), chunk.data(), chunk.size())) {
    if (got < 0) throw bad(std::strerror(errno));
    require_fits(text.size() + got);  // a pipe tells no size
    text.append(chunk.data(), got);
  }
  return text;
}

std::string read_head(const std::filesystem::path& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return {};
  std::string head(4096, '\0');
  head.resize(std::ifstream(path).read(head.data(), std::ssize(head)).gcount());
  return head;
}

std::string read_text(const std::filesystem::path& path, std::size_t max_bytes) {
  std::string text = read_file(path, max_bytes);
  if (text.find('\0') != std::string::npos) {
    throw UsageError(fmt::format(
        "{} is not UTF-8 text: it holds NUL bytes, as UTF-16 and a spreadsheet's own format do",
        path.string()));
  }
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  return text;
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  std::error_code missing;
  if (std::filesystem::is_other(path, missing) || path.parent_path() == "/dev") {
    SyncedFile(path).append(text);  // a device or a pipe must not be replaced
    return;
  }
  if (std::filesystem::is_directory(path, missing)) {
    throw OutputError(fmt::format("cannot write {}: it is a folder", path.string()));
  }
  const std::string partial = path.string() + ".partial";
  ::unlink(partial.c_str());
  try {
    SyncedFile(partial).append(text);
    if (std::rename(partial.c_str(), path.c_str()) != 0) cannot_write(path);
  } catch (const OutputError&) {
    ::unlink(partial.c_str());  // on a full disk, it would keep the last of the room
    throw;
  }
  sync_folder_of(path);
}

}  // namespace oclperf
