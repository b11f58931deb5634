#include "harness/case/image_files.hpp"

#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <opencv2/imgproc.hpp>
#include <regex>

#include "harness/case/assets.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

/// In the order of OpenCV's depth constants.
constexpr std::array<std::string_view, 7> npy_types{"u1", "i1", "u2", "i2", "i4", "f4", "f8"};

struct NpyHeader {
  int depth = 0;
  bool big_endian = false;
  bool fortran_order = false;
  std::array<std::int64_t, 3> sides{1, 1, 1};  ///< rows, columns and channels
};

std::string npy_field(const std::string& header, const char* key, const char* value) {
  std::smatch match;
  if (!std::regex_search(header, match, std::regex(fmt::format("['\"]{}['\"] *: *{}", key, value))))
    throw UsageError(fmt::format("its header has no plain '{}'", key));
  return match[1];
}

NpyHeader parse_npy_header(const std::string& text) {
  NpyHeader header;
  const std::string type = npy_field(text, "descr", "['\"]([<>|=][a-zA-Z][0-9]*)['\"]");
  const auto* found = std::ranges::find(npy_types, type == "|b1" ? "u1" : type.substr(1));
  if (found == npy_types.end()) {
    throw UsageError(fmt::format(
        "its dtype is '{}': convert it to uint8, int8, uint16, int16, int32, float32 or float64",
        type));
  }
  header.depth = static_cast<int>(found - npy_types.begin());
  header.big_endian = type[0] == '>';
  header.fortran_order = npy_field(text, "fortran_order", "(True|False)") == "True";
  const std::string shape = npy_field(text, "shape", "\\(([0-9, ]*)\\)");
  std::vector<std::string> sides = split(shape, ',');
  std::erase(sides, "");
  if (sides.size() == 1) sides.insert(sides.begin(), "1");
  for (std::size_t i = 0; i < std::min<std::size_t>(sides.size(), 3); ++i)
    header.sides.at(i) = std::strtoll(sides[i].c_str(), nullptr, 10);
  const auto [rows, cols, channels] = header.sides;
  if (sides.size() > 3 || std::ranges::min(header.sides) < 1 || channels > 4 ||
      std::max(rows, cols) > INT_MAX / 32) {
    throw UsageError(fmt::format(
        "its shape is ({}), where an image has (rows, columns) or (rows, columns, 1 to 4)", shape));
  }
  return header;
}

cv::Mat parse_npy(std::string_view file) {
  if (!file.starts_with(npy_magic) || file.size() < 12) throw UsageError("it is no .npy file");
  const std::size_t length_bytes = file[6] == 1 ? 2 : 4;
  std::size_t length = 0;
  for (std::size_t i = 0; i < length_bytes; ++i)
    length |= std::size_t{static_cast<unsigned char>(file[8 + i])} << (8 * i);
  file.remove_prefix(8 + length_bytes);
  if (length > std::min<std::size_t>(file.size(), 4096)) throw UsageError("its header is damaged");
  const NpyHeader header = parse_npy_header(std::string(file.substr(0, length)));
  file.remove_prefix(length);

  const auto [rows, cols, channels] = header.sides;
  const std::int64_t element = CV_ELEM_SIZE1(header.depth);
  if (rows * cols * channels * element != std::ssize(file)) {
    throw UsageError(fmt::format("it has {} bytes of data, and its shape needs {}", file.size(),
                                 rows * cols * channels * element));
  }
  cv::Mat image(static_cast<int>(rows), static_cast<int>(cols),
                CV_MAKETYPE(header.depth, static_cast<int>(channels)));
  for (std::int64_t i = 0; i < rows * cols * channels; ++i) {
    const std::int64_t pixel = i / channels;
    const std::int64_t stored =
        header.fortran_order ? (i % channels * cols + pixel % cols) * rows + pixel / cols : i;
    uchar* to = image.data + i * element;
    std::memcpy(to, file.data() + stored * element, element);
    if (header.big_endian) std::reverse(to, to + element);
  }
  return image;
}

}  // namespace

cv::Mat read_npy(const std::filesystem::path& path) {
  const std::string file = read_file(path);
  try {
    return parse_npy(file);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("cannot read {}: {}", path.string(), error.what()));
  }
}

cv::Mat read_image_file(const std::filesystem::path& path) {
  const bool npy =
      read_head(path).starts_with(npy_magic) || lower(path.extension().string()) == ".npy";
  return npy ? read_npy(path) : load_pixels(path);
}

void write_npy(const std::filesystem::path& path, const cv::Mat& image) {
  std::string header =
      fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({}, {}{})}}",
                  npy_types.at(image.depth()), image.rows, image.cols,
                  image.channels() > 1 ? fmt::format(", {}", image.channels()) : "");
  header.resize(117, ' ');  // the data begins at a multiple of 64
  std::string file = std::string(npy_magic) + std::string("\1\0\x76\0", 4) + header + '\n';
  for (int y = 0; y < image.rows; ++y)
    file.append(image.ptr<char>(y), image.cols * image.elemSize());
  write_file(path, file);
}

void write_png(const std::filesystem::path& path, const cv::Mat& image) {
  cv::Mat rgb = image.clone();
  if (image.channels() > 2)
    cv::cvtColor(image, rgb, image.channels() == 3 ? cv::COLOR_BGR2RGB : cv::COLOR_BGRA2RGBA);
  std::string file;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &file, rgb.cols, rgb.rows, rgb.channels(), rgb.data,
                             static_cast<int>(rgb.step)) == 0) {
    throw OutputError("cannot encode " + path.string());
  }
  write_file(path, file);
}

}  // namespace oclperf
