#include "harness/device/memory.hpp"

#include "harness/device/cl.hpp"

namespace oclperf {
namespace {

template <class Matrix>
std::size_t bytes_of(const Matrix& image) {
  CV_Assert(image.isContinuous());
  return image.total() * image.elemSize();
}

cl::Buffer buffer(const cv::UMat& image, cv::AccessFlag access) {
  return cl::Buffer(static_cast<cl_mem>(image.handle(access)), true);
}

}  // namespace

cv::UMat allocate_on_device(cv::Size size, int type) {
  cv::UMat image(size, type);
  if (buffer_of(image) == nullptr)
    throw std::runtime_error("the device has no memory for an image");
  return image;
}

void upload(const cv::Mat& from, const cv::UMat& to) {
  shared_queue().enqueueWriteBuffer(buffer(to, cv::ACCESS_WRITE), CL_TRUE, 0, bytes_of(from),
                                    from.data);
}

void download(const cv::UMat& from, cv::Mat& to) {
  shared_queue().enqueueReadBuffer(buffer(from, cv::ACCESS_READ), CL_TRUE, 0, bytes_of(to),
                                   to.data);
}

void copy_on_device(const cv::UMat& from, const cv::UMat& to) {
  shared_queue().enqueueCopyBuffer(buffer(from, cv::ACCESS_READ), buffer(to, cv::ACCESS_WRITE), 0,
                                   0, bytes_of(from));
  shared_queue().finish();
}

void with_mapping(const cv::UMat& image, cv::AccessFlag access,
                  const std::function<void(cv::Mat)>& use) {
  const cl::CommandQueue queue = shared_queue();
  const cl::Buffer mapped = buffer(image, access);
  void* data = queue.enqueueMapBuffer(
      mapped, CL_TRUE, access == cv::ACCESS_READ ? CL_MAP_READ : CL_MAP_WRITE, 0, bytes_of(image));
  use({image.size(), image.type(), data});
  queue.enqueueUnmapMemObject(mapped, data);
}

void fill_bytes(const cv::UMat& image, unsigned char value) {
  shared_queue().enqueueFillBuffer(buffer(image, cv::ACCESS_WRITE), value, 0, bytes_of(image));
}

const void* buffer_of(const cv::UMat& image) { return image.u->handle; }

PinnedImage::PinnedImage(cv::Size size, int type) {
  const std::size_t bytes = std::size_t{1} * size.width * size.height * CV_ELEM_SIZE(type);
  const cl::CommandQueue queue = shared_queue();
  const cl::Buffer pinned(queue.getInfo<CL_QUEUE_CONTEXT>(),
                          CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
  mapping_.reset(queue.enqueueMapBuffer(pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes),
                 [queue, pinned](void* data) {
                   clEnqueueUnmapMemObject(queue(), pinned(), data, 0, nullptr, nullptr);
                   clFinish(queue());
                 });
  mat_ = cv::Mat(size, type, mapping_.get());
}

}  // namespace oclperf
