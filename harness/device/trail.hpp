// The OpenCL call in progress and the last kernel launched, kept in shared memory so that the
// supervisor can report them after a worker crashes or hangs.
#pragma once

#include <array>

namespace oclperf {

/// Both texts end in a NUL.
struct Trail {
  std::array<char, 32> call{};     ///< the OpenCL call that has not returned yet
  std::array<char, 224> kernel{};  ///< the last that was launched
};

Trail& trail();

/// From now on, `trail()` lies in that file. Nothing happens if it cannot be mapped.
void share_trail(int descriptor);

void enter_call(const char* name);
inline void leave_call() { trail().call[0] = '\0'; }

/// Names the call in the trail while it lives.
class InCall {
 public:
  explicit InCall(const char* name) { enter_call(name); }
  InCall(const InCall&) = delete;
  InCall& operator=(const InCall&) = delete;
  ~InCall() { leave_call(); }
};

}  // namespace oclperf
