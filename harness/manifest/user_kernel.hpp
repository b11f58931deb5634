// A user's kernel on the device: built, held against its manifest's arguments, and launched.
#pragma once

#include "harness/manifest/launch_plan.hpp"

namespace oclperf {

/// The impl's call. All but setting the arguments and enqueueing happens the first time. `source`
/// must be static.
DeviceCall call_user_kernel(std::shared_ptr<const Manifest> manifest, std::string_view source,
                            Scope scope);

class Conversions;

/// The same, where the caller converts the images before and after.
DeviceCall call_user_kernel(std::shared_ptr<const Manifest> manifest, std::string_view source,
                            Scope scope, std::shared_ptr<Conversions> conversions);

}  // namespace oclperf
