// The kernel that the `busy` clock queues commands behind.

#include "harness/device/busy_kernel.hpp"

#include "harness/device/cl.hpp"
#include "harness/device/launch.hpp"
#include "tests/support/open_device.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

TEST(BusyKernel, PassesOnTheStatusOfACommandHoweverSlowlyThatIsEnqueued) {
  open_device();
  const KeepDeviceBusy busy(true);
  const cl::CommandQueue queue = shared_queue();
  for (int status = 0; status > -40; --status) {  // without its cap, the kernel would never end
    EXPECT_EQ(KeepDeviceBusy::behind_it(queue(),
                                        [&] {
                                          queue.finish();
                                          return status;
                                        }),
              status);
  }
}

}  // namespace
}  // namespace oclperf::test
