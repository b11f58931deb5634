#include "harness/manifest/scalars.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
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

template <class T>
double decode(const unsigned char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

double decode_half(const unsigned char* bytes) {
  cv::Mat half(1, 1, CV_16F);
  std::memcpy(half.data, bytes, 2);
  return cv::Mat_<float>(half)(0);
}

struct Codec {
  bool (*encode)(Bytes&, double);
  double (*decode)(const unsigned char*);
  std::size_t bytes;
};

template <class T>
constexpr Codec codec{encode<T>, decode<T>, sizeof(T)};

const std::map<std::string, Codec> codecs{{"char", codec<std::int8_t>},
                                          {"uchar", codec<std::uint8_t>},
                                          {"short", codec<std::int16_t>},
                                          {"ushort", codec<std::uint16_t>},
                                          {"int", codec<std::int32_t>},
                                          {"uint", codec<std::uint32_t>},
                                          {"long", codec<std::int64_t>},
                                          {"ulong", codec<std::uint64_t>},
                                          {"half", {encode_half, decode_half, 2}},
                                          {"float", codec<float>},
                                          {"double", codec<double>}};

}  // namespace

std::optional<ScalarType> ScalarType::parse(std::string name) {
  if (name.starts_with("unsigned ")) name.replace(0, 9, "u");
  for (const auto& entry : codecs) {
    for (const std::size_t lanes : {1, 2, 3, 4, 8, 16}) {
      if (ScalarType type{entry.first, lanes}; type.name() == name) return type;
    }
  }
  return std::nullopt;
}

std::vector<std::string> ScalarType::element_names() {
  std::vector<std::string> names(codecs.size());
  std::ranges::transform(codecs, names.begin(), [](const auto& entry) { return entry.first; });
  return names;
}

std::string ScalarType::name() const {
  return lanes == 1 ? element : element + std::to_string(lanes);
}

Bytes ScalarType::elements(std::span<const double> values) const {
  Bytes bytes;
  for (const double value : values) {
    if (codecs.at(element).encode(bytes, value)) continue;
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

std::size_t ScalarType::element_bytes() const { return codecs.at(element).bytes; }

std::vector<double> ScalarType::numbers(const Bytes& bytes) const {
  const Codec& own = codecs.at(element);
  std::vector<double> values(bytes.size() / own.bytes);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = own.decode(&bytes[i * own.bytes]);
  return values;
}

}  // namespace oclperf
