// The defects of OpenCV and of drivers that docs/findings.md proves, each under its heading there.
#pragma once

#include "harness/results/known.hpp"

namespace oclperf::defects {

inline constexpr const char* pocl = "Portable Computing Language";

inline bool is_cpu(const DeviceInfo& device) { return device.type == "cpu"; }

/// A defect of the code that OpenCV has for Intel's devices, which it knows by these names.
inline Defect on_intel(std::string title, std::vector<Status> statuses = {Status::inaccurate}) {
  const auto is_intel = [](const DeviceInfo& device) {
    return device.vendor == "Intel(R) Corporation" || device.vendor == "Intel" ||
           device.name.find("Iris") != std::string::npos;
  };
  return {std::move(title), {}, std::move(statuses), false, "", is_intel};
}

/// The bound is that of the `half_` functions, the least that OpenCL promises of any.
inline const Defect native_functions{
    "Native functions promise no accuracy", {}, {Status::inaccurate}, false, "", {}, 0x1p-10};

inline const Defect stereo_race{"StereoBM has a data race", {}, {Status::inaccurate}};
inline bool is_hopper(const DeviceInfo& device) {
  return device.name.find("H100") != std::string::npos ||
         device.name.find("H200") != std::string::npos;
}
inline const Defect lost_negation{"NVIDIA's compiler loses a negation in FAST",
                                  {"NVIDIA CUDA 580."},
                                  {Status::inaccurate},
                                  false,
                                  "are missing",
                                  is_hopper};
inline const Defect missing_conversion{
    "Rusticl lacks a conversion", {"rusticl"}, {Status::error}, false, "convert_uchar_sat_rte"};
inline const Defect coarse_sampler{
    "resize's sampler promises no accuracy", {"rusticl"}, {Status::inaccurate}, false, "", {}, 2};
inline const Defect still_tracks{
    "PyrLK stands still on llvmpipe", {"rusticl"}, {Status::inaccurate}, false, "", is_cpu};
inline const Defect no_fixpoint{"PoCL 6 aborts on StereoBM",
                                {"Portable Computing Language 6."},
                                {Status::crashed},
                                false,
                                "did not reach a fixpoint"};
inline const Defect radius_match{"radiusMatch loses its matches", {}, {Status::inaccurate}};
inline const Defect short_descriptors = on_intel("Short descriptors are matched wrongly on Intel");
inline const Defect row_filter{"PoCL 7.1 miscompiles the row filter",
                               {"Portable Computing Language 7.1"},
                               {Status::inaccurate},
                               false,
                               "",
                               is_cpu};
inline const Defect wide_laplacian{
    "Laplacian with ksize 5 breaks on PoCL", {pocl}, {}, false, "", is_cpu};
inline const Defect gaussian_border = on_intel("GaussianBlur 5x5 has a wrong border on Intel");
inline const Defect normed_template{"Normed matchTemplate loses digits", {}, {Status::inaccurate}};
inline const Defect canny_region{"Canny looks beyond a region", {}, {Status::inaccurate}};
inline const Defect thin_dft{"dft of one column does not compile", {}, {Status::error}};

inline const Defect cancelling_template{
    "matchTemplate's sqdiff and ccoeff lose digits", {}, {Status::inaccurate}};
inline const Defect flat_template{
    "ccoeff_normed is meaningless at low contrast", {}, {Status::inaccurate}, true};
inline const Defect canny_channels{"Canny picks another channel", {}, {Status::inaccurate}};
inline const Defect canny_rim{"Canny's rim differs", {}, {Status::inaccurate}, true};
inline const Defect flat_extremes{"minMaxLoc finds nothing in a white or a black image",
                                  {},
                                  {Status::inaccurate},
                                  true,
                                  "x=-1 y=-1"};
inline const Defect sum_overflow{"sum overflows", {}, {Status::inaccurate}, true};
inline const Defect integers_in_floats{
    "32-bit integers are multiplied as floats", {}, {Status::inaccurate}, true};
inline const Defect short_vectors{
    "cartToPolar bends short vectors", {}, {Status::inaccurate}, true, "output 1"};
inline const Defect warp_in_place{"Warps are wrong in place", {}, {Status::inaccurate}};
inline const Defect filter_in_place{"Filters are wrong in place", {}, {Status::inaccurate}};
inline const Defect region_in_place =
    on_intel("Separable filters on a region are wrong in place on Intel", {});
inline const Defect intel_warp = on_intel("warpAffine rounds otherwise on Intel");
inline const Defect flip_in_place{"flip is wrong in place", {}, {Status::inaccurate}};

}  // namespace oclperf::defects
