#include "harness/manifest/conversions.hpp"

#include <fmt/core.h>

#include "harness/device/memory.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

cv::Mat on_host(const cv::UMat& buffer) {
  cv::Mat copy(buffer.size(), buffer.type());
  download(buffer, copy);
  return copy;
}

}  // namespace

Conversions::Conversions(const Manifest& manifest, Scope& scope, Declaration& declaration)
    : in_place_(declaration.in_place.has_value()) {
  for (const auto& [key, value] : manifest.layouts) {
    const std::string& name = key;
    const std::vector<std::string>& words = value;
    manifest.at("layouts: " + name, [&] {
      const std::size_t position = scope.buffer(name);
      const Shape shape = declaration.images[position].shape;
      const PixelLayout layout(words, shape.type);
      if (const auto integers = layout.integer_image()) integer_images_[name] = *integers;
      if (!layout.rearranges()) return;
      if (declaration.images[position].role == Role::temp)
        throw UsageError("only inputs and outputs are converted");
      staged_.insert({declaration.images.size(), {position, layout}});
      declaration.images.push_back({Role::temp, layout.shape_for(shape), {}, {}, 1, true, name});
      scope.add_buffer(name, declaration.images.size() - 1, declaration);
      scope.numbers[name + "_rows"] = shape.size.height;  // of one plane
      forms_[name] = words;
    });
  }
  for (const ImageSpec& image : declaration.images) roles_.push_back(image.role);
}

std::size_t Conversions::original(std::size_t position) const {
  return staged_.contains(position) ? staged_.at(position).original : position;
}

std::optional<bool> Conversions::integer_image(const std::string& name) const {
  return integer_images_.contains(name) ? std::optional(integer_images_.at(name)) : std::nullopt;
}

const ImageCopy& Conversions::image_for(const std::string& name, std::size_t position,
                                        bool integers, DeviceSide& side) {
  if (in_place_) throw Unsupported("a kernel cannot read and write one image2d_t in place");
  const cv::UMat& buffer = side.images[position];
  if (buffer.isSubmatrix()) throw Unsupported("an image2d_t has no region of interest");
  const auto [entry, is_new] = images_.try_emplace(position, buffer, integers);
  if (!is_new) return entry->second;
  entry->second.copy_from(buffer);
  if (roles_.empty() || roles_[original(position)] != Role::temp)
    forms_[name].emplace_back("image");
  return entry->second;
}

void Conversions::convert_in(DeviceSide& side) const {
  for (const auto& [position, staged] : staged_)
    upload(staged.layout.from_case(on_host(side.images[staged.original])), side.images[position]);
  for (const auto& [position, image] : images_) image.copy_from(side.images[position]);
}

void Conversions::convert_out(DeviceSide& side) const {
  for (const auto& [position, image] : images_) image.copy_to(side.images[position]);
  for (const auto& [position, staged] : staged_)
    upload(staged.layout.to_case(on_host(side.images[position])), side.images[staged.original]);
}

std::string Conversions::describe() const {
  std::vector<std::string> parts;
  for (const auto& [name, words] : forms_)
    parts.push_back(fmt::format("{} ({})", name, join(words, " ")));
  return join(parts, ", ");
}

}  // namespace oclperf
