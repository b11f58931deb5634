// Reads what OpenCV's perf tests write with --gtest_output=xml.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <pugixml.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "reports/import/formats.hpp"

namespace oclperf::reports {
namespace {

struct DepthLimit : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return depth() < max_nesting; }
};

/// Values are attributes up to OpenCV 3.4.3, and <property> children later.
std::string value_of(const pugi::xml_node& node, const char* name) {
  if (const auto attribute = node.attribute(name)) return attribute.value();
  for (const pugi::xml_node& parent : {node.child("properties"), node}) {
    const auto property = parent.find_child_by_attribute("property", "name", name);
    if (!property.empty()) return property.attribute("value").value();
  }
  return {};
}

double number_of(const pugi::xml_node& test, const char* name, const std::string& id) {
  const std::string text = trim(value_of(test, name));
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end || error != std::errc() || !std::isfinite(value) || value < 0) {
    throw UsageError(fmt::format("{}: {} is '{}', which is no number from 0 up", id, name, text));
  }
  return value;
}

/// A test's name ends in its position among the parameters, which moves when OpenCV adds one.
Row named_row(const pugi::xml_node& test) {
  Row row;
  const std::string name = value_of(test, "name");
  const std::string values = one_line(value_of(test, "value_param"));
  row.case_name = fmt::format("{}.{}", value_of(test, "classname"),
                              values.empty() ? name : name.substr(0, name.find('/')));
  row.impl = "perf";
  row.id = row.case_name;
  if (!values.empty()) {
    row.params = {{"value_param", values}};
    row.id += "/" + values;
  }
  return row;
}

void read_outcome(const pugi::xml_node& test, bool used_opencl, Row& row) {
  if (const auto failure = test.child("failure")) {
    row.status = Status::error;
    row.message = one_line(failure.attribute("message").as_string("the test failed"));
  } else if (value_of(test, "custom_status") == "skipped" || value_of(test, "median").empty()) {
    row.status = Status::skipped;
    row.message = "the perf test was skipped, or measured nothing";
  } else {
    const double frequency = number_of(test, "frequency", row.id);
    if (frequency < 1) throw UsageError(row.id + ": its frequency is under 1");
    row.status = Status::ok;
    row.phases[used_opencl && row.id.starts_with("OCL_") ? phase::gpu : phase::cpu].median_ms =
        number_of(test, "median", row.id) * 1000 / frequency;
  }
}

Environment environment_of(const pugi::xml_node& root) {
  Environment environment;
  environment.opencv.version = value_of(root, "cv_version");
  environment.opencv.build_type = value_of(root, "cv_build_type");
  environment.opencv.parallel_framework = value_of(root, "cv_parallel_framework");
  environment.cpu.features = value_of(root, "cv_cpu_features");
  DeviceInfo& device = environment.device;
  device.name = trim(value_of(root, "cv_ocl_current_deviceName"));
  device.driver_version = trim(value_of(root, "cv_ocl_current_driverVersion"));
  device.type = lower(value_of(root, "cv_ocl_current_deviceType"));
  if (device.type.ends_with("gpu")) device.type = "gpu";  // iGPU or dGPU
  return environment;
}

/// A build with OpenCL records its device, or in `cv_ocl` why it has none. It then runs the OCL_
/// tests all the same, on the CPU.
bool says_no_device(const pugi::xml_node& root) {
  const std::string state = lower(trim(value_of(root, "cv_ocl")));
  return state == "disabled" || state == "not available";
}

/// XML that records neither has lost its properties, since only a build with OpenCL has OCL_ tests.
void warn_of_unnamed_device(Results& results) {
  const auto on_device = [](const Row& row) { return row.phases.contains(phase::gpu); };
  if (!results.environment.device.name.empty() || std::ranges::none_of(results.rows, on_device))
    return;
  results.warnings.emplace_back(
      "The XML names no device, and does not say that OpenCL was off. The times of its OCL_ tests "
      "are taken as gpu times.");
}

}  // namespace

Results read_perf_xml(std::string_view text) {
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed) {
    throw UsageError(
        fmt::format("torn or damaged XML at byte {}: {}", parsed.offset, parsed.description()));
  }
  if (DepthLimit limit; !document.traverse(limit)) {
    throw UsageError(fmt::format("the XML nests more than {} levels deep", max_nesting));
  }
  const pugi::xml_node root = document.child("testsuites");
  if (root.empty()) throw UsageError("not OpenCV's perf XML: it has no <testsuites>");

  Results results;
  results.imported_from = origin::perf_xml;
  results.complete = true;
  results.date = value_of(root, "timestamp");
  results.environment = environment_of(root);
  const bool used_opencl = !says_no_device(root);
  if (!used_opencl) results.environment.device = {};  // it failed while it was being described
  std::map<std::string, int> seen;
  bool measured = false;
  for (const pugi::xml_node& suite : root.children("testsuite")) {
    for (const pugi::xml_node& test : suite.children("testcase")) {
      Row row = named_row(test);
      if (const int times = ++seen[lower(row.id)]; times > 1) row.id += fmt::format(" #{}", times);
      row.id += "/" + row.impl;
      read_outcome(test, used_opencl, row);
      measured = measured || row.status == Status::ok;
      results.rows.push_back(std::move(row));
    }
  }
  if (!measured && results.environment.opencv.version.empty()) {
    throw UsageError("not OpenCV's perf XML: no test has a median");
  }
  warn_of_unnamed_device(results);
  return results;
}

}  // namespace oclperf::reports
