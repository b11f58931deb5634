#include "harness/device/pipeline.hpp"

#include "harness/device/cl.hpp"

namespace oclperf {
namespace {

cl::Buffer buffer_of(const ImagePair& twins, cv::AccessFlag access) {
  return cl::Buffer(static_cast<cl_mem>(twins.device.handle(access)), true);
}

std::size_t bytes_of(const ImagePair& twins) { return twins.host.total() * twins.host.elemSize(); }

cl::CommandQueue queue_beside(const cl::CommandQueue& shared) {
  return {shared.getInfo<CL_QUEUE_CONTEXT>(), shared.getInfo<CL_QUEUE_DEVICE>()};
}

}  // namespace

struct Pipeline::Queues {
  cl::CommandQueue work = shared_queue();
  cl::CommandQueue up = queue_beside(work);
  cl::CommandQueue down = queue_beside(work);
  std::vector<cl::Event> slot_free;
};

Pipeline::Pipeline(std::size_t slots) : queues_(std::make_unique<Queues>()) {
  queues_->slot_free.resize(slots);
}

Pipeline::~Pipeline() {
  // After an exception, transfers may still be using host memory that is about to go.
  clFinish(queues_->up());
  clFinish(queues_->down());
}

void Pipeline::add(std::size_t slot, const std::vector<ImagePair>& inputs,
                   const std::function<void()>& work, const std::vector<ImagePair>& outputs) {
  cl::Event& last = queues_->slot_free.at(slot);
  if (last() != nullptr) last.wait();

  // The queues are in order, so the event of a queue's last command stands for all of them. Each
  // is flushed, as OpenCL requires of a queue whose event another waits for.
  std::vector<cl::Event> before(1);
  for (const ImagePair& each : inputs) {
    queues_->up.enqueueWriteBuffer(buffer_of(each, cv::ACCESS_WRITE), CL_FALSE, 0, bytes_of(each),
                                   each.host.data, nullptr, &last);
  }
  queues_->up.flush();
  before[0] = last;
  if (!inputs.empty()) queues_->work.enqueueBarrierWithWaitList(&before);
  work();
  queues_->work.enqueueMarkerWithWaitList(nullptr, &last);
  queues_->work.flush();
  before[0] = last;
  for (const ImagePair& each : outputs) {
    queues_->down.enqueueReadBuffer(buffer_of(each, cv::ACCESS_READ), CL_FALSE, 0, bytes_of(each),
                                    each.host.data, &before, &last);
  }
  queues_->down.flush();
}

void Pipeline::finish() {
  queues_->up.finish();
  queues_->work.finish();
  queues_->down.finish();
}

}  // namespace oclperf
