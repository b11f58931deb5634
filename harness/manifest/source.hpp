// A user's OpenCL C file, as one text.
#pragma once

#include "harness/manifest/manifest.hpp"

namespace oclperf {

/// The manifest's source with its #includes put in, and #line directives that keep the user's names
/// and line numbers in a compiler's log. A driver would look for them in the wrong folder, and some
/// do not notice that a cached program's header has changed. Throws UsageError.
std::string read_source(const Manifest& manifest);

/// Of these manifest files and their sources, whatever their order or place; empty for none.
std::string hash_of_kernels(const std::vector<std::string>& manifests);

}  // namespace oclperf
