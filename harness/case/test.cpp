#include "harness/case/test.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace oclperf {

Test::Test(const Workload& workload)
    : workload_(workload), shape_{parse_size(get<std::string>("size")), get<int>("type")} {
  declaration_.roi = get<int>("roi");
  declaration_.pattern = workload.pattern();
  declaration_.built_in = workload.of->built_in;
}

Declaration Test::declare(const Workload& workload) {
  Test test(workload);
  workload.of->body(test);
  if (!test.declaration_.steps.empty()) test.chain_steps();
  Declaration& declared = test.declaration_;
  const auto insist = [&](bool condition, const char* missing) {
    if (!condition) throw std::logic_error(fmt::format("{} has no {}", workload.id(), missing));
  };

  insist(!declared.with_role(Role::output).empty() || !declared.results.empty(),
         "output or result to check");
  test.require(declared.pattern == InputPattern::usual || declared.takes_patterns(),
               "no input of this case takes a pattern");
  if (workload.in_place()) test.share_memory();
  if (workload.of->amend) workload.of->amend(workload, declared);
  insist(static_cast<bool>(declared.cpu), "CPU side");
  insist(!declared.impls.empty(), "impl");
  return std::move(declared);
}

void Test::chain_steps() {
  const std::vector<Step>& steps = declaration_.steps;
  if (steps.size() > max_steps)
    throw std::logic_error(fmt::format("{} has more than {} steps", workload_.id(), max_steps));
  if (!declaration_.cpu) {
    cpu([steps](HostSide& side) {
      for (const Step& each : steps) each.on_host(side);
    });
  }
  impl("opencv", [steps](DeviceSide& side) {
    for (const Step& each : steps) each.on_device(side);
  });
  std::vector<Impl>& impls = declaration_.impls;
  std::rotate(impls.begin(), impls.end() - 1, impls.end());
}

void Test::share_memory() {
  const Alias alias{declaration_.with_role(Role::input).at(0),
                    declaration_.with_role(Role::output).at(0)};
  const Shape& from = declaration_.images[alias.input].shape;
  const Shape& to = declaration_.images[alias.output].shape;
  const bool alike = from.size == to.size && from.type == to.type;
  require(alike, "the output has another size or type than the input, so it cannot be in place");
  if (alike) declaration_.in_place = alias;
}

Image Test::add(ImageSpec image) {
  require(!image.shape.size.empty(), "an image of this workload would be empty");
  declaration_.images.push_back(std::move(image));
  return {declaration_.images.size() - 1};
}

Image Test::input(Generator generator, Shape shape) {
  return add({Role::input, shape, std::move(generator), {}});
}

Image Test::output(Comparator<cv::Mat> comparator, Shape shape) {
  return add({Role::output, shape, {}, std::move(comparator)});
}

Image Test::update(Generator generator, Comparator<cv::Mat> comparator, Shape shape) {
  if (std::exchange(declaration_.updates, true) || in_place())
    throw std::logic_error(workload_.id() + " updates more than one image");
  const Image from = input(std::move(generator), shape);
  const Image to = output(std::move(comparator), shape);
  declaration_.in_place = Alias{from.index, to.index};
  return to;
}

Image Test::temp(Shape shape) { return add({Role::temp, shape, {}, {}}); }

void Test::impl(std::string name, DeviceCall call) {
  if (std::ranges::count(declaration_.impls, name, &Impl::name) > 0) {
    throw std::logic_error(fmt::format("{} has two impls named {}", workload_.id(), name));
  }
  declaration_.impls.push_back({std::move(name), std::move(call)});
}

void Test::require(bool condition, std::string_view reason) {
  if (!condition && declaration_.unsupported.empty()) declaration_.unsupported = reason;
}

}  // namespace oclperf
