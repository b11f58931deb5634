// Makes an impl of a manifest for one workload, and declares the images that it needs of its own.
#pragma once

#include <functional>

#include "harness/manifest/launch_plan.hpp"

namespace oclperf {

/// Whether a word of its options, arguments, sizes or conditions satisfies `wanted`.
bool mentions(const Manifest& manifest, const std::function<bool(const std::string&)>& wanted);

/// `source` must be static. Throws UsageError.
Impl impl_of(const std::shared_ptr<const Manifest>& manifest, std::string_view source,
             const Workload& workload, Declaration& declaration);

/// The text of a manifest's kernel, kept for the life of the process.
std::string_view static_source(const Manifest& manifest);

}  // namespace oclperf
