#include "harness/measure/row_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "harness/measure/evidence.hpp"
#include "harness/measure/proof.hpp"
#include "harness/measure/row_failure.hpp"
#include "harness/measure/verify.hpp"
#include "harness/support/errors.hpp"

namespace oclperf {

void RowCheck::note(const Verdict& verdict, const std::string& where) {
  if (!row_.accuracy || verdict.accuracy.worse_than(*row_.accuracy)) {
    row_.accuracy = verdict.accuracy;
  }
  if (failure_.empty() && !verdict.passed()) failure_ = where + verdict.failure;
}

void RowCheck::prepare() {
  if (setup_.settings.verify && is_users())
    on_device_.poison(data_.expected(Contents::checked), Poison::first, host_);
}

void RowCheck::run(bool timed) {
  setup_.entering("check");
  std::optional<Verdict> over_last_result;
  if (timed || is_users())
    over_last_result = with_evidence(judge_over_last_result(), Contents::checked);
  Verdict verdict = judge_fresh(Contents::checked);
  judge_rounding(verdict);
  // The check's own finding comes first: it shows without transfers, and under --verify.
  if (!verdict.passed()) failure_.clear();
  note(with_evidence(verdict, Contents::checked), "");
  if (over_last_result)
    note(*over_last_result, "when its outputs hold an earlier result, as in a timed call, ");

  row_.device_work = device_work_of(activity_.value());
  if (on_device_.converts()) row_.converted = impl_.conversions();
  throw_if_failed();
  const bool of_driver = data_.declaration().of_driver;
  if (!shows_work(*activity_, of_driver))
    throw RowFailure(Status::fallback, fallback_message(*activity_));
  row_.host_work = !of_driver && did_work_on_host(*activity_);
  if (of_driver) row_.device_work->hidden_transfer_bytes = 0;

  if (!setup_.thorough) return;
  if (data_.shows_user_picture()) {
    note(with_evidence(judge_fresh(Contents::timed), Contents::timed), "");
  } else if (data_.assets().has_user_picture() && !setup_.trial) {
    warn("--image is not used, since " +
         std::string(data_.declaration().pattern == InputPattern::usual
                         ? "no input of this case is a picture"
                         : "the row has a pattern"));
  }
  if (!has_trials()) judge_scratch();
  judge_patterns();
  throw_if_failed();
}

void RowCheck::throw_if_failed() const {
  if (!failure_.empty()) throw RowFailure(Status::inaccurate, failure_);
}

void RowCheck::warn(const std::string& warning) {
  if (row_.warning.empty()) row_.warning = warning;
}

Verdict RowCheck::with_evidence(Verdict verdict, Contents contents) {
  if (!verdict.passed() && !setup_.evidence_folder.empty())
    write_evidence(setup_.evidence_folder, data_, contents, host_);
  return verdict;
}

/// A timed call finds the last one's result in its outputs, which poison would wipe out. So this
/// call on other inputs finds it too.
Verdict RowCheck::judge_over_last_result() {
  const bool stored = data_.declaration().cpu_side != Declaration::CpuSide::code &&
                      !data_.declaration().takes_patterns();
  if (stored) {  // inputs from files have one set of contents
    HostBuffers turned(host_.size());
    for (const std::size_t i : data_.declaration().with_role(Role::input))
      cv::flip(data_.inputs(Contents::checked)[i], turned[i], -1);
    on_device_.upload(Role::input, turned);
  }
  // That phase, or else the first call, left a result between guarded margins.
  if (stored || (!setup_.settings.verify && !row_.phases.contains(phase::gpu_total))) {
    on_device_.poison(data_.expected(Contents::checked), Poison::first, host_);
    on_device_.call(Detail::counts);
  }
  on_device_.upload(Role::input, data_.inputs(Contents::checked));
  on_device_.call(Detail::counts);
  on_device_.download(Role::output, host_);
  return judge_outputs(data_, Contents::checked, host_, on_device_.results());
}

Verdict RowCheck::judge_fresh(Contents contents) {
  on_device_.upload(Role::input, data_.inputs(contents));
  Verdict verdict = verify_outputs(data_, on_device_, contents, host_, [&] {
    Call call = on_device_.call(activity_ ? Detail::counts : Detail::contents);
    if (!activity_) activity_ = std::move(call.activity);
    on_device_.download(Role::output, host_);
  });
  if (verdict.passed()) verdict.failure = changed_inputs(data_, on_device_, contents);
  if (const std::string overruns = on_device_.overruns(); !overruns.empty()) {
    verdict.failure = overruns + (verdict.passed() ? "" : "; " + verdict.failure);
  }
  return verdict;
}

/// A manifest's own tolerance allows a bias, and the row then says that its bar is looser. A user's
/// case has no way to allow one, so there it is a warning.
void RowCheck::judge_rounding(Verdict& verdict) {
  const Declaration& declaration = data_.declaration();
  // In a regular pattern, most results are rounded from the same fraction.
  const bool varied = declaration.pattern <= InputPattern::full;
  const bool due = verdict.passed() && varied && (setup_.thorough || impl_.guarded);
  const std::string bias = due ? biased_outputs(data_, Contents::checked, host_) : "";
  if (impl_.tolerance) {
    const double usual = tolerance_of_case(data_);
    if (*impl_.tolerance <= usual && bias.empty()) return;
    row_.manifest_tolerance = impl_.tolerance;
    row_.case_tolerance = usual;
  } else if (!bias.empty() && (impl_.guarded || (declaration.built_in && !declaration.truncates))) {
    verdict.failure = bias;
  } else if (!bias.empty()) {
    warn(bias);
  }
}

/// An impl that remembers its inputs and their result in scratch memory is right on new inputs, and
/// does no work in a timed call. It is wrong once a part of that memory is gone.
void RowCheck::judge_scratch() {
  if (!is_users() || data_.declaration().with_role(Role::temp).empty()) return;
  on_device_.upload(Role::input, data_.inputs(Contents::checked));
  for (const bool other_half : {false, true}) {
    on_device_.poison(data_.expected(Contents::checked), Poison::first, host_);
    on_device_.call(Detail::counts);
    on_device_.poison_half_of_temps(other_half);
    for (const std::size_t i : data_.declaration().with_role(Role::output))
      fill_with_guard(host_[i]);
    on_device_.upload(Role::output, host_);
    on_device_.call(Detail::counts);
    on_device_.download(Role::output, host_);
    note(with_evidence(judge_outputs(data_, Contents::checked, host_, on_device_.results()),
                       Contents::checked),
         "work is hidden from the clock: it relies on what the last call left in scratch memory; ");
  }
}

/// A row with a pattern or --image is about those contents alone.
void RowCheck::judge_patterns() {
  const Declaration& declaration = data_.declaration();
  const bool usual = declaration.pattern == InputPattern::usual && !data_.shows_user_picture();
  if (!usual && !setup_.trial) return;
  const bool stated = std::ranges::all_of(declaration.with_role(Role::input), [&](std::size_t i) {
    const Pixels* pixels = declaration.pixels_of(i);
    return pixels == nullptr || pixels->stated;
  });
  const std::map<InputPattern, std::string> places{
      {InputPattern::full, "on noise over the whole range, "},
      {InputPattern::steps, "on steps between the ends of the range, "},
      {InputPattern::faint, "on the smallest values of the range, "}};
  for (const InputPattern pattern : data_.probes()) {
    if (!failure_.empty() || (pattern != InputPattern::full && has_trials())) break;
    const std::string& where = places.at(pattern);
    data_.probe_with(pattern);
    try {
      data_.expected(Contents::probe);
    } catch (const Unsupported& reason) {
      warn(fmt::format("it is not checked {}since {}", where, reason.what()));
      continue;
    }
    const Verdict verdict = with_evidence(judge_fresh(Contents::probe), Contents::probe);
    if (verdict.passed()) continue;
    const auto known = std::ranges::find_if(declaration.defects, [&](const Defect& defect) {
      return impl_.name == "opencv" && defect.needs_other_inputs &&
             defect.explains(Status::inaccurate, verdict.failure, setup_.context.device());
    });
    if (known != declaration.defects.end()) {
      warn("it is right on its own inputs, and wrong " + (where + verdict.failure) +
           known->citation());
    } else if (stated || impl_.guarded) {
      note(verdict, where);
    } else {  // the case may have chosen its tolerance for its usual contents alone
      warn(where + verdict.failure);
    }
  }
  data_.probe_with(InputPattern::full);
}

bool RowCheck::did_work_on_host(const Activity& activity) const {
  const Declaration& declaration = data_.declaration();
  const auto& images = declaration.images;
  const double pixels = images.empty() ? 0 : images.front().shape.with_type(CV_8UC1).bytes();
  const auto holds = [&](const Transfer& transfer, double least_bytes, double bytes_a_pixel) {
    return static_cast<double>(transfer.bytes) >= std::max(least_bytes, pixels * bytes_a_pixel);
  };
  const auto is_image = [&](const Transfer& transfer) {
    return on_device_.owns(transfer.buffer) || holds(transfer, 4096, 0.25);
  };
  // A reduction sends nothing back. Its partial results are few, or the host does the reducing.
  const bool reduces = std::ranges::any_of(declaration.results, is_numbers);
  const auto fetches_pixels = [&](const Transfer& transfer) {
    const bool declared = impl_.guarded || on_device_.owns(transfer.buffer);
    return transfer.kind == Transfer::Kind::fetch && holds(transfer, declared ? 0 : 16384, 0.5);
  };
  return did_host_work(activity, is_image) ||
         (reduces && std::ranges::any_of(activity.transfers, fetches_pixels));
}

}  // namespace oclperf
