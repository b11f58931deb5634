// Families: the groups of cases that --family selects and that summaries tell apart.
#pragma once

namespace oclperf {

/// Among PERFTEST's axes. A case that names none belongs to `other`.
struct Family {
  const char* name;  ///< in lower case
};

namespace family {
inline constexpr Family arithmetic{"arithmetic"};
inline constexpr Family reductions{"reductions"};
inline constexpr Family layout{"layout"};
inline constexpr Family filters{"filters"};
inline constexpr Family tones{"tones"};
inline constexpr Family geometry{"geometry"};
inline constexpr Family features{"features"};
inline constexpr Family video{"video"};  ///< and stereo
inline constexpr Family driver{"driver"};
inline constexpr Family pipelines{"pipelines"};
}  // namespace family

}  // namespace oclperf
