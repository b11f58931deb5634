#include "harness/manifest/host_steps.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "harness/device/memory.hpp"
#include "harness/support/spelling.hpp"

namespace oclperf {
namespace {

std::vector<double> fetch_numbers(const cv::UMat& buffer, const ScalarType& type) {
  Bytes bytes(buffer.total() * buffer.elemSize());
  cv::Mat view(buffer.size(), buffer.type(), bytes.data());
  download(buffer, view);
  return type.numbers(bytes);
}

struct Reduced {
  double value;
  double index;  ///< of the pixel, for an extreme with an `index` buffer
};

/// One entry of `results`. Its buffer holds records of `length` numbers, `stride` apart.
class Reduction {
 public:
  Reduction(const HostStep& step, const Scope& scope, const Declaration& declaration)
      : reduce_(step.reduce) {
    const auto scratch = [&](const std::string& name) {
      const std::size_t position = scope.buffer(name);
      if (declaration.images[position].role != Role::temp)
        throw UsageError(name + " is no scratch buffer: declare one under \"buffers\"");
      return position;
    };
    const auto bytes = [&](std::size_t position) {
      return static_cast<std::size_t>(declaration.images[position].shape.bytes());
    };
    const auto type = ScalarType::parse(step.type);
    if (!type) throw UsageError(unknown_name("type", step.type, ScalarType::element_names()));
    type_ = *type;
    from_ = scratch(step.from);
    length = type_.lanes;
    stride_ = std::bit_ceil(length);
    if (!step.to.empty()) {
      to = scope.buffer(step.to);
      if (declaration.images[*to].role != Role::output) throw UsageError(step.to + " is no output");
      length = stride_ =
          static_cast<std::size_t>(declaration.images[*to].shape.with_depth(CV_8U).bytes());
    }
    const std::size_t record_bytes = stride_ * type_.element_bytes();
    if (bytes(from_) % record_bytes != 0) {
      throw UsageError(fmt::format("{} has {} bytes, and each partial result takes {}", step.from,
                                   bytes(from_), record_bytes));
    }
    if (step.index.empty()) return;
    index = scratch(step.index);
    if (length != 1 || reduce_ == "sum" || bytes(*index) != 4 * (bytes(from_) / record_bytes))
      throw UsageError(fmt::format("{} must hold an int for each minimum or maximum in {}",
                                   step.index, step.from));
  }

  std::vector<Reduced> operator()(DeviceSide& side) const {
    const std::vector<double> partial = fetch_numbers(side.images[from_], type_);
    const std::vector<double> places =
        index ? fetch_numbers(side.images[*index], {"int"}) : std::vector<double>();
    const bool sums = reduce_ == "sum";
    const double sign = reduce_ == "max" ? 1 : -1;
    std::vector<Reduced> all(length);
    for (std::size_t start = 0; start < partial.size(); start += stride_) {
      for (std::size_t i = 0; i < length; ++i) {
        const double next = partial[start + i];
        if (sums) {
          all[i].value += next;
        } else if (start == 0 || std::isnan(next) || sign * next > sign * all[i].value) {
          all[i] = {next, index ? places[start] : 0};
        }
      }
    }
    return all;
  }

  std::size_t length = 0;
  std::optional<std::size_t> to;
  std::optional<std::size_t> index;

 private:
  std::string reduce_;
  ScalarType type_;
  std::size_t from_ = 0;
  std::size_t stride_ = 0;
};

void store_image(const std::vector<Reduced>& numbers, const cv::UMat& output) {
  if (output.isSubmatrix())
    throw Unsupported("an output that the host sums has no region of interest");
  cv::Mat values(output.size(), CV_64FC(output.channels()));
  std::ranges::transform(numbers, values.ptr<double>(), &Reduced::value);
  values.convertTo(values, output.depth());
  upload(values, output);
}

void store_value(const std::vector<Reduced>& numbers, std::type_index type, int width,
                 void* value) {
  if (type == typeid(double)) *static_cast<double*>(value) = numbers[0].value;
  if (type == typeid(cv::Scalar))
    std::ranges::transform(numbers, static_cast<cv::Scalar*>(value)->val, &Reduced::value);
  if (type != typeid(Extremes)) return;
  const auto place = [=](const Reduced& extreme) {
    const std::div_t at = std::div(static_cast<int>(extreme.index), width);
    return cv::Point(at.rem, at.quot);
  };
  *static_cast<Extremes*>(value) = {numbers[0].value, numbers[1].value, place(numbers[0]),
                                    place(numbers[1])};
}

void require_numbers(const std::vector<Reduction>& reductions, const Declaration& declaration) {
  std::size_t count = 0;
  std::size_t placed = 0;
  for (const Reduction& each : reductions) {
    count += each.to ? 0 : each.length;
    placed += each.index ? 1 : 0;
  }
  if (declaration.results.empty()) {
    if (count > 0) throw UsageError("this case gives only images: name the output with \"to\"");
    return;
  }
  const std::type_index type = declaration.results[0].type;
  if (type == typeid(Extremes) && (count != 2 || placed != 2))
    throw UsageError(
        "this case needs the minimum and then the maximum on the host, each with an \"index\"");
  const std::size_t most = type == typeid(double) ? 1 : 4;
  if (count < 1 || count > most) {
    throw UsageError(fmt::format("this case needs {} on the host, and the manifest gives {}",
                                 most == 1 ? "one number" : "one to four numbers", count));
  }
}

}  // namespace

DeviceCall plan_host_steps(const Manifest& manifest, const Scope& scope,
                           const Declaration& declaration) {
  std::vector<Reduction> reductions;
  for (const HostStep& step : manifest.results) {
    manifest.at(fmt::format("results[{}]", reductions.size()),
                [&] { reductions.emplace_back(step, scope, declaration); });
  }
  manifest.at("results", [&] { require_numbers(reductions, declaration); });
  if (reductions.empty()) return {};
  const std::type_index type =
      declaration.results.empty() ? typeid(void) : declaration.results[0].type;
  return [=, width = static_cast<int>(scope.numbers.at("width"))](DeviceSide& side) {
    std::vector<Reduced> numbers;
    for (const Reduction& reduction : reductions) {
      const std::vector<Reduced> own = reduction(side);
      if (reduction.to) {
        store_image(own, side.images[*reduction.to]);
      } else {
        numbers.insert(numbers.end(), own.begin(), own.end());
      }
    }
    if (!numbers.empty()) store_value(numbers, type, width, side.results[0].get());
  };
}

}  // namespace oclperf
