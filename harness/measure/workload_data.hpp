// One workload's inputs and reference results on the host, shared by its impls.
#pragma once

#include <optional>
#include <string>

#include "harness/case/registry.hpp"
#include "harness/measure/layout.hpp"

namespace oclperf {

/// The timed calls see one set of inputs and the check another, so that a stale result fails.
/// The check then probes with patterns, one at a time.
enum class Contents { timed, checked, probe };

/// What a call left behind.
struct Outcome {
  HostBuffers buffers;  ///< of the outputs
  std::vector<Object> results;
};

/// Everything is made on first use.
class WorkloadData {
 public:
  WorkloadData(const Workload& workload, Declaration declaration, const Assets& assets,
               std::uint64_t seed);

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] const Declaration& declaration() const { return declaration_; }
  [[nodiscard]] Layout layout() const { return Layout(declaration_); }
  [[nodiscard]] const Assets& assets() const { return assets_; }

  const HostBuffers& inputs(Contents contents);

  /// The patterns that a thorough check probes with.
  [[nodiscard]] std::vector<InputPattern> probes() const;

  /// From now on, Contents::probe is this pattern. The last one is kept for the next impl, unless
  /// the images are too large for that.
  void probe_with(InputPattern pattern);

  /// Makes the references of the check and of its probes at once, a thread each, if there is
  /// room. For a reference that uses one core, and that may run beside itself.
  void expect_side_by_side();

  /// The largest size of a pixel, unless the contents are the case's usual ones.
  std::optional<double> peak(Contents contents);

  /// Whether an input comes from --image.
  bool shows_user_picture();

  /// The reference's outcome. Throws Unsupported if OpenCV refuses the workload.
  const Outcome& expected(Contents contents);

  /// From now on, outputs are judged with this tolerance in place of their own, if there is one.
  void judge_within(std::optional<double> tolerance) { tolerance_ = tolerance; }
  [[nodiscard]] Comparator<cv::Mat> comparator(std::size_t output) const;

  /// From now on, so many pixels at each side of an output are not judged. Throws Unsupported if
  /// that leaves none of one.
  void ignore_rim(int pixels);
  [[nodiscard]] int ignored_rim() const { return rim_; }

  /// A hash of the timed inputs and the params.
  const std::string& fingerprint();

  /// A side for the CPU over the timed inputs. It has been called once.
  BoundSide<cv::Mat> warm_cpu_side();

  /// Throws Unsupported if the workload is in place, and the CPU's result is then another.
  void require_cpu_in_place();

 private:
  using Key = std::pair<Contents, InputPattern>;

  [[nodiscard]] Key key_of(Contents contents) const;
  [[nodiscard]] HostBuffers allocate(Role role, Contents contents, HostBuffers buffers = {}) const;
  Outcome call(const HostCall& function, Key key, std::optional<BoundSide<cv::Mat>>& side,
               bool in_place = false) const;
  [[nodiscard]] Outcome reference(Key key) const;
  [[nodiscard]] bool is_usual(Contents contents) const;

  std::string id_;
  Declaration declaration_;
  const Assets& assets_;
  std::uint64_t seed_;
  std::map<Key, HostBuffers> inputs_;
  std::map<Key, Outcome> expected_;
  std::string fingerprint_;
  std::optional<double> tolerance_;
  int rim_ = 0;
  InputPattern probe_ = InputPattern::full;
  bool shows_user_picture_ = false;
};

using Fixture = WorkloadData;  ///< its released name

}  // namespace oclperf
