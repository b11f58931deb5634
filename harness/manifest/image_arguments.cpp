#include "harness/manifest/image_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/device/cl.hpp"
#include "harness/device/memory.hpp"
#include "harness/manifest/layouts.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/spelling.hpp"

namespace oclperf {
namespace {

/// The names, numbers and single other characters of OpenCL C, without its comments.
std::vector<std::string_view> tokens_of(std::string_view source) {
  std::vector<std::string_view> tokens;
  const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  while (!source.empty()) {
    std::size_t length = std::ranges::find_if_not(source, in_name) - source.begin();
    if (source.starts_with("//") || source.starts_with("/*")) {
      length = std::min(source.find(source[1] == '/' ? "\n" : "*/", 2), source.size());
    } else if (length > 0 || std::isspace(static_cast<unsigned char>(source[0])) == 0) {
      tokens.push_back(source.substr(0, std::max<std::size_t>(length, 1)));
    }
    source.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return tokens;
}

std::optional<bool> takes_integers(std::string_view function) {
  if (!function.starts_with("read_image") && !function.starts_with("write_image")) return {};
  if (function.ends_with("imagef") || function.ends_with("imageh")) return false;
  if (function.ends_with("imagei") || function.ends_with("imageui")) return true;
  return {};
}

cl::ImageFormat image_format(int type, bool integers) {
  // By OpenCV's depth. OpenCL has no normalised 32-bit integers, and no doubles.
  constexpr std::array<cl_channel_type, 7> whole{CL_UNSIGNED_INT8,
                                                 CL_SIGNED_INT8,
                                                 CL_UNSIGNED_INT16,
                                                 CL_SIGNED_INT16,
                                                 CL_SIGNED_INT32,
                                                 CL_FLOAT,
                                                 0};
  constexpr std::array<cl_channel_type, 7> normalised{
      CL_UNORM_INT8, CL_SNORM_INT8, CL_UNORM_INT16, CL_SNORM_INT16, 0, CL_FLOAT, 0};
  constexpr std::array<cl_channel_order, 4> orders{CL_R, CL_RG, CL_RGBA, CL_RGBA};
  return {orders.at(CV_MAT_CN(type) - 1), (integers ? whole : normalised).at(CV_MAT_DEPTH(type))};
}

PixelLayout padding_of(int type) {
  return {CV_MAT_CN(type) == 3 ? std::vector<std::string>{"rgba"} : std::vector<std::string>{},
          type};
}

cl::array<cl::size_type, 3> extent_of(const cv::UMat& image) {
  return {static_cast<cl::size_type>(image.cols), static_cast<cl::size_type>(image.rows), 1};
}

}  // namespace

SamplerSettings sampler_settings(const std::vector<std::string>& words) {
  const std::map<std::string, unsigned> modes{{"clamp_to_edge", CL_ADDRESS_CLAMP_TO_EDGE},
                                              {"clamp", CL_ADDRESS_CLAMP},
                                              {"repeat", CL_ADDRESS_REPEAT},
                                              {"mirrored_repeat", CL_ADDRESS_MIRRORED_REPEAT},
                                              {"none", CL_ADDRESS_NONE}};
  std::vector<std::string> known{"nearest", "linear", "normalized"};
  for (const auto& mode : modes) known.push_back(mode.first);
  SamplerSettings settings{false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST};
  for (const std::string& word : words) {
    if (std::ranges::count(known, word) == 0)
      throw UsageError(unknown_name("sampler setting", word, known));
    if (modes.contains(word)) settings.addressing = modes.at(word);
    if (word == "linear") settings.filter = CL_FILTER_LINEAR;
    if (word == "normalized") settings.normalized_coordinates = true;
  }
  const bool repeats =
      settings.addressing == CL_ADDRESS_REPEAT || settings.addressing == CL_ADDRESS_MIRRORED_REPEAT;
  if (repeats && !settings.normalized_coordinates)
    throw UsageError("a sampler that repeats must also be normalized");
  return settings;
}

std::optional<bool> is_integer_image(std::string_view source, const std::string& kernel,
                                     const std::string& parameter) {
  const std::vector<std::string_view> tokens = tokens_of(source);
  std::set<bool> anywhere;
  std::optional<int> depth;  // of braces, within the kernel
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    if (tokens[i - 1] == "void" && tokens[i] == kernel) depth = 0;
    if (depth && tokens[i] == "{") ++*depth;
    if (depth && tokens[i] == "}" && --*depth == 0) depth.reset();
    const auto integers = takes_integers(tokens[i]);
    if (!integers) continue;
    if (depth && tokens[i + 2] == parameter) return integers;
    anywhere.insert(*integers);
  }
  return anywhere.size() > 1 ? std::nullopt : std::optional(anywhere.contains(true));
}

ImageCopy::ImageCopy(const cv::UMat& like, bool integers) {
  const cl::CommandQueue queue = shared_queue();
  if (queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE)
    throw Unsupported("the kernel takes an image2d_t, and this device has no images");
  try {
    const cl::Image2D image(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE,
                            image_format(like.type(), integers), like.cols, like.rows);
    image_.reset(image(), [image](void*) {});
  } catch (const cl::Error&) {
    throw Unsupported(fmt::format("this device has no image2d_t of {} {} that is read as {}",
                                  format_size(like.size()), format_type(like.type()),
                                  integers ? "integers" : "floats"));
  }
}

void ImageCopy::copy_from(const cv::UMat& buffer) const {
  cv::Mat pixels(buffer.size(), buffer.type());
  download(buffer, pixels);
  if (pixels.channels() == 3) pixels = padding_of(buffer.type()).from_case(pixels);
  shared_queue().enqueueWriteImage(cl::Image2D(static_cast<cl_mem>(handle()), true), CL_TRUE,
                                   {0, 0, 0}, extent_of(buffer), 0, 0, pixels.data);
}

void ImageCopy::copy_to(const cv::UMat& buffer) const {
  const PixelLayout padding = padding_of(buffer.type());
  cv::Mat pixels(buffer.size(), padding.shape_for({buffer.size(), buffer.type()}).type);
  shared_queue().enqueueReadImage(cl::Image2D(static_cast<cl_mem>(handle()), true), CL_TRUE,
                                  {0, 0, 0}, extent_of(buffer), 0, 0, pixels.data);
  upload(padding.rearranges() ? padding.to_case(pixels) : pixels, buffer);
}

}  // namespace oclperf
