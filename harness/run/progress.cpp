#include "harness/run/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace oclperf {
namespace {

constexpr double plain_line_interval_s = 5;
constexpr const char* clear_line = "\r\033[K";

std::size_t columns_of(std::FILE* terminal) {
  winsize size{};
  return ioctl(fileno(terminal), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void TimeLeft::add(const std::string& row_id, int round, double seconds, bool again) {
  const auto [owed, is_new] = owed_s_.try_emplace(row_id, 0);
  if (is_new) --unseen_rows_;
  total_owed_s_ -= owed->second;
  owed->second = again ? seconds * (rounds_ - round) : 0;
  total_owed_s_ += owed->second;
  if (is_new) first_round_s_ += seconds;
}

double TimeLeft::seconds() const {
  if (owed_s_.empty()) return -1;
  const double mean_s = first_round_s_ / static_cast<double>(owed_s_.size());
  return std::max(0.0, total_owed_s_ + mean_s * static_cast<double>(unseen_rows_) * rounds_);
}

Progress::Progress(std::FILE* stream, std::size_t rows, int rounds)
    : stream_(stream),
      terminal_(stream != nullptr && isatty(fileno(stream)) == 1),
      rows_(rows),
      rounds_(rounds),
      left_(rows, rounds) {}

Progress::~Progress() {
  if (terminal_) std::fputs(clear_line, stream_);
}

void Progress::start_round(int round) {
  round_ = round;
  position_ = 0;
}

void Progress::start_row(const std::string& id) {
  ++position_;
  id_ = id;
  since_row_ = {};
  redraw();
}

void Progress::finish_row(bool again) { left_.add(id_, round_, since_row_.elapsed_s(), again); }

void Progress::redraw() {
  const double seconds = left_.seconds();
  // The second plain line does not wait: it is the first that can tell the time left.
  const bool due = lines_ == 0 || (lines_ == 1 && seconds >= 0) ||
                   since_line_.elapsed_s() >= plain_line_interval_s;
  if (stream_ == nullptr || !(terminal_ || due)) return;
  const long whole = std::lround(std::ceil(seconds));
  const std::string left =
      seconds < 0 ? "timing the first row" : fmt::format("{}:{:02} left", whole / 60, whole % 60);
  const std::string line =
      fmt::format("round {}/{}, row {}/{}, {}: {}", round_, rounds_, position_, rows_, left, id_);
  const std::string text =
      terminal_ ? clear_line + line.substr(0, columns_of(stream_) - 1) : line + "\n";
  std::fputs(text.c_str(), stream_);
  std::fflush(stream_);
  since_line_ = {};
  ++lines_;
}

}  // namespace oclperf
