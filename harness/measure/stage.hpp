// The released path of device_buffers.hpp.
#pragma once

#include "harness/measure/device_buffers.hpp"
