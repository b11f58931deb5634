#include "harness/manifest/scalars.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <opencv2/core.hpp>

#include "harness/support/errors.hpp"

namespace oclperf {
namespace {

template <class T>
void append(Bytes& bytes, T value) {
  std::ranges::copy(std::bit_cast<std::array<unsigned char, sizeof(T)>>(value),
                    std::back_inserter(bytes));
}

/// False if the value does not fit.
template <class T>
bool encode(Bytes& bytes, double value) {
  using Limits = std::numeric_limits<T>;
  if constexpr (Limits::is_integer) {
    if (value != std::trunc(value) || value < static_cast<double>(Limits::min()) ||
        value >= std::ldexp(1, Limits::digits))
      return false;
  } else if (std::abs(value) > Limits::max()) {
    return false;
  }
  append(bytes, static_cast<T>(value));
  return true;
}

bool encode_half(Bytes& bytes, double value) {
  if (std::abs(value) > 65504) return false;
  cv::Mat half;
  cv::Mat(1, 1, CV_32F, cv::Scalar(value)).convertTo(half, CV_16F);
  append(bytes, *half.ptr<std::uint16_t>());
  return true;
}

const std::map<std::string, bool (*)(Bytes&, double)> encoders{
    {"char", encode<std::int8_t>},   {"uchar", encode<std::uint8_t>},
    {"short", encode<std::int16_t>}, {"ushort", encode<std::uint16_t>},
    {"int", encode<std::int32_t>},   {"uint", encode<std::uint32_t>},
    {"long", encode<std::int64_t>},  {"ulong", encode<std::uint64_t>},
    {"half", encode_half},           {"float", encode<float>},
    {"double", encode<double>}};

}  // namespace

std::optional<ScalarType> ScalarType::parse(std::string name) {
  if (name.starts_with("unsigned ")) name.replace(0, 9, "u");
  for (const auto& entry : encoders) {
    for (const std::size_t lanes : {1, 2, 3, 4, 8, 16}) {
      if (ScalarType type{entry.first, lanes}; type.name() == name) return type;
    }
  }
  return std::nullopt;
}

std::vector<std::string> ScalarType::element_names() {
  std::vector<std::string> names(encoders.size());
  std::ranges::transform(encoders, names.begin(), [](const auto& entry) { return entry.first; });
  return names;
}

std::string ScalarType::name() const {
  return lanes == 1 ? element : element + std::to_string(lanes);
}

Bytes ScalarType::elements(std::span<const double> values) const {
  Bytes bytes;
  for (const double value : values) {
    if (encoders.at(element)(bytes, value)) continue;
    throw UsageError(
        fmt::format("{} is no {}{}", value, element,
                    value == std::trunc(value) ? "" : ": round it with floor or ceil"));
  }
  return bytes;
}

Bytes ScalarType::value(std::vector<double> numbers) const {
  if (numbers.size() == 1) numbers.assign(lanes, double{numbers.front()});
  if (numbers.size() != lanes)
    throw UsageError(fmt::format("a {} cannot take {} values", name(), numbers.size()));
  numbers.resize(std::bit_ceil(lanes));  // three lanes take the room of four
  return elements(numbers);
}

}  // namespace oclperf
