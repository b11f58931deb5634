// Adds manifests' impls to their cases.
#pragma once

#include "harness/case/registry.hpp"
#include "harness/manifest/manifest.hpp"

namespace oclperf {

/// `source` is the text of its kernel, and must be static.
void attach(Case& to, Manifest manifest, std::string_view source);

/// The cases that these manifest files name, each with their impls, and with its own unless
/// `alone`. Without files, all cases as they are. Throws UsageError.
Registry with_manifests(const Registry& registry, const std::vector<std::string>& files,
                        bool alone = false);

}  // namespace oclperf
