// The images that a user's kernel takes in another form than the case's: in a layout of its own, as
// an image2d_t, or both. They are converted outside the timing.
#pragma once

#include <map>

#include "harness/manifest/image_arguments.hpp"
#include "harness/manifest/launch_plan.hpp"
#include "harness/manifest/layouts.hpp"

namespace oclperf {

class Conversions {
 public:
  Conversions() = default;

  /// Gives each buffer with a layout a temporary in that layout, which its name in `scope` then
  /// means. Throws UsageError.
  Conversions(const Manifest& manifest, Scope& scope, Declaration& declaration);

  /// The case's image that the one at `position` stands for; often itself.
  [[nodiscard]] std::size_t original(std::size_t position) const;

  /// What the manifest says of how a buffer is read as an image2d_t.
  [[nodiscard]] std::optional<bool> integer_image(const std::string& name) const;

  /// The image2d_t for a buffer, which is made and filled on first use.
  const ImageCopy& image_for(const std::string& name, std::size_t position, bool integers,
                             DeviceSide& side);
  [[nodiscard]] bool has_image(std::size_t position) const { return images_.contains(position); }

  void convert_in(DeviceSide& side) const;
  void convert_out(DeviceSide& side) const;

  /// `input0 (planar), output0 (image)`
  [[nodiscard]] std::string describe() const;

 private:
  struct Staged {
    std::size_t original;
    PixelLayout layout;
  };

  std::map<std::size_t, Staged> staged_;  ///< by the temporary's position
  std::map<std::size_t, ImageCopy> images_;
  std::map<std::string, bool> integer_images_;
  std::map<std::string, std::vector<std::string>> forms_;  ///< for `describe`
  std::vector<Role> roles_;
  bool in_place_ = false;
};

}  // namespace oclperf
