// Does every case's check bite? Each case's real impl runs, and its result is then damaged.

#include <set>

#include "harness/case/perftest.hpp"
#include "harness/device/memory.hpp"
#include "harness/measure/device_phases.hpp"
#include "harness/measure/row_failure.hpp"
#include "tests/support/every_case.hpp"
#include "tests/support/open_device.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

enum class Damage { unwritten, shifted, channel_zeroed, far_off };
constexpr std::array damages{Damage::unwritten, Damage::shifted, Damage::channel_zeroed,
                             Damage::far_off};

/// How many of `total` things a comparator lets stray, by its verdict on a right result.
int allowed_strays(const Verdict& verdict, std::size_t total) {
  const auto& [comparator, error, tolerance] = verdict.accuracy;
  const bool lenient = comparator == "outliers" || comparator == "tracks";
  return lenient ? cvRound(tolerance * static_cast<double>(total)) : 0;
}

/// Moves one channel of `count` pixels by a quarter of the image's range, towards its middle.
void move_far(cv::Mat& image, int count) {
  double low = 0;
  double high = 0;
  cv::minMaxIdx(image.reshape(1), &low, &high);
  const double step = high > low ? (high - low) / 4 : 64;
  for (int i = 0; i < count; ++i) {
    const int at =
        (image.rows / 2 * image.cols + image.cols / 2 + i) % static_cast<int>(image.total());
    cv::Mat element = image.reshape(1, static_cast<int>(image.total()))(cv::Rect(0, at, 1, 1));
    element += cv::sum(element)[0] > (low + high) / 2 ? -step : step;
  }
}

/// Each of these returns whether it changed the result.
bool damage(cv::Mat& image, Damage how, const cv::Mat& before, const ImageSpec& spec) {
  const cv::Mat right = image.clone();
  if (how == Damage::unwritten) before.copyTo(image);
  if (how == Damage::shifted) {
    const cv::Point by = right.cols > 1 ? cv::Point(1, 0) : cv::Point(0, 1);
    const cv::Rect rest(by, cv::Point(right.size()));
    right(rest).copyTo(image(rest - by));
  }
  if (how == Damage::channel_zeroed) {
    cv::insertChannel(cv::Mat::zeros(image.size(), image.depth()), image, image.channels() - 1);
  }
  if (how == Damage::far_off) {
    move_far(image, allowed_strays(spec.comparator(right, right, {}), right.total()) + 1);
  }
  return find_changes(image, right).count > 0;
}

/// A sum of floats is allowed five digits, so it moves in its fourth.
bool damage(double& value, Damage how, bool is_exact = true) {
  const double right = value;
  value = how == Damage::shifted   ? value + std::max(1.0, is_exact ? 0 : 1e-4 * value)
          : how == Damage::far_off ? value * 1.25
                                   : 0;
  return value != right;
}

bool damage(cv::Scalar& values, Damage how) { return damage(values[0], how); }

bool damage(Extremes& found, Damage how) {
  if (how != Damage::shifted) return damage(found.max, how);
  ++found.min_at.x;
  return true;
}

/// A right box of Haar's may itself be a pixel off, so it moves one more than the overlap allows.
bool damage(Boxes& boxes, Damage how, const Object& reference, const ResultSpec& spec) {
  cv::Rect& box = boxes.at(0);
  const double slack = spec.comparator(reference, reference, {}).accuracy.tolerance;
  if (how == Damage::shifted) box.x += 1 + cvFloor(box.width * slack / (2 - slack));
  if (how == Damage::channel_zeroed) box.x = 0;
  if (how == Damage::far_off) box.width += box.width / 4;
  return true;
}

bool damage(Matches& matches, Damage how) {
  cv::DMatch& match = matches.at(0).at(0);
  if (how == Damage::shifted) ++match.trainIdx;
  if (how == Damage::channel_zeroed) match.distance = 0;
  if (how == Damage::far_off) match.distance *= 1.25F;
  return true;
}

bool damage(Features& features, Damage how, const Object& reference, const ResultSpec& spec) {
  const double share = spec.comparator(reference, reference, {}).accuracy.tolerance;
  int strays = cvRound(share * static_cast<double>(features.size()));
  for (Feature& feature : features) {
    if (how == Damage::shifted) ++feature.place[0];
    if (how == Damage::channel_zeroed) feature.place[1] = 0;
    if (how == Damage::far_off && strays-- >= 0) feature.place[0] += 5000;
  }
  return true;
}

bool damage(Tracks& tracks, Damage how, const Object& reference, const ResultSpec& spec) {
  const auto& unsteady = static_cast<const Tracks*>(reference.get())->unsteady;
  int strays = allowed_strays(spec.comparator(reference, reference, {}),
                              tracks.points.size() - unsteady.size());
  for (std::size_t i = 0; i < tracks.points.size(); ++i) {
    cv::Point2f& point = tracks.points[i];
    if (how == Damage::shifted) ++point.x;
    if (how == Damage::channel_zeroed) point.y = 0;
    const bool judged = tracks.found[i] != 0 && !std::ranges::binary_search(unsteady, i);
    if (how == Damage::far_off && judged && strays-- >= 0) point.x += 50;
  }
  return true;
}

/// `spec` is of one of `Types`.
template <class... Types>
bool damage_result(const Object& result, Damage how, const Object& reference,
                   const ResultSpec& spec) {
  bool changed = true;
  const auto as = [&]<class T>(T* value) {
    if (spec.type != typeid(T)) return false;
    if (how == Damage::unwritten) {
      *value = T{};
    } else if constexpr (std::is_same_v<T, Tracks> || std::is_same_v<T, Boxes> ||
                         std::is_same_v<T, Features>) {
      changed = damage(*value, how, reference, spec);
    } else if constexpr (std::is_same_v<T, double>) {
      changed =
          damage(*value, how, spec.comparator(reference, reference, {}).accuracy.tolerance == 0);
    } else {
      changed = damage(*value, how);
    }
    return true;
  };
  EXPECT_TRUE((as(static_cast<Types*>(result.get())) || ...)) << spec.type.name();
  return changed;
}

cv::Mat contents(const cv::UMat& image) {
  cv::Mat copy(image.size(), image.type());
  download(image, copy);
  return copy;
}

/// What is damaged must be the last word on the outputs.
Declaration with_after_in_call(Declaration declared) {
  if (const auto after = std::exchange(declared.after, {})) {
    const auto then = [](auto first, auto second) {
      return [=](auto& side) {
        first(side);
        second(side);
      };
    };
    declared.cpu = then(declared.cpu, after->on_host);
    declared.impls.back().call = then(declared.impls.back().call, after->on_device);
  }
  return declared;
}

class Trial {
 public:
  explicit Trial(const Workload& workload)
      : data_(workload, with_after_in_call(Test::declare(workload)), sample_assets(), 1),
        declared_(data_.declaration()),
        impl_(declared_.impls.back().call) {}

  void run() {
    // Its kernel is wrong on PoCL, so the CPU's result stands in.
    if (data_.id().starts_with("StereoBM/"))
      impl_ = [this](DeviceSide& side) { compute_on_cpu(side); };
    const Status clean = status_of(impl_);
    ASSERT_TRUE(clean == Status::ok || clean == Status::fallback) << message_;
    for (const Damage how : damages) {
      // This flow changes less from pixel to pixel than two right ones differ.
      if (how == Damage::shifted && data_.id().starts_with("DISOpticalFlow/")) continue;
      for (const std::size_t i : declared_.with_role(Role::output)) {
        expect_caught(how, [&](DeviceSide& side) {
          const cv::Mat before = contents(side.images[i]);
          impl_(side);
          cv::Mat image = contents(side.images[i]);
          const bool changed = damage(image, how, before, declared_.images[i]);
          upload(image, side.images[i]);
          return changed;
        });
      }
      for (std::size_t i = 0; i < declared_.results.size(); ++i) {
        expect_caught(how, [&](DeviceSide& side) {
          impl_(side);
          return damage_result<double, cv::Scalar, Extremes, Boxes, Matches, Tracks, Features>(
              side.results[i], how, data_.expected(Contents::checked).results[i],
              declared_.results[i]);
        });
      }
    }
    EXPECT_GE(caught_, 3);  // shifting leaves the result of setTo as it is
  }

 private:
  void compute_on_cpu(DeviceSide& side) {
    HostSide host{{}, side.results, side.states};
    for (const cv::UMat& image : side.images) host.images.push_back(contents(image));
    declared_.cpu(host);
    for (const std::size_t i : declared_.with_role(Role::output))
      upload(host.images[i], side.images[i]);
  }

  Status status_of(const DeviceCall& call) try {
    Settings settings;
    settings.verify = true;
    Row row;
    run_device_phases({open_device(), settings, nullptr, [](const char*) {}}, data_,
                      {declared_.impls.back().name, call}, row);
    return Status::ok;
  } catch (const RowFailure& failure) {
    message_ = failure.what();
    return failure.status;
  }

  void expect_caught(Damage how, const std::function<bool(DeviceSide&)>& damaged_call) {
    bool changed = false;
    const Status status = status_of([&](DeviceSide& side) { changed = damaged_call(side); });
    if (!changed) return;
    EXPECT_EQ(status, Status::inaccurate) << "damage " << static_cast<int>(how);
    ++caught_;
  }

  WorkloadData data_;
  const Declaration& declared_;
  DeviceCall impl_;
  std::string message_;
  int caught_ = 0;
};

TEST(EveryCase, CallsADamagedResultInaccurate) {
  ASSERT_STREQ(std::getenv("OPENCV_OPENCL_CACHE_ENABLE"), "0") << "ctest sets it: HOG would hang";
  open_device();
  std::set<std::string> cases;
  for (const Workload& workload : every_case(Suite::quick, "96x80")) {
    SCOPED_TRACE(workload.id());
    Trial(workload).run();
    cases.insert(workload.of->name);
  }
  EXPECT_EQ(cases.size(), Registry::declared().cases().size());
}

}  // namespace
}  // namespace oclperf::test
