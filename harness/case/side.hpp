// A side: the `m` that an impl is given, which turns handles into images, results and states.
#pragma once

#include <functional>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <set>
#include <vector>

#include "harness/check/comparator.hpp"

namespace oclperf {

/// A handle to a value that a call leaves on the host.
template <class T>
struct Result {
  std::size_t index = 0;
};

/// A handle to an object that lives as long as its side.
template <class T>
struct State {
  std::size_t index = 0;
};

/// A result or a state, of the type that its handle names.
using Object = std::shared_ptr<void>;

template <class Matrix>
struct Side {
  /// cv::Mat or cv::UMat, for an impl that makes views.
  using Mat = Matrix;

  Matrix& operator[](Image image) {
    if (touched != nullptr) touched->insert(image.index);
    return images[image.index];
  }

  /// For functions that take or fill a list of planes.
  std::vector<Matrix> operator[](const std::vector<Image>& planes) {
    std::vector<Matrix> list;
    list.reserve(planes.size());
    for (const Image plane : planes) list.push_back((*this)[plane]);
    return list;
  }

  template <class T>
  T& operator[](Result<T> result) {
    return *static_cast<T*>(results[result.index].get());
  }

  template <class T>
  T& operator[](State<T> state) {
    return *static_cast<T*>(states[state.index].get());
  }

  std::vector<Matrix> images;
  std::vector<Object> results;
  std::vector<Object> states;
  std::set<std::size_t>* touched = nullptr;  ///< collects the images that are asked for
};

using HostSide = Side<cv::Mat>;
using DeviceSide = Side<cv::UMat>;
using HostCall = std::function<void(HostSide&)>;
using DeviceCall = std::function<void(DeviceSide&)>;

}  // namespace oclperf
