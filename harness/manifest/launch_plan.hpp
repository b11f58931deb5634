// A manifest's expressions, worked out for one workload. It needs no device.
#pragma once

#include "harness/case/declaration.hpp"
#include "harness/case/registry.hpp"
#include "harness/manifest/expressions.hpp"
#include "harness/manifest/manifest.hpp"
#include "harness/manifest/scalars.hpp"

namespace oclperf {

/// What a manifest can name in one workload.
struct Scope {
  /// Offers that are not among the declaration's images yet are left out.
  Scope(const Workload& workload, const Declaration& declaration,
        const std::map<std::string, std::size_t>& offers_taken = {});

  /// Gives a name to one of the declaration's images, or to a param.
  void add_buffer(const std::string& name, std::size_t position, const Declaration& declaration);
  void add_param(const std::string& name, const cv::Mat& param);

  /// The position of a buffer. Throws UsageError, with the nearest name.
  [[nodiscard]] std::size_t buffer(const std::string& name) const;

  std::map<std::string, std::size_t> buffers;  ///< `input0` -> its position among the images
  std::map<std::string, cv::Mat> params;
  std::vector<std::string> offers;
  Numbers numbers;
};

struct Argument {
  enum class Kind { buffer, param, scalar, local, null, sampler };
  Kind kind = Kind::buffer;
  std::string text;      ///< as the manifest has it
  std::size_t size = 0;  ///< a buffer's position, or the bytes of local memory
  cv::Mat param;
  ScalarType type;
  Bytes value;
  std::vector<std::string> words = {};  ///< that describe a sampler
};

struct LaunchPlan {
  std::string unmet;  ///< the condition that fails, if any; the rest is then meaningless
  std::string options;
  std::vector<Argument> arguments;
  std::vector<std::size_t> global;  ///< whole work-groups
  std::vector<std::size_t> local;
};

/// `tuning` has a value for each of the manifest's parameters. Throws UsageError, with the key.
LaunchPlan plan_launch(const Manifest& manifest, const Scope& scope, const Tuning& tuning);

/// The shape that `form` describes, where it changes `usual`. Throws UsageError.
Shape shape_of(const ImageForm& form, Shape usual, const Numbers& numbers);

/// The values of a workload's axes that a kernel may know, by name.
Numbers axis_numbers(const Workload& workload);

/// A param's elements, row by row.
std::vector<double> elements_of(const cv::Mat& param);

/// Throws UsageError for a case that no manifest can serve: its result is neither images nor
/// numbers.
void require_image_results(const Workload& workload, const Declaration& declaration);

}  // namespace oclperf
