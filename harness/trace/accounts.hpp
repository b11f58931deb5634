// Adds a program's events up by call site, and finds what is wrong at each. Its memory grows with
// the program's stacks and live buffers, and not with its events.
#pragma once

#include <functional>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "harness/results/program_trace.hpp"
#include "harness/trace/ring.hpp"
#include "harness/trace/symbols.hpp"

namespace oclperf::trace {

class Accounts {
 public:
  /// The next event of a process. Returns its site, if it has one.
  const CallSite* add(int process, const Event& event, const std::string& text);

  /// That process has ended.
  void close(int process);

  /// Fills in `devices`, `notable_bytes` and `sites`.
  void describe(ProgramTrace& trace) const;

 private:
  /// What calls moved, by the binary logarithm of the largest transfer or buffer in each. Whether
  /// that is an image or a table shows only at the end, beside the program's largest buffer.
  struct BySize {
    void add(std::uint64_t bytes, double cost_ms);
    [[nodiscard]] SiteFinding from(double least_bytes) const;
    std::map<int, SiteFinding> classes;
  };

  struct Account {
    CallSite site;
    StackOrigin::Kind kind = StackOrigin::Kind::opencl;
    bool moves_by_purpose = false;  ///< it is an upload, a download, or input or output
    std::int64_t steady_from_ns = INT64_MAX;
    BySize one_way;       ///< calls that launched nothing, and moved data one way
    BySize round_trips;   ///< the same, both ways
    BySize first_hidden;  ///< calls that launched, and moved data
    BySize later_hidden;
    BySize reallocations;
    SiteFinding stalls;
    SiteFinding failed_builds;
  };

  /// The device time of a stack's untimed commands, by the mean of those that were timed.
  struct Estimate {
    /// Each gives the change of the estimate.
    double add_timed(double ms);
    double add_untimed();

   private:
    double update();

    double timed_ = 0;
    double timed_ms_ = 0;
    double untimed_ = 0;
    double untimed_ms_ = 0;
  };

  struct Stack {
    StackOrigin origin;
    Account* account = nullptr;
    std::size_t path = 0;   ///< a hash of `origin.above`
    bool released = false;  ///< a buffer that it allocated, since it last did
    Estimate estimate = {};
  };

  /// One call of a site, as far as it has come.
  struct OpenCall {
    Account* account = nullptr;
    std::size_t path = 0;
    bool is_first = false;
    std::unordered_set<std::uint64_t> steps;  ///< each a stack and a kind of event
    bool commanded = false;
    std::uint64_t fetched = 0;  ///< the largest transfer each way
    std::uint64_t sent = 0;
    double transfer_ms = 0;
    std::int64_t start_ns = 0;
    std::int64_t end_ns = 0;
  };

  struct Thread {
    OpenCall call;
    bool launched = false;  ///< since the program itself last waited
    Account* stalling =
        nullptr;  ///< a download that is a stall if the device's work goes on from it
    Event stalling_event;
  };

  struct Process {
    std::unordered_map<std::uint64_t, Stack> stacks;
    std::unordered_map<std::uint32_t, Thread> threads;
    std::unordered_map<std::uint64_t, Stack*> buffers;
  };

  Account& account_of(Stack& stack, const Event& event, const std::string& text);
  static void continue_call(OpenCall& call, const Stack& stack, const Event& event);
  static void end_call(OpenCall& call);
  static void end_threads(Process& process);
  static void follow_stalls(Thread& thread, Account& account, const Event& event);
  static CallSite judged(const Account& account, double notable_bytes);

  Symbols symbols_;
  std::map<int, Process> processes_;
  std::map<std::tuple<std::string, std::string, int, std::string>, Account> accounts_;
  std::set<std::string> devices_;
  std::uint64_t largest_buffer_ = 0;
};

}  // namespace oclperf::trace
