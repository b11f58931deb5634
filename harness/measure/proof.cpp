#include "harness/measure/proof.hpp"

#include <algorithm>

namespace oclperf {

DeviceWork device_work_of(const Activity& activity) {
  DeviceWork work;
  work.launches = activity.launches;
  work.copies = activity.copies;
  work.hidden_transfer_bytes = activity.transfer_bytes;
  for (const Command& command : activity.commands) {
    if (command.is_launch && work.programs.emplace(command.name, command.program_hash).second) {
      work.kernels.push_back(command.name);
    }
  }
  return work;
}

std::string fallback_message(const Activity& activity) {
  return activity.fetches > 0
             ? "the work was done on the CPU: the call fetched the data and launched no kernel"
             : "the work was not done on the device: the call gave it no command";
}

bool did_host_work(const Activity& activity, const std::function<bool(const Transfer&)>& is_image) {
  const auto moved = [&](Transfer::Kind kind) {
    return std::ranges::any_of(activity.transfers, [&](const Transfer& transfer) {
      return transfer.kind == kind && is_image(transfer);
    });
  };
  return moved(Transfer::Kind::fetch) && (moved(Transfer::Kind::send) || activity.launches == 0);
}

}  // namespace oclperf
