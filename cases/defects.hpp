// The defects of OpenCV and of drivers that docs/findings.md proves, each under its heading there.
#pragma once

#include "harness/results/known.hpp"

namespace oclperf::defects {

inline constexpr const char* pocl = "Portable Computing Language";
inline constexpr const char* intel = "Intel";

inline const Defect radius_match{"radiusMatch loses its matches", {}, {Status::inaccurate}};
inline const Defect short_descriptors{
    "Short descriptors are matched wrongly on Intel", {intel}, {Status::inaccurate}};
inline const Defect row_filter{"PoCL 7.1 miscompiles the row filter",
                               {"Portable Computing Language 7.1"},
                               {Status::inaccurate}};
inline const Defect wide_laplacian{"Laplacian with ksize 5 breaks on PoCL", {pocl}, {}};
inline const Defect gaussian_border{
    "GaussianBlur 5x5 has a wrong border on Intel", {intel}, {Status::inaccurate}};
inline const Defect normed_template{"Normed matchTemplate loses digits", {}, {Status::inaccurate}};
inline const Defect canny_region{"Canny looks beyond a region", {}, {Status::inaccurate}};
inline const Defect thin_dft{"dft of one column does not compile", {}, {Status::error}};

}  // namespace oclperf::defects
