#include "kernels/common/tuning.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <oclperf/kernels.hpp>
#include <opencv2/core/ocl.hpp>
#include <sstream>

#include "kernels/common/device.hpp"

namespace oclperf::kernels {
namespace {

thread_local ParameterTrial* running_trial = nullptr;

constexpr std::uintmax_t largest_file_bytes = 64U << 20;

bool agrees(const AxisValue& argument, const std::string& text) {
  if (argument.word != nullptr) return text == argument.word;
  double number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::abs(number - argument.number) < 0.01;
}

nlohmann::json read_tuning_json(const std::string& path) {
  if (std::filesystem::file_size(path) > largest_file_bytes)
    throw std::runtime_error("it is larger than 64 MiB");
  const auto shallow = [](int depth, auto, auto&) {
    if (depth > 64) throw std::runtime_error("it nests more than 64 levels deep");
    return true;
  };
  nlohmann::json file = nlohmann::json::parse(std::ifstream(path), shallow);
  if (!file.is_object() || file["format"] != "oclperf-tuning")
    throw std::runtime_error("it is no file of oclperf tune");
  if (file["version"] != 1) throw std::runtime_error("this library reads version 1");
  return file;
}

}  // namespace

ParameterTrial::ParameterTrial(ParameterValues values)
    : values_(std::move(values)), outer_(std::exchange(running_trial, this)) {}

ParameterTrial::~ParameterTrial() { running_trial = outer_; }

ParameterTrial* ParameterTrial::of_this_thread() { return running_trial; }

int ParameterTrial::value(const char* name, int usual, std::span<const int> candidates) {
  std::vector<int>& known = candidates_[name];
  if (known.empty()) {
    known.push_back(usual);
    std::ranges::remove_copy(candidates, std::back_inserter(known), usual);
  }
  const auto tuned = values_.find(name);
  if (tuned == values_.end()) return usual;
  if (std::ranges::count(known, tuned->second) == 0) {
    throw std::runtime_error(
        cv::format("the kernel does not take %s=%d: run oclperf tune again", name, tuned->second));
  }
  return tuned->second;
}

void TuningTable::add(const std::string& id, ParameterValues values) {
  std::istringstream parts(id);
  std::string key;
  Row row{{}, std::move(values)};
  int position = 0;
  for (std::string part; std::getline(parts, part, '/'); ++position) {
    const std::size_t equals = part.find('=');
    if (position < 3) key += part + '/';
    if (position >= 3 && equals != std::string::npos)
      row.axes[part.substr(0, equals)] = part.substr(equals + 1);
  }
  rows_.emplace(key, std::move(row));
}

const ParameterValues* TuningTable::find(const char* case_name, cv::Size size, int type,
                                         std::initializer_list<AxisValue> arguments) const {
  const std::string key = cv::format("%s/size=%dx%d/type=%s/", case_name, size.width, size.height,
                                     cv::typeToString(type).substr(3).c_str());
  const Row* best = nullptr;
  for (auto [each, end] = rows_.equal_range(key); each != end; ++each) {
    const Row& row = each->second;
    const bool fits = std::ranges::all_of(arguments, [&](const AxisValue& argument) {
      const auto axis = row.axes.find(argument.name);
      return axis == row.axes.end() || agrees(argument, axis->second);
    });
    if (fits && (best == nullptr || row.axes.size() < best->axes.size())) best = &row;
  }
  return best == nullptr ? nullptr : &best->values;
}

std::size_t load_tuning(const std::string& path) try {
  const nlohmann::json file = read_tuning_json(path);
  if (!cv::ocl::useOpenCL()) return 0;
  const std::shared_ptr<Device> device = Device::current();
  const std::string name = device->info(CL_DEVICE_NAME);
  const std::string driver = device->info(CL_DRIVER_VERSION);
  auto table = std::make_shared<TuningTable>();
  std::size_t count = 0;
  for (const nlohmann::json& row : file.at("rows")) {
    const std::string id = row.at("id");
    if (row.at("device") != name || row.at("driver") != driver || !id.ends_with("/native"))
      continue;
    table->add(id, row.value("values", ParameterValues()));
    ++count;
  }
  device->set_tuning(count > 0 ? std::move(table) : nullptr);
  return count;
} catch (const std::exception& error) {
  std::string_view cause = error.what();
  if (cause.starts_with("[json.")) cause.remove_prefix(cause.find(']') + 2);
  CV_Error(cv::Error::StsParseError,
           "cannot read the tuning file " + path + ": " + std::string(cause));
}

}  // namespace oclperf::kernels
