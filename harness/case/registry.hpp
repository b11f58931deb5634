// Cases, the workloads that their axes span, and the list that PERFTEST adds them to.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/case/axis.hpp"
#include "harness/case/family.hpp"
#include "harness/case/patterns.hpp"
#include "harness/results/row.hpp"
#include "harness/support/text.hpp"

namespace oclperf {

class Test;
struct Case;
struct Declaration;

/// A case and one value of each of its axes.
struct Workload {
  const Case* of = nullptr;
  std::vector<std::string> values;  ///< in the order of the case's axes; defaults may be left off

  /// `Blur/size=1000x1000/type=8UC1/ksize=3`
  [[nodiscard]] std::string id() const;
  [[nodiscard]] Params params() const;
  [[nodiscard]] InputPattern pattern() const;
  [[nodiscard]] bool in_place() const;

  /// The same with another value of one axis.
  [[nodiscard]] Workload with(std::size_t axis, std::string value) const;

  /// The value of an axis: its text as std::string, else its number or constant.
  template <class T>
  [[nodiscard]] T get(std::string_view axis_name) const {
    if constexpr (std::is_same_v<T, std::string>) {
      return text(axis_name);
    } else {
      return static_cast<T>(
          static_cast<std::conditional_t<std::is_enum_v<T>, int, T>>(number(axis_name)));
    }
  }

 private:
  [[nodiscard]] const std::string& text(std::string_view axis_name) const;
  [[nodiscard]] double number(std::string_view axis_name) const;
  [[nodiscard]] const std::string& value_at(std::size_t axis) const;
};

/// Among PERFTEST's axes: `quick` and `full` hold only the combinations that pass. Values that a
/// user sets are not held to it.
struct Only {
  std::function<bool(const Workload&)> keep;
};

/// Among PERFTEST's axes: adds the optional axis `inplace`, for an operation whose first output may
/// be its first input.
struct InPlace {};

/// Among PERFTEST's axes: further workloads for `full` and `edge`, which leave the others as they
/// are. `Also{"ksize=15 shape=rect,cross"}` adds those of `full` with these values in place of
/// their own. It is how an optional axis, or a released case, gains rows. A manifest gets none of
/// them.
struct Also {
  std::string values;
};

/// The position of an axis -> the values that replace its own.
using Pins = std::map<std::size_t, std::vector<std::string>>;

struct Case {
  /// Adds the axes `roi` and `pattern`, which every case has. `size` and `type` must be among
  /// `parts`.
  template <class... Parts>
  Case(std::string case_name, std::function<void(Test&)> case_body, Parts... parts)
      : name(std::move(case_name)), body(std::move(case_body)) {
    (add(std::move(parts)), ...);
    add_common_axes();
  }

  /// The position of an axis, whatever its letter case; `axes.size()` if there is none.
  [[nodiscard]] std::size_t find_axis(std::string_view axis_name) const;

  std::string name;
  std::function<void(Test&)> body;
  std::vector<Axis> axes;
  Only only;
  /// What manifests add: a change to each declaration, and the workloads that each of them wants.
  std::function<void(const Workload&, Declaration&)> amend;
  std::vector<Pins> wanted;
  bool built_in = false;
  /// The positions of the harness's own `pattern` and `inplace`. A case may have an axis of either
  /// name that means something else.
  std::optional<std::size_t> pattern_axis;
  std::optional<std::size_t> inplace_axis;
  std::string family = no_family;
  std::vector<Also> also;

 private:
  void add(Axis next) { axes.push_back(std::move(next)); }
  void add(const std::vector<Axis>& more) { axes.insert(axes.end(), more.begin(), more.end()); }
  void add(Family of) { family = lower(of.name); }
  void add(Also more) { also.push_back(std::move(more)); }
  void add(const std::vector<Also>& more) { also.insert(also.end(), more.begin(), more.end()); }
  void add(Only filter) { only = std::move(filter); }
  void add(InPlace /*tag*/) { inplace_axis = 0; }
  void add_common_axes();
};

class Registry {
 public:
  /// The cases that PERFTEST declared in this program.
  static Registry& declared();

  /// Returns true, so that a static initialiser can call it. Names must differ beyond letter case.
  bool add(Case next);

  /// The same for a case of the catalogue, which one of that name from `add` replaces, whichever of
  /// the two comes first.
  bool add_built_in(Case next);

  /// Sorted by name, so that no order depends on the linker.
  [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
  [[nodiscard]] const Case* find(std::string_view name) const;

  /// Throws UsageError, with the nearest name, if there is no such case.
  [[nodiscard]] const Case& at(const std::string& name) const;

  /// The families that `typed` names, each text a list between commas; all of them if it is empty.
  /// Throws UsageError for one that no case has.
  [[nodiscard]] std::set<std::string> families(const std::vector<std::string>& typed = {}) const;

 private:
  std::vector<Case> cases_;
};

}  // namespace oclperf
