// Everything that a row must pass after its timing, and the verdict that it gets.
#pragma once

#include "harness/measure/device_phases.hpp"

namespace oclperf {

class RowCheck {
 public:
  /// `host` has room for the outputs.
  RowCheck(const TimingSetup& setup, WorkloadData& data, const Impl& impl, DeviceBuffers& on_device,
           HostBuffers& host, Row& row)
      : setup_(setup), data_(data), impl_(impl), on_device_(on_device), host_(host), row_(row) {}

  /// Call it before the first call of the impl.
  void prepare();

  /// Adds the verdict on what a timed phase left.
  void note(const Verdict& verdict, const std::string& where);

  /// Fills in the row's accuracy and its proof of work. Throws RowFailure if it is not `ok`.
  void run(bool timed);

 private:
  Verdict judge_over_last_result();
  Verdict judge_fresh(Contents contents);
  void judge_rounding(Verdict& verdict);
  void judge_scratch();
  void judge_patterns();
  Verdict with_evidence(Verdict verdict, Contents contents);
  void warn(const std::string& warning);
  void throw_if_failed() const;

  /// Whether the impl is not one of the catalogue's.
  [[nodiscard]] bool is_users() const { return impl_.guarded || !data_.declaration().built_in; }
  /// Whether a variant of the row, at a small size, takes the longer checks in its place.
  [[nodiscard]] bool has_trials() const {
    return impl_.guarded && !setup_.trial && !setup_.settings.tuning;
  }
  [[nodiscard]] bool did_work_on_host(const Activity& activity) const;

  const TimingSetup& setup_;
  WorkloadData& data_;
  const Impl& impl_;
  DeviceBuffers& on_device_;
  HostBuffers& host_;
  Row& row_;
  std::optional<Activity> activity_;  ///< of the first call that was checked afresh
  std::string failure_;
};

}  // namespace oclperf
