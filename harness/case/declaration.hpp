// What a case's body declared for one workload. Nothing in it is allocated or run yet.
#pragma once

#include <map>
#include <string>
#include <typeindex>
#include <vector>

#include "harness/case/generators.hpp"
#include "harness/case/shape.hpp"
#include "harness/case/side.hpp"
#include "harness/results/known.hpp"

namespace oclperf {

enum class Role { input, output, temp };

struct ImageSpec {
  Role role;
  Shape shape;
  Generator generator;             ///< of an input
  Comparator<cv::Mat> comparator;  ///< of an output
};

struct ResultSpec {
  std::type_index type;
  std::function<Object()> make;
  Comparator<Object> comparator;
};

struct Impl {
  std::string name;
  DeviceCall call;
};

struct Declaration {
  std::vector<ImageSpec> images;
  std::vector<ResultSpec> results;
  std::vector<std::function<Object(const Assets&)>> states;
  std::map<std::string, cv::Mat> params;
  HostCall cpu;
  HostCall reference;  ///< empty if `cpu` is the reference
  std::vector<Impl> impls;
  int roi = 0;              ///< the margin of the buffer around each input and output, in pixels
  std::string unsupported;  ///< why the workload cannot run; empty if it can
  std::vector<Defect> defects;       ///< that are known of the `opencv` impl
  std::vector<std::string> samples;  ///< the sample files that it reads
  bool per_frame = false;
  std::string choice_axis;

  /// The positions in `images` of those with one role.
  [[nodiscard]] std::vector<std::size_t> with_role(Role role) const {
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < images.size(); ++i) {
      if (images[i].role == role) positions.push_back(i);
    }
    return positions;
  }
};

}  // namespace oclperf
