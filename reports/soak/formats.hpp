// A soak as text for the console, as JSON, as CSV and as a page.
#pragma once

#include "harness/results/environment.hpp"
#include "reports/csv_line.hpp"
#include "reports/soak/figures.hpp"

namespace oclperf::reports {

struct Soak {
  std::string label;
  Environment environment;
  Pace pace;
  std::vector<Requirement> requirements;
  std::vector<SoakedRow> rows;
  bool complete = false;  ///< else its last row is still running, or was interrupted

  /// None for a row that sent no frame.
  [[nodiscard]] std::optional<SoakFigures> figures(const SoakedRow& row) const;

  /// The requirements that a row does not meet. One that is not `ok` meets none.
  [[nodiscard]] std::vector<std::string> unmet(const SoakedRow& row) const;
};

std::string soak_console(const Soak& soak);
std::string soak_json(const Soak& soak);
std::string soak_csv(const Soak& soak, Decimal decimal);
std::string soak_page(const Soak& soak);

}  // namespace oclperf::reports
