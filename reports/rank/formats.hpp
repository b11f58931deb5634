// A ranking as a document.
#pragma once

#include "reports/colour.hpp"
#include "reports/csv_line.hpp"
#include "reports/rank/ranking.hpp"

namespace oclperf::reports {

std::string format_console(const Ranking& ranking, Paint paint = {});
std::string format_markdown(const Ranking& ranking);
std::string format_json(const Ranking& ranking);

/// Of the CSV: one a run, the fastest first. They refer to `ranking`.
Lines lines_of(const Ranking& ranking, Decimal decimal = Decimal::point);

/// One page that needs no other file.
std::string format_html(const Ranking& ranking);

/// The bytes of an .xlsx file.
std::string format_workbook(const Ranking& ranking);

}  // namespace oclperf::reports
