// The table of a row's columns. The CSV's writer and reader follow it, and so does results.json
// for the figures that it shares with them.
//
// A column that follows from others is one entry in columns.cpp. A measured one is also a member of
// Row, which the entry names as `stored`.
#pragma once

#include <functional>
#include <span>
#include <variant>

#include "harness/results/results.hpp"

namespace oclperf {

struct Column {
  using Number = std::optional<double>;
  using Count = std::optional<std::uint64_t>;
  /// A column always gives the same alternative, which tells a reader how to parse its cells.
  using Value = std::variant<std::string, bool, Count, Number>;
  using Member = std::variant<std::string Row::*, bool Row::*, Count Row::*, Number Row::*>;

  std::string name;
  std::function<Value(const Results&, const Row&)> get;
  /// Reads a cell back, after those of the columns before it. Empty for a derived figure.
  std::function<void(Row&, const Value&)> set = {};
  /// A member that JSON stores under `name`. Over its rounds, a row keeps the first that is set.
  std::optional<Member> stored = {};
  bool derived_key = false;  ///< JSON repeats this figure under `name`, and never reads it back
  /// Columns stand in the order of their editions, so that formulas over older files keep working.
  /// 0 and 1 are released; a new column or phase takes a number above all that are.
  int edition = 0;
};

/// In the order of the CSV.
std::span<const Column> column_table();

/// Those that are `stored`.
std::span<const Column* const> stored_columns();

}  // namespace oclperf
