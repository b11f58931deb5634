#include "harness/measure/chain_runner.hpp"

#include "harness/device/memory.hpp"
#include "harness/measure/verify.hpp"
#include "harness/support/hash.hpp"

namespace oclperf {
namespace {

HostBuffers buffers_for_all(const Layout& layout) {
  return layout.allocate(Role::input, layout.allocate(Role::output, layout.allocate(Role::temp)));
}

}  // namespace

ChainRunner::ChainRunner(const Context& context, WorkloadData& data, const Impl& impl)
    : data_(data),
      declaration_(data.declaration()),
      on_device_(context, data, impl),
      host_(buffers_for_all(data.layout())),
      host_side_(declaration_, host_, data.assets()) {
  start_with(Contents::checked);
  find_flow();
}

void ChainRunner::start_with(Contents contents) {
  for (std::size_t i = 0; i < host_.size(); ++i) {
    fill_with_guard(host_[i]);
    upload(host_[i], on_device_.buffers()[i]);
    if (declaration_.images[i].role == Role::input) data_.inputs(contents)[i].copyTo(host_[i]);
  }
  results_ = host_side_.prepare().results;
}

/// A step reads the images that it asks for and that hold something. It writes the others, and
/// those that it changes.
void ChainRunner::find_flow() {
  const auto contents_of = [&](std::size_t image) {
    return hash_bytes(host_[image].data, host_[image].total() * host_[image].elemSize(), 0);
  };
  flow_ = {{}, declaration_.with_role(Role::output), host_.size()};
  std::map<std::size_t, std::uint64_t> held;
  for (const std::size_t image : declaration_.with_role(Role::input))
    held[image] = contents_of(image);
  const WithoutOpenCl on_the_cpu;
  HostSide& side = host_side_.prepare();
  for (const Step& step : declaration_.steps) {
    std::set<std::size_t> touched;
    side.touched = &touched;
    step.on_host(side);
    side.touched = nullptr;
    DataFlow::Use& use = flow_.steps.emplace_back();
    for (const std::size_t image : touched) {
      const std::uint64_t now = contents_of(image);
      const auto [before, is_new] = held.try_emplace(image, now);
      if (!is_new) use.reads.insert(image);
      if (std::exchange(before->second, now) != now || is_new) use.writes.insert(image);
    }
  }
}

Call ChainRunner::run(std::span<const Action> actions, Detail detail) {
  const auto begins_anew = [](const Action& action) { return action.is_step && action.index == 0; };
  if (std::ranges::any_of(actions, begins_anew)) results_ = host_side_.prepare().results;
  HostSide& host = host_side_.side();
  host.results = results_;
  return on_device_.trace(detail, [&](DeviceSide& device) {
    device.results = results_;
    for (const auto& [is_step, index, to_device] : actions) {
      if (is_step && to_device) {
        declaration_.steps[index].on_device(device);
      } else if (is_step) {
        const WithoutOpenCl on_the_cpu;
        declaration_.steps[index].on_host(host);
      } else if (to_device) {
        upload(host_[index], on_device_.buffers()[index]);
      } else {
        download(on_device_.buffers()[index], host_[index]);
      }
    }
  });
}

Verdict ChainRunner::check(Sides sides, Contents contents) {
  start_with(contents);
  run(actions_of(flow_, sides));
  return judge_outputs(data_, contents, host_, results_);
}

}  // namespace oclperf
