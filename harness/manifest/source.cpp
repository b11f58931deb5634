#include "harness/manifest/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>
#include <sstream>

#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_source_bytes = 16U << 20;

/// As it may have been typed on Windows.
fs::path path_of(std::string typed) {
  std::ranges::replace(typed, '\\', '/');
  return typed;
}

class Assembler {
 public:
  explicit Assembler(const Manifest& manifest) : folders_{manifest.file.parent_path()} {
    std::istringstream options(manifest.options);
    for (std::string word; options >> word;) {
      if (word == "-I" && options >> word) word.insert(0, "-I");
      if (word.starts_with("-I")) folders_.push_back(folders_.front() / path_of(word.substr(2)));
    }
  }

  void add(const fs::path& file) {
    std::istringstream lines(read_text(file, max_source_bytes));
    const fs::path identity = fs::weakly_canonical(file);
    if (once_.contains(identity) || !open_.insert(identity).second) return;
    std::string name = one_line(file.filename().string());
    std::erase_if(name, [](char c) { return c == '"' || c == '\\'; });
    text += fmt::format("#line 1 \"{}\"\n", name);
    bool in_comment = false;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      if (line.ends_with('\r')) line.pop_back();
      text += (in_comment ? line : directive(line, file, identity)) + '\n';
      // Also after an #endif: a #line within a skipped block is skipped with it.
      if (++number; std::exchange(lost_count_, false) || (!in_comment && ends_block(line))) {
        text += fmt::format("#line {} \"{}\"\n", number + 1, name);
      }
      in_comment = ends_in_comment(line, in_comment);
      if (text.size() > max_source_bytes)
        throw UsageError(
            fmt::format("with its includes, it is larger than {} MiB", max_source_bytes >> 20));
    }
    open_.erase(identity);
  }

  std::string text;

 private:
  static bool ends_in_comment(std::string_view line, bool inside) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      const std::string_view pair = line.substr(i, 2);
      if (!inside && pair == "//") break;
      if (pair != (inside ? "*/" : "/*")) continue;
      inside = !inside;
      ++i;
    }
    return inside;
  }

  static bool ends_block(const std::string& line) {
    static const std::regex pattern(R"(^\s*#\s*(endif|else|elif)\b)");
    return std::regex_search(line.substr(0, 200), pattern) && !line.ends_with('\\') &&
           !ends_in_comment(line, false);
  }

  /// What is left of a line, once the file that it includes has been added.
  std::string directive(const std::string& line, const fs::path& file, const fs::path& identity) {
    static const std::regex pattern(R"(^\s*#\s*(?:pragma\s+once|include\s*["<]([^">]+)[">]))");
    std::smatch match;
    const std::string start = line.substr(0, 1000);
    if (!std::regex_search(start, match, pattern)) return line;
    const std::string rest = line.substr(match.length());
    if (!match[1].matched) {
      once_.insert(identity);
      return rest;
    }
    std::vector<fs::path> folders = folders_;
    folders.insert(folders.begin(), file.parent_path());
    for (std::error_code missing; const fs::path& folder : folders) {
      if (!fs::is_regular_file(folder / path_of(match[1]), missing)) continue;
      add(folder / path_of(match[1]));
      lost_count_ = !ends_in_comment(rest, false);
      return rest;
    }
    return line;  // it may be in a skipped block; if not, the compiler says so
  }

  std::vector<fs::path> folders_;
  std::set<fs::path> open_;
  std::set<fs::path> once_;
  bool lost_count_ = false;
};

}  // namespace

std::string read_source(const Manifest& manifest) {
  Assembler assembler(manifest);
  manifest.at("source", [&] { assembler.add(manifest.path_to(manifest.source)); });
  return std::move(assembler.text);
}

std::string hash_of_kernels(const std::vector<std::string>& manifests) {
  std::uint64_t sum = 0;
  for (const std::string& file : manifests) {
    std::uint64_t hash = hash_text(read_text(file, max_source_bytes));
    const Manifest manifest = Manifest::read(file);
    std::string sources = read_source(manifest);
    for (const Manifest& reference : manifest.reference) sources += read_source(reference);
    for (const std::string& line : split(sources, '\n')) {
      if (!line.starts_with("#line ")) hash = hash_text(line, hash);
    }
    for (const auto* forms : {&manifest.inputs, &manifest.outputs}) {
      for (const ImageForm& form : *forms) {
        if (!form.file.empty()) hash = hash_text(read_file(manifest.path_to(form.file)), hash);
      }
    }
    sum += hash;
  }
  return manifests.empty() ? "" : to_hex(sum);
}

}  // namespace oclperf
