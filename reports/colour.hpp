// Colour for a terminal. It only ever repeats what the words say.
#pragma once

#include <string>

namespace oclperf::reports {

enum class Tone { plain, heading, good, doubtful, bad };

struct Paint {
  bool on = false;

  std::string operator()(Tone tone, const std::string& text) const {
    constexpr const char* codes[]{"", "1", "36", "33", "1;31"};
    if (!on || tone == Tone::plain) return text;
    return std::string("\033[") + codes[static_cast<int>(tone)] + "m" + text + "\033[0m";
  }
};

}  // namespace oclperf::reports
