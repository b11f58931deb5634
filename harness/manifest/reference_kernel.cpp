#include "harness/manifest/reference_kernel.hpp"

#include <opencv2/core/ocl.hpp>

#include "harness/device/cl.hpp"
#include "harness/device/cl_errors.hpp"
#include "harness/device/guarded.hpp"
#include "harness/device/memory.hpp"
#include "harness/device/trace.hpp"
#include "harness/manifest/manifest_impl.hpp"

namespace oclperf {
namespace {

void run_reference(const Impl& impl, const Declaration& declaration, HostSide& host) {
  cv::ocl::setUseOpenCL(true);  // the CPU side's caller restores it
  std::vector<GuardedImage> buffers;
  DeviceSide side;
  for (std::size_t i = 0; i < declaration.images.size(); ++i) {
    const ImageSpec& image = declaration.images[i];
    side.images.push_back(buffers.emplace_back(image.shape.size, image.shape.type, 0).image());
    image.role == Role::input ? upload(host.images[i], side.images[i])
                              : fill_bytes(side.images[i], 0);
  }
  impl.convert_in(side);
  impl.call(side);
  shared_queue().finish();
  impl.convert_out(side);
  for (const GuardedImage& buffer : buffers) {
    if (const std::string damage = buffer.damage(); !damage.empty())
      throw std::runtime_error(damage);
  }
  for (const std::size_t i : declaration.with_role(Role::output))
    download(side.images[i], host.images[i]);
}

}  // namespace

HostCall call_reference_kernel(const std::shared_ptr<const Manifest>& reference,
                               std::string_view source, const Workload& workload,
                               Declaration declaration) {
  const Impl impl = impl_of(reference, source, workload, declaration);
  return [=](HostSide& host) {
    const Recording recording(Detail::counts);  // for the compiler's log
    try {
      run_reference(impl, declaration, host);
    } catch (const std::exception& error) {
      const std::string traced = recording.failure();
      throw std::runtime_error("the reference kernel: " +
                               (traced.empty() ? describe(error) : traced));
    }
  };
}

}  // namespace oclperf
