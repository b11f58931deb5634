// Numbers the call stacks.
//
// Unwinding takes microseconds a frame, so each stack is unwound once, and the places of its return
// addresses are kept. A later call at the same stack pointer, with the same addresses in those
// places, has the same stack.

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <filesystem>
#include <utility>

#include "tracer/process.hpp"

namespace oclperf::trace {
namespace {

constexpr std::size_t max_frames = 48;
constexpr std::size_t max_known_stacks = 20000;

struct Unwinding {
  std::vector<Frame> frames;
  const std::uintptr_t* callee_bottom = nullptr;
};

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* state) {
  auto& [frames, callee_bottom] = *static_cast<Unwinding*>(state);
  const std::uintptr_t address = _Unwind_GetIP(context);
  const auto* top = reinterpret_cast<const std::uintptr_t*>(_Unwind_GetCFA(context));
  const std::uintptr_t* bottom = std::exchange(callee_bottom, top);
  if (address == 0) return _URC_END_OF_STACK;
  if (bottom == nullptr) return _URC_NO_REASON;
  // x86 keeps it in the callee's last word, and Arm anywhere in that frame.
  const std::uintptr_t* slot = nullptr;
  for (const auto* word = top - 1; slot == nullptr && word >= bottom && top - word < 4096; --word) {
    if (*word == address) slot = word;
  }
  frames.push_back({address, slot});
  return frames.size() < max_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/// As EventKind::stack has it. An address is the one in the module's file, within the call.
std::string stack_text(const KnownStack& stack) {
  std::error_code unknown;
  static const auto* const program =
      new std::string(std::filesystem::read_symlink("/proc/self/exe", unknown));
  Dl_info own{};
  dladdr(reinterpret_cast<void*>(add_frame), &own);
  std::string text = stack.python + '\n';
  for (const Frame& frame : stack.frames) {
    Dl_info info{};
    link_map* module = nullptr;
    if (dladdr1(reinterpret_cast<void*>(frame.address - 1), &info,
                reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0 ||
        info.dli_fbase == own.dli_fbase)
      continue;
    const std::string path = *module->l_name == 0
                                 ? *program
                                 : std::filesystem::absolute(module->l_name, unknown).string();
    text += std::to_string(frame.address - 1 - module->l_addr) + ' ' + path + '\n';
  }
  return text;
}

std::uint64_t number_of(const KnownStack& stack, Process& process) {
  const std::string text = stack_text(stack);
  static std::atomic<std::uint64_t> last_number = 0;
  {
    const std::lock_guard lock(process.mutex);
    if (const auto found = process.stacks.find(text); found != process.stacks.end())
      return found->second;
  }
  const std::uint64_t number = ++last_number;
  process.write({.kind = EventKind::stack, .stack = number}, text);
  const std::lock_guard lock(process.mutex);
  if (process.stacks.size() == max_known_stacks) process.stacks.clear();
  process.stacks.emplace(text, number);
  return number;
}

}  // namespace

[[gnu::noinline]] std::uint64_t current_stack() {
  Process& process = Process::current();
  KnownStack stack{{}, python_position()};
  const void* depth = __builtin_frame_address(0);
  {
    const std::lock_guard lock(process.mutex);
    for (auto [known, end] = process.known_stacks.equal_range(depth); known != end; ++known) {
      if (known->second.python == stack.python && known->second.is_current())
        return known->second.number;
    }
  }
  Unwinding unwinding;
  _Unwind_Backtrace(add_frame, &unwinding);
  stack.frames = std::move(unwinding.frames);
  const std::uint64_t number = stack.number = number_of(stack, process);
  if (std::ranges::all_of(stack.frames, &Frame::slot)) {
    const std::lock_guard lock(process.mutex);
    if (process.known_stacks.size() == max_known_stacks) process.known_stacks.clear();
    process.known_stacks.emplace(depth, std::move(stack));
  }
  return number;
}

}  // namespace oclperf::trace
