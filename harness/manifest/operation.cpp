#include "harness/manifest/operation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "harness/case/image_files.hpp"
#include "harness/case/test.hpp"
#include "harness/check/elementwise.hpp"
#include "harness/manifest/manifest_impl.hpp"
#include "harness/manifest/reference_kernel.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Counts are exact, and other integers may round either way. Floats may be off by a few hundred
/// roundings of the largest result, or of the largest input, where terms cancel.
Elementwise usual_tolerance(int depth, bool float_inputs) {
  if (depth < CV_32F) return near(depth == CV_32S ? 0 : 1);
  if (!float_inputs) return relative_to_peak(1e-5, 1);
  return scaled(1, [](double peak) { return relative_to_peak(1e-5, peak + FLT_MIN); });
}

Generator generator_of(const ImageForm& form, int depth) {
  if (form.range.empty()) {
    const Domain whole = Domain().for_depth(depth);
    return depth >= CV_32F ? pixels(0, 1)
                           : pixels(std::max(whole.low, -1e9), std::min(whole.high + 1, 1e9));
  }
  return pixels(form.range[0], form.range[1] + (depth >= CV_32F ? 0 : 1),
                {form.range[0], form.range[1]});
}

class Operation {
 public:
  explicit Operation(Manifest manifest)
      : manifest_(std::move(manifest)),
        inputs_(stored("inputs", manifest_.inputs)),
        outputs_(stored("outputs", manifest_.outputs)) {
    const auto all_stored = [](const std::vector<cv::Mat>& images) {
      return std::ranges::none_of(images, &cv::Mat::empty);
    };
    if (outputs_.empty()) throw manifest_.mistake("outputs", "an operation needs at least one");
    if (manifest_.reference.empty() && !(all_stored(inputs_) && all_stored(outputs_))) {
      throw manifest_.mistake(
          "reference", "this key is missing; without it, every input and output needs a \"file\"");
    }
    if (manifest_.reference.empty()) return;
    if (!std::ranges::all_of(outputs_, &cv::Mat::empty))
      throw manifest_.mistake(
          "outputs", "the right answer comes from \"reference\" or from a \"file\", not both");
    reference_ = std::make_shared<const Manifest>(manifest_.reference.front());
    reference_source_ = static_source(*reference_);
  }

  /// The first input, or else the first output.
  [[nodiscard]] const cv::Mat& first_file() const {
    return inputs_.empty() ? outputs_[0] : inputs_[0];
  }

  [[nodiscard]] std::vector<Axis> axes() const {
    const ImageForm& first = manifest_.inputs.empty() ? manifest_.outputs[0] : manifest_.inputs[0];
    const cv::Mat& file = first_file();
    std::vector<Axis> all{file.empty() ? sizes({"1920x1080"})
                                       : Axis("size", Axis::Kind::size, {format_size(file.size())}),
                          types(file.empty() ? first.type.value_or(CV_8UC1) : file.type())};
    for (const auto& entry : manifest_.set) {
      const std::array common{"size", "type", "roi", "pattern"};
      if (std::ranges::count(common, lower(entry.first)) > 0) continue;
      const Axis numbers(entry.first, Axis::Kind::number, {"0"});
      all.emplace_back(entry.first, Axis::Kind::number, std::vector{manifest_.at("set", [&] {
                         return numbers.parse(entry.second.empty() ? "" : entry.second[0]);
                       })});
    }
    return all;
  }

  void declare(Test& test, const std::vector<std::string>& number_axes) const {
    const cv::Mat& file = first_file();
    test.require(file.empty() || (file.size() == test.size() && file.type() == test.type()),
                 fmt::format("the operation's files are {} {}", format_size(file.size()),
                             format_type(file.type())));
    test.require(test.get<int>("roi") == 0, "an operation of a manifest has no region of interest");
    Numbers numbers{{"width", test.size().width},
                    {"height", test.size().height},
                    {"channels", test.shape().channels()}};
    for (const std::string& name : number_axes) numbers[name] = test.get<double>(name);
    const auto shape = [&](const char* key, const ImageForm& form, const cv::Mat& contents) {
      if (!contents.empty()) return Shape{contents.size(), contents.type()};
      return manifest_.at(key, [&] { return shape_of(form, test.shape(), numbers); });
    };
    bool floats = false;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const Shape own = shape("inputs", manifest_.inputs[i], inputs_[i]);
      test.require(i > 0 || own.type == test.type(),
                   "the operation's input is " + format_type(own.type));
      floats = floats || own.depth() >= CV_32F;
      const Generator from_file = [contents = inputs_[i]](cv::Mat& image, const Source&) {
        contents.copyTo(image);
      };
      test.input(inputs_[i].empty() ? generator_of(manifest_.inputs[i], own.depth()) : from_file,
                 own);
    }
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      const Shape own = shape("outputs", manifest_.outputs[i], outputs_[i]);
      test.output(usual_tolerance(own.depth(), floats), own);
    }
  }

  void add_cpu_side(const Workload& workload, Declaration& declaration) const {
    if (reference_ && declaration.unsupported.empty()) {
      declaration.cpu_side = Declaration::CpuSide::reference_kernel;
      declaration.cpu = call_reference_kernel(reference_, reference_source_, workload, declaration);
      return;
    }
    declaration.cpu_side = Declaration::CpuSide::stored_files;
    declaration.cpu = [right = outputs_, first = inputs_.size()](HostSide& side) {
      for (std::size_t i = 0; i < right.size(); ++i) right[i].copyTo(side.images[first + i]);
    };
  }

 private:
  /// The contents of each image that has a file; empty for the others.
  std::vector<cv::Mat> stored(const char* key, const std::vector<ImageForm>& forms) const {
    std::vector<cv::Mat> images;
    for (const ImageForm& form : forms) {
      images.push_back(manifest_.at(fmt::format("{}[{}]", key, images.size()), [&] {
        if (form.file.empty()) return cv::Mat();
        if (!form.size.empty() || !form.range.empty())
          throw UsageError("a file has its own size and range");
        cv::Mat image = read_image_file(manifest_.path_to(form.file));
        if (form.type && CV_MAT_CN(*form.type) != image.channels()) {
          throw UsageError(fmt::format("{} is {}, whose channels are not those of {}", form.file,
                                       format_type(image.type()), format_type(*form.type)));
        }
        if (form.type) image.convertTo(image, *form.type);
        return image;
      }));
    }
    return images;
  }

  Manifest manifest_;
  std::vector<cv::Mat> inputs_;
  std::vector<cv::Mat> outputs_;
  std::shared_ptr<const Manifest> reference_;
  std::string_view reference_source_;
};

Case case_of(const Manifest& manifest) {
  const auto operation = std::make_shared<const Operation>(manifest);
  const std::vector<Axis> axes = operation->axes();
  std::vector<std::string> number_axes;
  for (const Axis& axis : std::span(axes).subspan(2)) number_axes.push_back(axis.name());
  Case made(
      manifest.case_name, [=](Test& test) { operation->declare(test, number_axes); }, axes);
  made.amend = [=](const Workload& workload, Declaration& declaration) {
    operation->add_cpu_side(workload, declaration);
  };
  return made;
}

}  // namespace

Registry with_operations(Registry registry, std::span<const Manifest> manifests) {
  std::map<std::string, const Manifest*> defined;
  for (const Manifest& manifest : manifests) {
    if (manifest.definition.empty()) continue;
    const auto [first, is_new] = defined.try_emplace(lower(manifest.case_name), &manifest);
    if (is_new && registry.find(manifest.case_name) != nullptr) {
      throw manifest.mistake(
          "operation",
          fmt::format("{} is a case: name it with \"case\", or give yours another name",
                      manifest.case_name));
    }
    if (is_new) registry.add(case_of(manifest));
    if (first->second->definition != manifest.definition) {
      throw manifest.mistake(
          "operation",
          fmt::format("{} defines {} otherwise. A second kernel for it needs only \"case\"",
                      first->second->file.string(), manifest.case_name));
    }
  }
  return registry;
}

}  // namespace oclperf
