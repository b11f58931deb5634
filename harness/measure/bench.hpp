// The released path of row_measurer.hpp.
#pragma once

#include "harness/measure/row_measurer.hpp"
