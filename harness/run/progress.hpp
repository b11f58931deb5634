// The progress line: where a run is, and how long it has left.
#pragma once

#include <cstdio>
#include <map>
#include <string>

#include "harness/support/stopwatch.hpp"

namespace oclperf {

/// Estimates the time left from how long each row took last.
class TimeLeft {
 public:
  TimeLeft(std::size_t rows, int rounds) : unseen_rows_(rows), rounds_(rounds) {}

  /// `again` tells whether the row runs in the rounds after `round` (counted from 1).
  void add(const std::string& row_id, int round, double seconds, bool again);

  /// Negative until a row has finished.
  [[nodiscard]] double seconds() const;

 private:
  std::size_t unseen_rows_;
  int rounds_;
  std::map<std::string, double> owed_s_;
  double total_owed_s_ = 0;
  double first_round_s_ = 0;
};

/// On a terminal it is one line, redrawn. Elsewhere it is a plain line every few seconds.
class Progress {
 public:
  /// A null `stream` shows nothing.
  Progress(std::FILE* stream, std::size_t rows, int rounds);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void start_round(int round);
  void start_row(const std::string& id);
  void finish_row(bool again);
  void pass_row() { ++position_; }
  void redraw();

 private:
  std::FILE* stream_;
  bool terminal_;
  std::size_t rows_;
  int rounds_;
  TimeLeft left_;
  int round_ = 0;
  std::size_t position_ = 0;
  std::string id_;
  Stopwatch since_row_;
  Stopwatch since_line_;
  int lines_ = 0;
};

}  // namespace oclperf
