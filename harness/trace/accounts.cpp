#include "harness/trace/accounts.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "harness/support/text.hpp"

namespace oclperf::trace {
namespace {

constexpr int least_reallocations = 2;
constexpr std::size_t max_open_threads = 4096;

double to_ms(std::int64_t ns) { return static_cast<double>(ns) / 1e6; }

bool is_get_mat(std::string_view function) {
  return function == "cv::UMat::getMat" || function.starts_with("cv::_InputArray::getMat");
}

/// Functions that a program calls in order to move data, or that take it from or to the host.
bool moves_data_by_purpose(std::string_view function) {
  return std::ranges::any_of(
      std::array{
          "cv::Mat::",        "cv::Mat_<",          "cv::MatAllocator::",   "cv::UMat::getMat",
          "cv::UMat::copyTo", "cv::UMat::clone",    "cv::UMat::UMat",       "cv::UMat::~UMat",
          "cv::UMat::create", "cv::UMat::release",  "cv::UMat::deallocate", "cv::UMat::operator=",
          "cv::UMat::handle", "cv::UMatData::",     "cv::_InputArray::",    "cv::_OutputArray::",
          "cv::ocl::",        "cv::VideoCapture::", "cv::VideoWriter::",    "cv::imshow",
          "cv::imread",       "cv::imwrite",        "cv::imencode",         "cv::imdecode",
          "cv::rand",         "cv::RNG::"},
      [&](std::string_view start) { return function.starts_with(start); });
}

std::string first_error(const std::string& log) {
  const std::size_t error = lower(log).find("error");
  const std::size_t start = error == std::string::npos ? 0 : log.rfind('\n', error) + 1;
  return one_line(log.substr(start, std::min<std::size_t>(log.find('\n', start) - start, 300)));
}

}  // namespace

void Accounts::BySize::add(std::uint64_t bytes, double cost_ms) {
  if (bytes == 0) return;
  SiteFinding& found = classes[static_cast<int>(std::bit_width(bytes))];
  ++found.times;
  found.cost_ms += cost_ms;
}

SiteFinding Accounts::BySize::from(double least_bytes) const {
  SiteFinding sum;
  for (const auto& [bits, found] : classes) {
    if (std::ldexp(1, bits) <= least_bytes) continue;
    sum.times += found.times;
    sum.cost_ms += found.cost_ms;
  }
  return sum;
}

double Accounts::Estimate::add_timed(double ms) {
  ++timed_;
  timed_ms_ += ms;
  return update();
}

double Accounts::Estimate::add_untimed() {
  // Those before the sampling began then weigh as one, so that a slow start is not spread over all.
  if (untimed_++ == 0 && timed_ > 0) timed_ms_ /= std::exchange(timed_, 1);
  return update();
}

double Accounts::Estimate::update() {
  const double before_ms = std::exchange(untimed_ms_, untimed_ * timed_ms_ / std::max(timed_, 1.0));
  return untimed_ms_ - before_ms;
}

Accounts::Account& Accounts::account_of(Stack& stack, const Event& event, const std::string& text) {
  if (stack.account != nullptr) return *stack.account;
  const StackOrigin& origin = stack.origin;
  std::string function = origin.function;
  if (function.empty()) {
    function = event.kind == EventKind::launch         ? "clEnqueueNDRangeKernel"
               : event.kind == EventKind::failed_build ? "clBuildProgram"
                                                       : text.substr(0, text.find(' '));
  }
  // Without lines, only their addresses tell two calls in one function apart.
  const std::string caller =
      origin.file.empty() ? origin.caller + origin.above.substr(0, origin.above.find(' ')) : "";
  Account& account = accounts_[{function, origin.file, origin.line, caller}];
  if (account.site.function.empty()) {
    account.site.function = function;
    account.site.file = origin.file;
    account.site.line = origin.line;
    account.site.caller = origin.caller;
    account.kind = origin.kind;
    account.moves_by_purpose =
        origin.kind == StackOrigin::Kind::opencl || moves_data_by_purpose(function);
  }
  return *(stack.account = &account);
}

/// A call has ended once the thread is at another site, or takes one of its steps again.
void Accounts::continue_call(OpenCall& call, const Stack& stack, const Event& event) {
  Account& account = *stack.account;
  const std::uint64_t step = event.stack << 8 | static_cast<std::uint64_t>(event.kind);
  const bool repeats = event.kind != EventKind::build && call.steps.contains(step);
  if (call.account != &account || call.path != stack.path || repeats) {
    end_call(call);
    call.account = &account;
    call.path = stack.path;
    call.is_first = account.site.startup.calls == 0;
    call.start_ns = event.start_ns;
    ++(call.is_first ? account.site.startup : account.site.steady).calls;
    if (!call.is_first) account.steady_from_ns = std::min(account.steady_from_ns, event.start_ns);
  }
  call.steps.insert(step);
  call.end_ns = event.start_ns + event.duration_ns;
  call.commanded =
      call.commanded || event.kind == EventKind::launch || event.kind == EventKind::copy;
  if (event.kind != EventKind::fetch && event.kind != EventKind::send) return;
  std::uint64_t& largest = event.kind == EventKind::fetch ? call.fetched : call.sent;
  largest = std::max(largest, event.bytes);
  call.transfer_ms += to_ms(event.duration_ns);
}

void Accounts::end_call(OpenCall& call) {
  if (call.account == nullptr) return;
  Account& account = *call.account;
  const std::uint64_t moved = std::max(call.fetched, call.sent);
  if (call.commanded) {
    (call.is_first ? account.first_hidden : account.later_hidden).add(moved, call.transfer_ms);
  } else {
    (call.fetched > 0 && call.sent > 0 ? account.round_trips : account.one_way)
        .add(moved, to_ms(call.end_ns - call.start_ns));
  }
  call = {};
}

/// A download at the end of a frame is what the program is for. It is a stall if it is a getMat, or
/// if the next kernel starts from the same buffer.
void Accounts::follow_stalls(Thread& thread, Account& account, const Event& event) {
  if (event.kind == EventKind::launch) {
    if (Account* stalling = std::exchange(thread.stalling, nullptr)) {
      if (is_get_mat(stalling->site.function) || event.handle == thread.stalling_event.handle) {
        ++stalling->stalls.times;
        stalling->stalls.cost_ms += to_ms(thread.stalling_event.duration_ns);
      }
    }
    thread.launched = true;
  } else if (account.moves_by_purpose && event.waited) {
    const bool downloads = event.kind == EventKind::fetch;
    if (thread.stalling != nullptr && !is_get_mat(thread.stalling->site.function) &&
        event.kind == EventKind::send)
      thread.stalling = nullptr;  // the next frame is going up
    if (std::exchange(thread.launched, false) && downloads) {
      thread.stalling = &account;
      thread.stalling_event = event;
    }
  }
}

const CallSite* Accounts::add(int process_id, const Event& event, const std::string& text) {
  Process& process = processes_[process_id];
  if (event.kind == EventKind::queue) devices_.insert(trim(text));
  if (event.kind == EventKind::stack) {
    Stack& stack = process.stacks[event.stack] = {symbols_.origin_of(text)};
    stack.path = std::hash<std::string>()(stack.origin.above);
    return nullptr;
  }
  if (event.kind == EventKind::release) {
    if (const auto buffer = process.buffers.extract(event.handle)) buffer.mapped()->released = true;
  }
  const auto found = process.stacks.find(event.stack);
  if (found == process.stacks.end()) return nullptr;
  Stack& stack = found->second;
  Account& account = account_of(stack, event, text);
  CallSite& site = account.site;
  const double ms = to_ms(event.duration_ns);
  if (event.kind == EventKind::executed) {
    (static_cast<std::int64_t>(event.bytes) < account.steady_from_ns ? site.startup : site.steady)
        .kernel_ms += ms;
    site.steady.kernel_ms += stack.estimate.add_timed(ms);
    return &site;
  }
  if (event.untimed) {
    ++site.steady.untimed;
    site.steady.kernel_ms += stack.estimate.add_untimed();
  }

  if (process.threads.size() == max_open_threads && !process.threads.contains(event.thread))
    end_threads(process);
  Thread& thread = process.threads[event.thread];
  continue_call(thread.call, stack, event);
  follow_stalls(thread, account, event);
  SiteCosts& costs = thread.call.is_first ? site.startup : site.steady;
  if (event.waited) costs.wait_ms += ms;
  switch (event.kind) {
    case EventKind::launch:
      ++costs.launches;
      site.kernels.insert(text);
      break;
    case EventKind::fetch:
    case EventKind::send:
      (event.kind == EventKind::send ? costs.upload_bytes : costs.download_bytes) +=
          static_cast<double>(event.bytes);
      break;
    case EventKind::allocate:
      ++costs.allocations;
      largest_buffer_ = std::max(largest_buffer_, event.bytes);
      process.buffers[event.handle] = &stack;
      if (std::exchange(stack.released, false)) account.reallocations.add(event.bytes, ms);
      break;
    case EventKind::failed_build:
      if (account.failed_builds.times++ == 0) site.error = first_error(text);
      account.failed_builds.cost_ms += ms;
      [[fallthrough]];
    case EventKind::build:
      ++site.startup.compiles;
      site.startup.compile_ms += ms;
      thread.call.start_ns += event.duration_ns;  // it is no part of what a fallback costs
      break;
    case EventKind::failure:
      if (site.error.empty()) site.error = text;
      break;
    default:
      break;
  }
  return &site;
}

void Accounts::end_threads(Process& process) {
  for (auto& entry : process.threads) end_call(entry.second.call);
  process.threads.clear();
}

void Accounts::close(int process) {
  end_threads(processes_[process]);
  processes_.erase(process);
}

CallSite Accounts::judged(const Account& account, double notable_bytes) {
  CallSite site = account.site;
  const auto find = [&](const char* kind, SiteFinding finding, int least_times = 1) {
    if (finding.times < least_times) return;
    site.findings[kind].times += finding.times;
    site.findings[kind].cost_ms += finding.cost_ms;
  };
  if (!account.moves_by_purpose) {
    const bool named = account.kind == StackOrigin::Kind::opencv;
    const bool on_device = site.total().launches > 0 || site.total().kernel_ms > 0;
    const bool never_on_device = named && !on_device;
    find(trace_findings::fallback, account.round_trips.from(never_on_device ? 0 : notable_bytes));
    if (named) {
      // A small table that is set once, such as a detector's weights, is no work on the CPU.
      const bool may_be_table = on_device || site.steady.calls == 0;
      find(on_device ? trace_findings::hidden_transfer : trace_findings::fallback,
           account.one_way.from(may_be_table ? notable_bytes : 0));
    }
    // What only the first call moves is a table that stays on the device.
    const SiteFinding later = account.later_hidden.from(notable_bytes);
    if (later.times > 0 || site.steady.calls == 0)
      find(trace_findings::hidden_transfer, account.first_hidden.from(notable_bytes));
    find(trace_findings::hidden_transfer, later);
  }
  // One copy that is followed by more work is a result on the side, not the habit of a loop.
  find(trace_findings::stall, account.stalls, is_get_mat(site.function) ? 1 : 2);
  find(trace_findings::failed_build, account.failed_builds);
  find(trace_findings::allocates, account.reallocations.from(notable_bytes), least_reallocations);
  return site;
}

void Accounts::describe(ProgramTrace& trace) const {
  trace.devices = devices_;
  trace.notable_bytes =
      std::clamp(static_cast<double>(std::bit_floor(largest_buffer_ / 4)), 1024.0, 65536.0);
  trace.sites.clear();
  for (const auto& entry : accounts_)
    trace.sites.push_back(judged(entry.second, trace.notable_bytes));
  std::ranges::stable_sort(trace.sites, std::greater(), [](const CallSite& site) {
    return std::tuple(!site.findings.empty(), site.cost_ms(),
                      site.total().kernel_ms + site.total().wait_ms);
  });
}

}  // namespace oclperf::trace
