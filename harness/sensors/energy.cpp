#include "harness/sensors/energy.hpp"

#include <algorithm>
#include <thread>

#include "harness/support/stopwatch.hpp"

namespace oclperf {
namespace {

using namespace std::chrono_literals;

// NVML's counter updates about every 100 ms, and a card takes a moment to change its power state.
constexpr double settling_s = 0.25;
constexpr double idle_s = 0.75;
constexpr double busy_s = 1.5;

struct Window {
  std::vector<std::vector<CounterUpdate>> updates;  ///< of each counter
  std::vector<double> call_ends_s;
};

/// Another thread reads the counters, since a reading may take longer than many calls.
Window watch_counters(const std::vector<EnergyCounter>& counters, double length_s,
                      const std::function<void()>& call) {
  Window window{std::vector<std::vector<CounterUpdate>>(counters.size()), {}};
  const Stopwatch watch;
  std::jthread reader([&](const std::stop_token& stop) {
    std::vector<std::optional<double>> last(counters.size());
    for (; !stop.stop_requested(); std::this_thread::sleep_for(2ms)) {
      for (std::size_t i = 0; i < counters.size(); ++i) {
        const auto joules = counters[i] ? counters[i]() : std::nullopt;
        const double now_s = watch.elapsed_s();
        if (joules && last[i] && joules != last[i] && now_s > settling_s)
          window.updates[i].push_back({now_s, *joules});
        last[i] = joules;
      }
    }
  });
  do {
    call();
  } while (window.call_ends_s.emplace_back(watch.elapsed_s()) < length_s);
  reader.request_stop();
  reader.join();
  return window;
}

/// With a fraction for the call that is under way.
double calls_until(double time_s, std::span<const double> ends_s) {
  const auto next = std::ranges::upper_bound(ends_s, time_s);
  const auto whole = static_cast<double>(next - ends_s.begin());
  if (next == ends_s.end()) return whole;
  const double start_s = next == ends_s.begin() ? 0 : *(next - 1);
  return whole + (time_s - start_s) / (*next - start_s);
}

}  // namespace

std::optional<double> mean_watts(std::span<const CounterUpdate> updates) {
  if (updates.size() < 2) return std::nullopt;
  return (updates.back().joules - updates.front().joules) /
         (updates.back().time_s - updates.front().time_s);
}

std::optional<double> net_joules_a_call(std::span<const CounterUpdate> updates, double idle_watts,
                                        std::span<const double> call_ends_s) {
  const double net_watts = mean_watts(updates).value_or(0) - idle_watts;
  if (updates.size() < 2 || net_watts <= 0) return std::nullopt;
  const double from_s = updates.front().time_s;
  const double to_s = updates.back().time_s;
  return net_watts * (to_s - from_s) /
         (calls_until(to_s, call_ends_s) - calls_until(from_s, call_ends_s));
}

std::vector<std::optional<double>> measure_energy(const std::vector<EnergyCounter>& counters,
                                                  const std::function<void()>& call) {
  std::vector<std::optional<double>> joules(counters.size());
  if (std::ranges::none_of(counters, [](const EnergyCounter& each) { return bool(each); }))
    return joules;
  const auto rest = [] { std::this_thread::sleep_for(50ms); };
  const Window before = watch_counters(counters, idle_s, rest);
  const Window busy = watch_counters(counters, busy_s, call);
  const Window after = watch_counters(counters, idle_s, rest);
  for (std::size_t i = 0; i < counters.size(); ++i) {
    const auto first = mean_watts(before.updates[i]);
    const auto last = mean_watts(after.updates[i]);
    // Idle power rises with the chip's heat, so the call's lies between the two.
    if (first && last)
      joules[i] = net_joules_a_call(busy.updates[i], (*first + *last) / 2, busy.call_ends_s);
  }
  return joules;
}

}  // namespace oclperf
