// Names the call site of a stack, from the symbols and debug information of its modules.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

struct Dwfl;

namespace oclperf::trace {

struct StackOrigin {
  enum class Kind {
    opencl,  ///< the program calls OpenCL itself; `function` is then empty
    opencv,
    stripped_opencv,  ///< a cv2 that has OpenCV within it, and no names
  };
  Kind kind = Kind::opencl;
  std::string function;
  std::string file;
  int line = 0;
  std::string caller;
  std::string above;  ///< the frames from the caller outwards, which differ between two paths to it
};

class Symbols {
 public:
  /// `stack` is the text of an EventKind::stack.
  StackOrigin origin_of(const std::string& stack);

 private:
  Dwfl* session_of(const std::string& module);

  std::map<std::string, std::shared_ptr<Dwfl>> sessions_;
};

}  // namespace oclperf::trace
