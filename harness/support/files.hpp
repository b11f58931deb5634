// Reading whole files, and writing them so that a crash leaves no half-written one.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace oclperf {

/// An open file descriptor, closed on destruction.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();
  [[nodiscard]] int get() const { return fd_; }

 private:
  int fd_;
};

/// A file whose every append is on the disk when the call returns. Throws OutputError.
class SyncedFile {
 public:
  explicit SyncedFile(std::filesystem::path path);
  void append(std::string_view text);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

/// Throws UsageError, with the path and the cause.
std::string read_file(const std::filesystem::path& path);

/// The file appears whole or not at all. Throws OutputError.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace oclperf
