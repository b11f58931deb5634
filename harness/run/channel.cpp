#include "harness/run/channel.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <nlohmann/json.hpp>

namespace oclperf {

void Channel::send(const Json& message) {
  const std::string line = dump(message) + '\n';
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t sent = ::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
}

std::optional<Json> Channel::receive(int wait_ms) {
  std::size_t end = 0;
  while ((end = pending_.find('\n')) == std::string::npos) {
    pollfd waiting{socket_.get(), POLLIN, 0};
    if (closed_ || ::poll(&waiting, 1, wait_ms) <= 0) return std::nullopt;
    std::array<char, 16384> chunk{};
    const ssize_t got = ::recv(socket_.get(), chunk.data(), chunk.size(), 0);
    closed_ = got <= 0;
    if (!closed_) pending_.append(chunk.data(), static_cast<std::size_t>(got));
  }
  Json message = Json::parse(pending_.substr(0, end), nullptr, /*allow_exceptions=*/false);
  pending_.erase(0, end + 1);
  closed_ = !message.is_object();  // a driver has written over the worker's memory
  if (closed_) return std::nullopt;
  return message;
}

}  // namespace oclperf
