#include "harness/manifest/launch_plan.hpp"

#include <fmt/core.h>

#include <cmath>
#include <opencv2/core.hpp>

#include "harness/manifest/image_arguments.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::size_t most_named_elements = 32;

/// Where OpenCV refuses to make it, it refuses the workload too, whose rows are then skipped.
cv::Mat offered_param(const std::function<cv::Mat()>& make) try {
  return make();
} catch (const cv::Exception&) {
  return cv::Mat::zeros(1, 1, CV_32F);
}

/// Rounded up, so that width / 4 covers the width.
std::size_t size_of(double value) {
  if (value <= 0 || value > 0x1p40)
    throw UsageError(fmt::format("{} is no size from 1 to 2^40", value));
  return static_cast<std::size_t>(std::ceil(value));
}

Argument named_argument(const std::string& name, const Scope& scope) {
  Argument argument;
  if (scope.buffers.contains(name)) {
    argument.size = scope.buffers.at(name);
  } else if (scope.params.contains(name)) {
    argument.kind = Argument::Kind::param;
    argument.param = scope.params.at(name);
  } else if (lower(name) == "null") {
    argument.kind = Argument::Kind::null;
  } else if (lower(name) == "sampler") {
    argument.kind = Argument::Kind::sampler;
  } else if (scope.numbers.contains(name) || name.find_first_of("0123456789-") == 0) {
    throw UsageError(fmt::format("a number needs its type, such as int:{}", name));
  } else {
    std::vector<std::string> known = scope.offers;
    for (const auto& entry : scope.buffers) known.push_back(entry.first);
    for (const auto& entry : scope.params) known.push_back(entry.first);
    throw UsageError(unknown_name("buffer or param", name, known));
  }
  return argument;
}

Argument argument_of(const std::string& text, const Scope& scope, Expressions& expressions) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) return named_argument(text, scope);
  const std::string kind = lower(trim(text.substr(0, colon)));
  Argument argument;
  if (kind == "local") {
    argument.kind = Argument::Kind::local;
    argument.size = size_of(expressions.value(text.substr(colon + 1)));
  } else if (kind == "sampler") {
    argument.kind = Argument::Kind::sampler;
    argument.words = split(lower(text.substr(colon + 1)), ',');
    sampler_settings(argument.words);
  } else if (const auto type = ScalarType::parse(kind)) {
    argument.kind = Argument::Kind::scalar;
    argument.type = *type;
    argument.value = type->value(expressions.values(text.substr(colon + 1)));
  } else {
    std::vector<std::string> known = ScalarType::element_names();
    known.insert(known.end(), {"local", "sampler"});
    throw UsageError(unknown_name("type", kind, known));
  }
  return argument;
}

}  // namespace

void require_image_results(const Workload& workload, const Declaration& declaration) {
  if (declaration.results.empty() ||
      (declaration.results.size() == 1 && is_numbers(declaration.results[0])))
    return;
  throw UsageError(
      workload.of->name +
      " gives a list on the host, and a manifest's kernel can only give images or numbers");
}

std::vector<double> elements_of(const cv::Mat& param) {
  std::vector<double> elements;
  if (!param.empty()) param.reshape(1, 1).convertTo(elements, CV_64F);
  return elements;
}

Shape shape_of(const ImageForm& form, Shape usual, const Numbers& numbers) {
  if (form.type) usual.type = *form.type;
  if (form.size.empty()) return usual;
  Expressions expressions(numbers);
  const auto side = [&](const std::string& text) {
    const double pixels = std::ceil(expressions.value(text));
    if (pixels < 0 || pixels > 1e9)
      throw UsageError(fmt::format("size: {} is no number of pixels", pixels));
    return static_cast<int>(pixels);
  };
  return usual.with_size({side(form.size[0]), side(form.size[1])});
}

Numbers axis_numbers(const Workload& workload) {
  Numbers numbers;
  for (std::size_t i = 0; i < workload.of->axes.size(); ++i) {
    const Axis& axis = workload.of->axes[i];
    if (axis.kind() != Axis::Kind::size && i != workload.of->pattern_axis &&
        i != workload.of->inplace_axis)
      numbers[axis.name()] = workload.get<double>(axis.name());
  }
  return numbers;
}

void Scope::add_buffer(const std::string& name, std::size_t position,
                       const Declaration& declaration) {
  const ImageSpec& image = declaration.images[position];
  const double margin = image.role == Role::temp ? 0 : declaration.roi;
  const double pixel_bytes = CV_ELEM_SIZE(image.shape.type);
  const double step = (image.shape.size.width + 2 * margin) * pixel_bytes;
  buffers[name] = position;
  numbers[name + "_step"] = step;
  numbers[name + "_offset"] = margin * (step + pixel_bytes);
  numbers[name + "_cols"] = image.shape.size.width;
  numbers[name + "_rows"] = image.shape.size.height;
}

void Scope::add_param(const std::string& name, const cv::Mat& param) {
  params[name] = param;
  const std::size_t count = param.total() * param.channels();
  numbers[name + "_count"] = static_cast<double>(count);
  if (count > most_named_elements) return;
  const std::vector<double> elements = elements_of(param);
  for (std::size_t i = 0; i < count; ++i)
    numbers[count == 1 ? name : fmt::format("{}_{}", name, i)] = elements[i];
}

std::size_t Scope::buffer(const std::string& name) const {
  if (buffers.contains(name)) return buffers.at(name);
  std::vector<std::string> known;
  for (const auto& entry : buffers) known.push_back(entry.first);
  throw UsageError(unknown_name("buffer", name, known));
}

Scope::Scope(const Workload& workload, const Declaration& declaration,
             const std::map<std::string, std::size_t>& offers_taken) {
  for (const auto& [role, stem] :
       {std::pair(Role::input, "input"), {Role::output, "output"}, {Role::temp, "temp"}}) {
    int number = 0;
    for (const std::size_t i : declaration.with_role(role)) {
      if (!declaration.images[i].offered)
        add_buffer(fmt::format("{}{}", stem, number++), i, declaration);
    }
  }
  for (const auto& [name, position] : offers_taken) add_buffer(name, position, declaration);
  for (const auto& entry : declaration.offers) {
    if (!buffers.contains(entry.first)) offers.push_back(entry.first);
  }
  for (const auto& [name, make] : declaration.offered_params) add_param(name, offered_param(make));
  for (const auto& [name, param] : declaration.params) add_param(name, param);
  for (const auto& [name, value] : axis_numbers(workload)) numbers[name] = value;
  const Shape first =
      buffers.contains("input0")
          ? declaration.images[buffers["input0"]].shape
          : Shape{parse_size(workload.get<std::string>("size")), workload.get<int>("type")};
  numbers.insert(
      {{"width", first.size.width}, {"height", first.size.height}, {"channels", first.channels()}});
}

LaunchPlan plan_launch(const Manifest& manifest, const Scope& scope, const Tuning& tuning) {
  Numbers numbers = scope.numbers;
  for (const auto& [name, value] : tuning) {
    if (!numbers.emplace(name, value).second)
      throw manifest.mistake("tune", name + " already means something else");
  }
  Expressions expressions(numbers);
  LaunchPlan plan;
  const auto each = [&](const char* key, const std::vector<std::string>& items, auto action) {
    for (std::size_t i = 0; i < items.size(); ++i)
      manifest.at(fmt::format("{}[{}]", key, i), [&] { action(items[i]); });
  };
  each("requires", manifest.conditions, [&](const std::string& text) {
    if (expressions.value(text) != 0) return;
    plan.unmet = text;
    expressions.check_only();
  });
  plan.options = manifest.at("options", [&] { return expressions.filled(manifest.options); });
  each("args", manifest.args, [&](const std::string& text) {
    plan.arguments.push_back(argument_of(text, scope, expressions));
    plan.arguments.back().text = text;
  });
  each("global", manifest.global,
       [&](const std::string& text) { plan.global.push_back(size_of(expressions.value(text))); });
  each("local", manifest.local, [&](const std::string& text) {
    const std::size_t group = size_of(expressions.value(text));
    std::size_t& items = plan.global[plan.local.size()];
    items = (items + group - 1) / group * group;
    plan.local.push_back(group);
  });
  return plan;
}

}  // namespace oclperf
