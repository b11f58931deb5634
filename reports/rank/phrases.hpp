// Phrases and tables that the formats of a ranking share.
#pragma once

#include "reports/rank/ranking.hpp"

namespace oclperf::reports {

/// `1: its label`
std::string place_of(const Ranking& ranking, std::size_t run);

/// Which run is the fastest, by how much, and whether that is beyond the noise.
std::string headline(const Ranking& ranking);

/// What a speed is, and over which rows.
std::string legend_of(const Ranking& ranking);

/// `2.10x (2.05-2.15)`
std::string speed_text(const Speed& speed);

/// For each run that did not pass every row: `1: its label: 2 rows fallback (Blur, Canny)`
std::vector<std::string> shortfall_lines(const Ranking& ranking);

/// Its first line is the header.
struct TextTable {
  std::string title;
  std::vector<std::vector<std::string>> lines;
};

/// The ranking, and then the speeds by phase and by family with a column a run.
std::vector<TextTable> tables_of(const Ranking& ranking);

}  // namespace oclperf::reports
