// Does an operation pay on the device, and from what size?
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/results/results.hpp"

namespace oclperf::reports {

/// To pay is to have a speedup above --xtop.
enum class Pays { with_transfers, on_resident_data, never };

template <class T>
struct Span {
  T least{};
  T most{};
};

/// The answer for those variants of a case and impl that share one. A variant is a workload
/// without its size. The figures are those of the largest size that pays, or else of the largest.
struct Payoff {
  std::string case_name;
  std::string impl;
  std::vector<std::string> variants;  ///< what sets each apart; empty if they are all
  Pays pays = Pays::never;
  std::string sizes;  ///< `from 2000x2000`, `at 1000x1000`, `from 64x48 to 640x480`
  std::string figures_size;
  Span<double> speedup;
  std::optional<Span<double>> total_speedup;
  std::optional<Span<int>> calls_to_repay;  ///< in a row, for one upload and download
  bool pays_pinned = false;                 ///< though not with ordinary memory
  bool mapped = false;  ///< `total_speedup` is that of mapping the images, which beat copying them
  std::vector<std::string> measured_types = {};
  std::vector<std::string> measured_sizes = {};  ///< the smallest first
  int idle_cores = 0;  ///< that the CPU side left unused, if it ran on one alone
};

/// `8UC1, 8UC4 at 640x480, 1920x1080`
std::string scope_of(const Payoff& payoff);

/// Whether the row's CPU side kept one core busy on a machine that has more.
bool used_one_core(const Row& row, const CpuInfo& cpu);

/// `8UC1 ksize=9`: what the row's id holds besides its case, size and impl.
std::string variant_of(const Row& row);

/// The least number of calls in a row that beat the CPU, with one upload and one download.
std::optional<int> calls_to_repay(const Row& row);

/// Over the rows that count in a summary, in their order.
std::vector<Payoff> find_payoffs(const Results& results);

/// `pays with transfers`, `pays only on resident data`, `never pays`
std::string_view to_string(Pays pays);

/// `2.1x`, `2.1-3.4x`
std::string factor_text(Span<double> span);

/// Everything after the case and the impl, in a few sentences.
std::string describe(const Payoff& payoff);

}  // namespace oclperf::reports
