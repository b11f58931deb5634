// OpenCL C's number types, and values laid out as a kernel takes them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace oclperf {

using Bytes = std::vector<unsigned char>;

/// `float`, `uint4`
struct ScalarType {
  std::string element;
  std::size_t lanes = 1;

  /// None if it is no built-in type. `unsigned int` is `uint`.
  static std::optional<ScalarType> parse(std::string name);
  static std::vector<std::string> element_names();

  [[nodiscard]] std::string name() const;

  /// Any number of elements. Throws UsageError for a value that the type cannot hold.
  [[nodiscard]] Bytes elements(std::span<const double> values) const;

  /// One value of this type, from one number or from one for each lane.
  [[nodiscard]] Bytes value(std::vector<double> numbers) const;

  /// The elements in `bytes`, whose size is a multiple of `element_bytes`.
  [[nodiscard]] std::vector<double> numbers(const Bytes& bytes) const;
  [[nodiscard]] std::size_t element_bytes() const;
};

}  // namespace oclperf
