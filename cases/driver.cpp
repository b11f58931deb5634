// The driver's own costs: allocating, mapping and moving memory.

#include <opencv2/core/bufferpool.hpp>
#include <opencv2/core/ocl.hpp>

#include "cases/common.hpp"

namespace oclperf {
namespace {

Axis usages() {
  return choice("usage", {{"default", cv::USAGE_DEFAULT},
                          {"host", cv::USAGE_ALLOCATE_HOST_MEMORY},
                          {"device", cv::USAGE_ALLOCATE_DEVICE_MEMORY},
                          {"shared", cv::USAGE_ALLOCATE_SHARED_MEMORY}});
}

/// Sets the size of OpenCV's pools of buffers, and puts it back.
class PoolLimit {
 public:
  explicit PoolLimit(std::size_t bytes) {
    for (const char* name : {"OCL", "HOST_ALLOC"}) {
      cv::BufferPoolController* pool = cv::ocl::getOpenCLAllocator()->getBufferPoolController(name);
      before_.emplace_back(pool, pool->getMaxReservedSize());
      pool->setMaxReservedSize(bytes);
    }
  }
  PoolLimit(const PoolLimit&) = delete;
  PoolLimit& operator=(const PoolLimit&) = delete;
  ~PoolLimit() {
    for (const auto& [pool, bytes] : before_) pool->setMaxReservedSize(bytes);
  }

 private:
  std::vector<std::pair<cv::BufferPoolController*, std::size_t>> before_;
};

/// An image that a case keeps between calls, of the kind that a side has.
struct Kept {
  cv::Mat& on(HostSide& /*side*/) { return stand_in; }
  cv::UMat& on(DeviceSide& /*side*/) { return on_device; }

  cv::UMat on_device;
  cv::Mat stand_in = {};
  cv::Mat on_host = {};
};

PERFTEST(Allocate, family::driver, sizes({"1000x1000", "64x64", "4000x4000"}), types(CV_8UC1),
         usages(), axis("pool", "no", "yes").quick("no", "yes")) {
  // A driver may put an allocation off until the first use, so some rows pass through the buffer.
  const Shape shape = test.shape();
  const int rows = std::min(shape.size.height, 8);
  auto src = test.input(noise(0, 256), shape.with_size({shape.size.width, rows}));
  auto dst = test.output(exact(), shape.with_size({shape.size.width, rows}));
  auto limit = test.state([] { return std::shared_ptr<PoolLimit>(); });
  // A pool keeps no buffer of over an eighth of its size.
  const auto pool_bytes =
      static_cast<std::size_t>(test.get<bool>("pool") ? 16 * shape.bytes() + 0x1p24 : 0);
  test.measures_driver([](auto&) {});
  test.cpu([=](HostSide& m) { m[src].copyTo(m[dst]); });
  test.impl("opencv", [=, usage = test.get<cv::UMatUsageFlags>("usage")](DeviceSide& m) {
    if (!m[limit]) m[limit] = std::make_shared<PoolLimit>(pool_bytes);
    const cv::UMat fresh(shape.size, shape.type, usage);
    const cv::UMat last = fresh.rowRange(fresh.rows - rows, fresh.rows);
    m[src].copyTo(last);
    last.copyTo(m[dst]);
  });
}

cv::Mat mapped(const cv::Mat& image, cv::AccessFlag /*access*/) { return image; }
cv::Mat mapped(const cv::UMat& image, cv::AccessFlag access) { return image.getMat(access); }

PERFTEST(Map, family::driver, sizes({"1000x1000", "64x64", "4000x4000"}), types(CV_8UC1), usages(),
         choice("access",
                {{"read", cv::ACCESS_READ}, {"write", cv::ACCESS_WRITE}, {"rw", cv::ACCESS_RW}})
             .quick("read", "write")) {
  const auto access = test.get<cv::AccessFlag>("access");
  auto src = test.input(noise(0, 256));
  auto dst = test.output(exact());
  auto kept =
      test.state([usage = test.get<cv::UMatUsageFlags>("usage")] { return Kept{cv::UMat(usage)}; });
  // The device has just written the buffer. The host then reads all of it, writes it, or both.
  test.before([=](auto& m) {
    m[src].copyTo(m[kept].on_host);
    m[kept].on(m).create(m[src].size(), m[src].type());
    cv::bitwise_not(m[src], m[kept].on(m));
  });
  test.opencv([=](auto& m) {
    cv::Mat view = mapped(m[kept].on(m), access);
    if (access == cv::ACCESS_READ) view.copyTo(m[kept].on_host);
    if (access == cv::ACCESS_WRITE) m[kept].on_host.copyTo(view);
    if (access == cv::ACCESS_RW) cv::bitwise_not(view, view);
  });
  test.measures_driver([=](auto& m) {
    access == cv::ACCESS_READ ? m[kept].on_host.copyTo(m[dst]) : m[kept].on(m).copyTo(m[dst]);
  });
}

PERFTEST(Transfer, family::driver,
         sizes({"1024x1024", "64x64", "256x256", "4096x4096", "16384x16384"}), types(CV_8UC1),
         axis("direction", "upload", "download").quick("upload", "download")) {
  const bool uploads = test.get<std::string>("direction") == "upload";
  auto src = test.input(noise(0, 256));
  auto dst = test.output(exact());
  auto host =
      test.state([shape = test.shape()] { return cv::Mat(shape.size, shape.type, cv::Scalar()); });
  if (uploads) test.before([=](auto& m) { m[src].copyTo(m[host]); });
  test.opencv([=](auto& m) { uploads ? m[host].copyTo(m[dst]) : m[src].copyTo(m[host]); });
  test.measures_driver([=](auto& m) {
    if (!uploads) m[host].copyTo(m[dst]);
  });
}

}  // namespace
}  // namespace oclperf
