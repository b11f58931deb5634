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
  /// Keeps only the first `bytes`.
  void cut(std::size_t bytes);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

/// The most bytes that a file may have, unless its reader sets less.
inline constexpr std::size_t max_file_bytes = std::size_t{2000} << 20;
inline constexpr std::size_t max_pipe_bytes = std::size_t{256} << 20;

/// The most levels that JSON or XML may nest.
inline constexpr int max_nesting = 64;

/// The room that a file's text has beyond its end, so that a parser can pad it without a copy.
inline constexpr std::size_t spare_bytes = 64;

/// Throws UsageError, with the path and the cause.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);

/// The first 4 KiB of a regular file, to tell its kind. Empty for anything else.
std::string read_head(const std::filesystem::path& path);

/// A user's UTF-8 file, without its byte order mark. Also throws if it holds NUL bytes.
std::string read_text(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);

/// The file appears whole or not at all. Throws OutputError.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace oclperf
