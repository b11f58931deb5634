#include "harness/manifest/description.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/case/test.hpp"
#include "harness/check/elementwise.hpp"
#include "harness/manifest/launch_plan.hpp"
#include "harness/results/json.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

std::string line(const std::string& name, const std::string& text) {
  return fmt::format("  {:<16}{}\n", name + " ", text);
}

std::string shape_text(const Shape& shape) {
  return format_size(shape.size) + " " + format_type(shape.type);
}

std::string axis_line(const Axis& axis) {
  std::string text =
      join(axis.values(Suite::full), ", ") + (axis.is_optional() ? " (optional)" : "");
  std::vector<std::string> words;
  for (const Choice& word : axis.words())
    words.push_back(fmt::format("{}={}", word.name, word.value));
  return line(axis.name(), words.empty() ? text : text + "; as numbers: " + join(words, " "));
}

std::string rule_of(const ImageSpec& output) {
  if (const auto* elementwise = output.comparator.target<Elementwise>()) return elementwise->rule();
  const cv::Mat sample = cv::Mat::zeros(output.shape.size, output.shape.type);
  const Accuracy accuracy = output.comparator(sample, sample, {}).accuracy;
  return fmt::format("several comparators, such as {} within {:.3g}", accuracy.comparator,
                     accuracy.tolerance);
}

std::string range_of(const ImageSpec& input, const Pixels* pixels) {
  if (pixels == nullptr) return "contents of the case's own, which no pattern replaces";
  const auto [low, high] = pixels->domain.for_depth(input.shape.depth());
  const std::string range = fmt::format("{:.10g} to {:.10g}", low, high);
  return input.shape.depth() < CV_32F ? range
                                      : fmt::format("{}, with sizes from {:g}", range, least_float);
}

/// What `results` must give, and an entry that would.
std::pair<std::string, Json> host_result_of(const ResultSpec& result, int channels) {
  const auto step = [](const char* from, const std::string& type, const char* reduce) {
    return Json{{"from", from}, {"type", type}, {"reduce", reduce}};
  };
  if (result.type == typeid(Extremes)) {
    Json steps{step("lows", "float", "min"), step("highs", "float", "max")};
    steps[0]["index"] = "low_at";
    steps[1]["index"] = "high_at";
    return {"the minimum and the maximum, each with its place", steps};
  }
  const bool one = result.type == typeid(double) || channels == 1;
  return {result.type == typeid(double) ? "one number" : "up to four numbers",
          Json::array({step("partial", one ? "long" : "long4", "sum")})};
}

}  // namespace

std::string describe_workload(const Workload& workload) {
  const Declaration declaration = Test::declare(workload);
  const Scope scope(workload, declaration);
  std::string text = workload.of->name + "\n\nAxes, with their values in the suite full\n";
  for (const Axis& axis : workload.of->axes) text += axis_line(axis);
  std::vector<std::string> impls(declaration.impls.size());
  std::ranges::transform(declaration.impls, impls.begin(), &Impl::name);
  text += fmt::format("\nIn {}:\n\nImpls\n  {}\n\nBuffers\n", workload.id(), join(impls, ", "));
  std::string tolerances;
  std::string ranges;
  for (const auto& [name, position] : scope.buffers) {
    const ImageSpec& image = declaration.images[position];
    text += line(name, fmt::format("{}, {} bytes a row", shape_text(image.shape),
                                   scope.numbers.at(name + "_step")));
    if (image.role == Role::input)
      ranges += line(name, range_of(image, declaration.pixels_of(position)));
    if (image.role == Role::output) tolerances += line(name, rule_of(image));
  }
  for (const auto& [name, image] : declaration.offers)
    text += line(name, shape_text(image.shape) + ", an input that is made on request");
  text += scope.params.empty() ? "\nParams\n  none\n" : "\nParams\n";
  for (const auto& [name, param] : scope.params)
    text += line(name, shape_text({param.size(), param.type()}));
  for (const ResultSpec& result : declaration.results) {
    tolerances +=
        line("on the host", is_numbers(result)
                                ? host_result_of(result, 1).first + ", by a comparator of its own"
                                : "a list with a comparator of its own; no manifest can give it");
  }
  if (!ranges.empty()) text += "\nRanges that the check covers\n" + ranges;
  return text + "\nTolerance\n" + tolerances;
}

std::string starting_manifest(const Workload& workload) {
  const Declaration declaration = Test::declare(workload);
  require_image_results(workload, declaration);
  const Scope scope(workload, declaration);
  Json set = Json::object();
  for (const Axis& axis : workload.of->axes) {
    const auto value = workload.get<std::string>(axis.name());
    if (axis.kind() != Axis::Kind::size && axis.in_id(value)) set[axis.name()] = value;
  }
  std::vector<std::string> args;
  for (const auto& [name, position] : scope.buffers) {
    if (declaration.images[position].role != Role::temp) args.push_back(name);
  }
  Json results;
  Json buffers;
  if (!declaration.results.empty())
    results = host_result_of(declaration.results[0], CV_MAT_CN(workload.get<int>("type"))).second;
  for (const Json& step : results) {
    for (const char* key : {"from", "index"}) {
      if (!step.contains(key)) continue;
      const ScalarType type = ScalarType::parse(key[0] == 'f' ? step["type"] : "int").value();
      buffers[args.emplace_back(step[key])] =
          fmt::format("{} * height", type.lanes * type.element_bytes());
    }
  }
  args.insert(args.end(), {"int:width", "int:height"});
  const std::string name = lower(workload.of->name);
  Json manifest{{"case", workload.of->name},
                {"impl", "mine"},
                {"set", set},
                {"source", name + ".cl"},
                {"kernel", "my_" + name},
                {"options", ""},
                {"args", args},
                {"global", Json::array({"output0_cols", "output0_rows"})},
                {"local", Json::array({"16", "16"})}};
  if (!results.is_null()) {  // a work-item for each row
    manifest.erase("local");
    manifest.update(
        {{"global", Json::array({"height"})}, {"buffers", buffers}, {"results", results}});
  }
  std::vector<std::string> lines;
  for (const auto& [key, value] : manifest.items())
    lines.push_back(fmt::format("  \"{}\": {}", key, dump(value)));
  return "{\n" + join(lines, ",\n") + "\n}\n";
}

}  // namespace oclperf
