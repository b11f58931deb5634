// The `test` that a case's body is given. The body only declares: the harness allocates, transfers,
// times and checks.
#pragma once

#include "harness/case/declaration.hpp"
#include "harness/case/registry.hpp"

namespace oclperf {

class Test {
 public:
  /// Runs the body of a workload's case.
  static Declaration declare(const Workload& workload);

  /// The value of an axis: its text as std::string, else its number or constant.
  template <class T>
  [[nodiscard]] T get(std::string_view axis_name) const {
    return workload_.get<T>(axis_name);
  }

  /// The row's size and type: the shape of every image that is given no other.
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] cv::Size size() const { return shape_.size; }
  [[nodiscard]] int type() const { return shape_.type; }
  [[nodiscard]] bool is_float() const { return shape_.depth() >= CV_32F; }
  [[nodiscard]] bool in_place() const { return workload_.in_place(); }

  Image input(Generator generator) { return input(std::move(generator), shape_); }
  Image input(Generator generator, Shape shape);

  /// An input from a picture among the sample data, resized and converted to the row.
  Image picture(const std::string& name) { return input(sample_picture(sample(name))); }

  /// Says that the workload reads this sample file, and returns its name for Assets::sample_path.
  std::string sample(std::string name) {
    return declaration_.samples.emplace_back(std::move(name));
  }

  /// An input that is made only if a manifest names it, such as a padded copy of another.
  void offer(const std::string& name, Generator generator, Shape shape) {
    declaration_.offers[name] = {Role::input, shape, std::move(generator), {}, 1, true, name};
  }

  /// A param that is made only for manifests, and is no part of the fingerprint.
  void offer_param(const std::string& name, std::function<cv::Mat()> make) {
    declaration_.offered_params[name] = std::move(make);
  }

  Image output(Comparator<cv::Mat> comparator) { return output(std::move(comparator), shape_); }
  Image output(Comparator<cv::Mat> comparator, Shape shape);

  /// An output that holds an input when the call begins, as a sum that is added to does. The
  /// harness restores it outside the timing. A case may have one.
  Image update(Generator generator, Comparator<cv::Mat> comparator) {
    return update(std::move(generator), std::move(comparator), shape_);
  }
  Image update(Generator generator, Comparator<cv::Mat> comparator, Shape shape);

  /// A scratch image, allocated outside the timing. It is continuous, whatever `roi` is.
  Image temp(Shape shape);

  /// A value on the host. It is `T{}` before each call.
  template <class T>
  Result<T> result(Comparator<T> comparator) {
    declaration_.results.push_back(
        {typeid(T), [] { return std::make_shared<T>(); },
         [comparator = std::move(comparator)](const Object& actual, const Object& expected,
                                              const Inputs& inputs) {
           return comparator(*static_cast<const T*>(actual.get()),
                             *static_cast<const T*>(expected.get()), inputs);
         }});
    return {declaration_.results.size() - 1};
  }

  /// An object made once a side, outside the timing. `factory` takes nothing, or the Assets.
  template <class Factory>
  auto state(Factory factory) {
    if constexpr (std::is_invocable_v<Factory>) {
      return state([factory](const Assets&) { return factory(); });
    } else {
      using T = std::invoke_result_t<Factory, const Assets&>;
      declaration_.states.emplace_back(
          [factory](const Assets& assets) { return std::make_shared<T>(factory(assets)); });
      return State<T>{declaration_.states.size() - 1};
    }
  }

  /// Names a small constant (a cv::Mat, a cv::Matx or a vector) that a manifest may ask for, adds
  /// it to the fingerprint of the inputs, and returns it.
  template <class Value>
  Value param(const std::string& name, Value value) {
    declaration_.params[name] = cv::Mat(value).clone();
    return value;
  }

  /// One generic lambda as both the `opencv` impl and, unless `cpu` gives another, the CPU side.
  template <class Call>
  void opencv(Call call) {
    if (!declaration_.cpu) cpu(call);
    impl("opencv", std::move(call));
  }

  /// The next link of a chain, as one generic lambda. All of them in order stand for `opencv`. They
  /// hand their data on in the case's images and results.
  template <class Call>
  void step(std::string name, Call call) {
    declaration_.steps.push_back({std::move(name), call, call});
  }

  void native(DeviceCall call) { impl("native", std::move(call)); }
  void impl(std::string name, DeviceCall call);

  /// A generic lambda that runs untimed before every call, and brings a state to where the call
  /// starts from. Such a case has no `streamed` phase and no soak.
  template <class Call>
  void before(Call call) {
    declaration_.before = Step{"before", call, call};
  }

  /// The call is the driver's own work, which may be no more than a transfer. It has only the `gpu`
  /// phase, and so no speedup. The generic lambda `after` puts what it did into the outputs,
  /// untimed.
  template <class Call>
  void measures_driver(Call after) {
    declaration_.of_driver = true;
    declaration_.after = Step{"after", after, after};
  }

  /// The CPU side: timed, and what device results are compared with.
  void cpu(HostCall call) { declaration_.cpu = std::move(call); }

  /// An untimed call whose results are the ones to compare with, in place of the CPU side's.
  void reference(HostCall call) { declaration_.reference = std::move(call); }

  /// Unless `condition` holds, the workload's rows are `skipped`, with `reason`.
  void require(bool condition, std::string_view reason);

  /// If `applies`, a failure of the `opencv` impl that `defect` covers is known.
  void known(const Defect& defect, bool applies = true) {
    if (applies) declaration_.defects.push_back(defect);
  }

  /// One side may truncate where the other rounds. That bias is then a warning, and no failure.
  void may_truncate() { declaration_.truncates = true; }

  /// The additions and multiplications that each element of the outputs needs, at the least. It
  /// matters only where they, and not the bytes, bound the work.
  void needs_operations(double an_element) { declaration_.operations_an_element = an_element; }

  /// The work needs to read only this share of an input.
  void needs_only(Image input, double share) {
    declaration_.images.at(input.index).share_needed = std::min(share, 1.0);
  }

  /// A call is one video frame: reports give frames a second.
  void per_frame() { declaration_.per_frame = true; }

  /// The values of this axis are rival ways to one result: reports name the fastest.
  void choose_among(std::string axis_name) { declaration_.choice_axis = std::move(axis_name); }

 private:
  explicit Test(const Workload& workload);
  Image add(ImageSpec image);
  void share_memory();
  void chain_steps();

  const Workload& workload_;
  Shape shape_;
  Declaration declaration_;
};

}  // namespace oclperf
