// Picks rows out of results, and groups them.
#pragma once

#include <cstdlib>
#include <functional>
#include <unordered_map>

#include "harness/results/results.hpp"

namespace oclperf::reports {

using Rows = std::vector<const Row*>;

template <class Wanted>
Rows rows_where(const Results& results, Wanted wanted) {
  Rows rows;
  for (const Row& row : results.rows) {
    if (wanted(row)) rows.push_back(&row);
  }
  return rows;
}

/// The rows that share a text `key`, in the order of each group's first.
template <class Key>
std::vector<Rows> grouped(const Rows& rows, Key key) {
  std::vector<Rows> groups;
  std::unordered_map<std::string, std::size_t> positions;
  for (const Row* row : rows) {
    const auto [found, is_new] = positions.try_emplace(key(*row), groups.size());
    if (is_new) groups.emplace_back();
    groups[found->second].push_back(row);
  }
  return groups;
}

/// `Blur (opencv)`
inline std::string case_and_impl(const Row& row) { return row.case_name + " (" + row.impl + ")"; }

inline std::string family_of(const Row& row) { return row.family.empty() ? no_family : row.family; }

/// Of the row's `size`; 0 if it has none.
inline double pixels_of(const Row& row) {
  const std::string size = row.param("size");
  return std::atof(size.c_str()) * std::atof(size.c_str() + (size.find('x') + 1));
}

}  // namespace oclperf::reports
