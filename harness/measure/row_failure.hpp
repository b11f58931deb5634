// Ends the measurement of a row with a status other than `ok`.
#pragma once

#include <stdexcept>
#include <string>

#include "harness/results/row.hpp"

namespace oclperf {

struct RowFailure : std::runtime_error {
  RowFailure(Status row_status, const std::string& message)
      : std::runtime_error(message), status(row_status) {}

  Status status;
};

}  // namespace oclperf
