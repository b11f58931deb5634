// The socket between the supervisor and a worker: one JSON object a line, each way.
#pragma once

#include <optional>
#include <string>

#include "harness/results/json.hpp"
#include "harness/support/files.hpp"

namespace oclperf {

/// The descriptors on which a worker finds its end, and the file for its Trail.
inline constexpr int worker_descriptor = 3;
inline constexpr int trail_descriptor = 4;

class Channel {
 public:
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  /// A closed other end is no error here: `receive` reports it.
  void send(const Json& message);

  /// The next message; none if the other end is closed, `wait_ms` passed or a signal came. A
  /// negative `wait_ms` never passes.
  std::optional<Json> receive(int wait_ms);

  [[nodiscard]] bool closed() const { return closed_; }

 private:
  Descriptor socket_;
  std::string pending_;
  bool closed_ = false;
};

}  // namespace oclperf
