// What a user may have meant by a name that does not exist.
#pragma once

#include <string>
#include <vector>

namespace oclperf {

/// `unknown KIND 'TYPED'; did you mean NEAREST?`, and then all of `known` if they are few.
std::string unknown_name(const std::string& kind, const std::string& typed,
                         const std::vector<std::string>& known);

}  // namespace oclperf
