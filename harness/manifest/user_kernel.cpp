#include "harness/manifest/user_kernel.hpp"

#include <fmt/core.h>

#include "harness/device/cl.hpp"
#include "harness/device/launch.hpp"
#include "harness/device/tuning.hpp"
#include "harness/manifest/conversions.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

using Kind = Argument::Kind;

/// One parameter of a kernel, as the driver describes it.
struct Parameter {
  Parameter(const cl::Kernel& kernel, cl_uint index)
      : space(kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index)),
        type(trim(kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index))),
        name(trim(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index))) {}

  /// Of the value, or of what it points to. None for a struct or a typedef.
  [[nodiscard]] std::optional<ScalarType> built_in() const {
    return ScalarType::parse(trim(type.substr(0, type.find('*'))));
  }

  [[nodiscard]] bool is_image() const { return type == "image2d_t"; }

  [[nodiscard]] bool takes(const Argument& argument) const {
    if (argument.kind == Kind::local) return space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    if (type == "sampler_t" || argument.kind == Kind::sampler)
      return type == "sampler_t" && argument.kind == Kind::sampler;
    if (type.starts_with("image")) return is_image() && argument.kind == Kind::buffer;
    if (argument.kind != Kind::scalar)
      return space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    return space == CL_KERNEL_ARG_ADDRESS_PRIVATE &&
           built_in().value_or(argument.type).name() == argument.type.name();
  }

  [[nodiscard]] std::string text() const {
    if (type.starts_with("image")) return type + " " + name;
    const char* prefix = space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? "global "
                         : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "constant "
                         : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? "local "
                                                                   : "";
    return fmt::format("{}{} {}", prefix, type, name);
  }

  cl_kernel_arg_address_qualifier space;
  std::string type;
  std::string name;
};

std::vector<Parameter> matching_parameters(const Manifest& manifest, const cl::Kernel& kernel,
                                           const std::vector<Argument>& arguments) {
  std::vector<Parameter> parameters;
  std::vector<std::string> texts;
  for (cl_uint i = 0; i < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++i)
    texts.push_back(parameters.emplace_back(kernel, i).text());
  if (parameters.size() != arguments.size()) {
    throw manifest.mistake(
        "args", fmt::format("it has {}, and the kernel takes {}: {}({})", arguments.size(),
                            parameters.size(), manifest.kernel, join(texts, ", ")));
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (parameters[i].takes(arguments[i])) continue;
    throw manifest.mistake(
        fmt::format("args[{}]", i),
        fmt::format("it is {}, and the kernel takes {}", arguments[i].text, texts[i]));
  }
  return parameters;
}

/// In the type that the kernel points to, so that a matrix of doubles also serves a float pointer.
cl::Buffer upload_param(const cv::Mat& param, const Parameter& parameter,
                        const cl::CommandQueue& queue) {
  const auto type = parameter.built_in();
  Bytes bytes = type ? type->elements(elements_of(param)) : Bytes(param.datastart, param.dataend);
  return {queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(),
          bytes.data()};
}

cl::Sampler make_sampler(const Argument& argument, const cl::CommandQueue& queue) {
  const auto [normalized, addressing, filter] = sampler_settings(argument.words);
  return {queue.getInfo<CL_QUEUE_CONTEXT>(), normalized ? cl_bool{CL_TRUE} : cl_bool{CL_FALSE},
          addressing, filter};
}

/// A kernel that fails to build for want of doubles is not wrong: this device cannot run it.
cl::Kernel built_kernel(const Manifest& manifest, std::string_view source,
                        const std::string& options) try {
  const Kernel kernel(source, manifest.kernel, options + " -cl-kernel-arg-info");
  return cl::Kernel(static_cast<cl_kernel>(kernel.handle()), true);
} catch (const std::exception& error) {
  const auto extensions = shared_queue().getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_EXTENSIONS>();
  if (extensions.find("cl_khr_fp64") == std::string::npos &&
      std::string_view(error.what()).find("cl_khr_fp64") != std::string::npos)
    throw Unsupported("the kernel uses doubles, and this device has none");
  throw;
}

class Launch {
 public:
  Launch(const Manifest& manifest, std::string_view source, LaunchPlan plan,
         Conversions& conversions, DeviceSide& side)
      : plan_(std::move(plan)),
        kernel_(built_kernel(manifest, source, plan_.options)),
        objects_(plan_.arguments.size()),
        samplers_(plan_.arguments.size()) {
    const std::vector<Parameter> parameters =
        matching_parameters(manifest, kernel_, plan_.arguments);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const Argument& argument = plan_.arguments[i];
      manifest.at(fmt::format("args[{}]", i), [&] {
        if (argument.kind == Kind::param)
          objects_[i] = upload_param(argument.param, parameters[i], queue_);
        if (argument.kind == Kind::sampler) samplers_[i] = make_sampler(argument, queue_);
        if (!parameters[i].is_image()) return;
        auto integers = conversions.integer_image(argument.text);
        if (side.images[argument.size].depth() >= CV_32F) integers = false;
        if (!integers) integers = is_integer_image(source, manifest.kernel, parameters[i].name);
        if (!integers) {
          throw UsageError(
              fmt::format("the source does not show how {} is read or written: add \"layouts\": "
                          "{{\"{}\": \"unorm\"}} for read_imagef, or \"integer\"",
                          parameters[i].name, argument.text));
        }
        void* image = conversions.image_for(argument.text, argument.size, *integers, side).handle();
        objects_[i] = cl::Memory(static_cast<cl_mem>(image), true);
      });
    }
  }

  /// An image2d_t is a copy, which a pointer to the buffer would not see.
  void require_one_form(const Manifest& manifest, const Conversions& conversions) const {
    for (std::size_t i = 0; i < plan_.arguments.size(); ++i) {
      const Argument& argument = plan_.arguments[i];
      if (argument.kind != Kind::buffer || objects_[i]() != nullptr ||
          !conversions.has_image(argument.size))
        continue;
      throw manifest.mistake(fmt::format("args[{}]", i),
                             argument.text + " is a pointer here and an image2d_t elsewhere");
    }
  }

  void operator()(DeviceSide& side) {
    for (cl_uint i = 0; i < plan_.arguments.size(); ++i) {
      const Argument& argument = plan_.arguments[i];
      if (argument.kind == Kind::scalar)
        kernel_.setArg(i, argument.value.size(), argument.value.data());
      if (argument.kind == Kind::local) kernel_.setArg(i, argument.size, nullptr);
      if (argument.kind == Kind::null) kernel_.setArg(i, sizeof(cl_mem), nullptr);
      if (argument.kind == Kind::sampler) kernel_.setArg(i, samplers_[i]);
      if (argument.kind != Kind::buffer && argument.kind != Kind::param) continue;
      const void* memory = objects_[i]() != nullptr
                               ? objects_[i]()
                               : side.images[argument.size].handle(cv::ACCESS_RW);
      kernel_.setArg(i, sizeof memory, &memory);
    }
    const cl_int status = clEnqueueNDRangeKernel(
        queue_(), kernel_(), plan_.global.size(), nullptr, plan_.global.data(),
        plan_.local.empty() ? nullptr : plan_.local.data(), 0, nullptr, nullptr);
    if (status != CL_SUCCESS) throw cl::Error(status, "clEnqueueNDRangeKernel");
  }

 private:
  LaunchPlan plan_;
  cl::CommandQueue queue_ = shared_queue();
  cl::Kernel kernel_;
  std::vector<cl::Memory> objects_;  ///< of the params and the images
  std::vector<cl::Sampler> samplers_;
};

}  // namespace

DeviceCall call_user_kernel(std::shared_ptr<const Manifest> manifest, std::string_view source,
                            Scope scope) {
  return call_user_kernel(std::move(manifest), source, std::move(scope),
                          std::make_shared<Conversions>());
}

DeviceCall call_user_kernel(std::shared_ptr<const Manifest> manifest, std::string_view source,
                            Scope scope, std::shared_ptr<Conversions> conversions) {
  return [manifest = std::move(manifest), source, scope = std::move(scope),
          conversions = std::move(conversions),
          launches = std::make_shared<std::map<Tuning, std::vector<Launch>>>()](DeviceSide& side) {
    Tuning tuning;
    for (const auto& [name, candidates] : manifest->tune)
      tuning[name] = tunable(name.c_str(), candidates.front(), candidates);
    auto found = launches->find(tuning);
    if (found == launches->end()) {
      std::vector<Launch> passes;
      for (const Manifest& pass : manifest->launches()) {
        LaunchPlan plan = plan_launch(pass, scope, tuning);
        if (!plan.unmet.empty()) throw Unsupported("the manifest requires " + plan.unmet);
        passes.emplace_back(pass, source, std::move(plan), *conversions, side);
      }
      for (std::size_t i = 0; i < passes.size(); ++i)
        passes[i].require_one_form(manifest->launches()[i], *conversions);
      found = launches->emplace(tuning, std::move(passes)).first;
    }
    for (Launch& launch : found->second) launch(side);
  };
}

}  // namespace oclperf
