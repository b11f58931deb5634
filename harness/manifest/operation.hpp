// An operation that a manifest defines: a case whose right answer comes from a plain reference
// kernel or from stored files.
#pragma once

#include <span>

#include "harness/case/registry.hpp"
#include "harness/manifest/manifest.hpp"

namespace oclperf {

/// `registry`, with a case for each operation of these manifests. It has no impl yet. Throws
/// UsageError.
Registry with_operations(Registry registry, std::span<const Manifest> manifests);

}  // namespace oclperf
