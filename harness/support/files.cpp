#include "harness/support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

[[noreturn]] void cannot_write(const std::filesystem::path& path) {
  throw OutputError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) ::close(fd_);
}

SyncedFile::SyncedFile(std::filesystem::path path)
    : path_(std::move(path)),
      file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (file_.get() < 0) cannot_write(path_);
}

void SyncedFile::append(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(file_.get(), text.data(), text.size());
    if (written < 0) cannot_write(path_);
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  if (::fdatasync(file_.get()) != 0) cannot_write(path_);
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (file) file.peek();  // a folder opens, and fails only when it is read
  if (!file)
    throw UsageError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  std::ostringstream text;
  text << file.rdbuf();
  return std::move(text).str();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  const std::string partial = path.string() + ".partial";
  ::unlink(partial.c_str());
  SyncedFile(partial).append(text);
  if (std::rename(partial.c_str(), path.c_str()) != 0) cannot_write(path);
}

}  // namespace oclperf
