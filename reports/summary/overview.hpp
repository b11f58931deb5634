// The summary that ends a run and opens a report: what is wrong, what pays, what wins, what to try.
#pragma once

#include "reports/summary/payoff.hpp"

namespace oclperf::reports {

/// Each text is a sentence or two, and holds no markup.
struct Overview {
  std::string tally;                  ///< `9 rows: 8 ok, 1 fallback`
  std::vector<std::string> problems;  ///< the gravest first
  std::vector<Payoff> payoffs;
  std::vector<std::string> winners;
  std::vector<std::string> advice;
  std::vector<std::string> families = {};  ///< each with its speedups; none if there is one alone
};

Overview overview_of(const Results& results);

/// Its parts, for a report that needs only one.
std::vector<std::string> find_winners(const Results& results);
std::vector<std::string> find_advice(const Results& results);

/// `Blur (opencv)`, or `Blur (opencv; 8UC1, 8UC4)` where other variants have another answer.
std::string subject_of(const Payoff& payoff);

/// A title, and what a report says under it: the device, the processor, the run, and any warning.
using Fact = std::pair<std::string, std::string>;
std::vector<Fact> describe_setting(const Results& results);

}  // namespace oclperf::reports
