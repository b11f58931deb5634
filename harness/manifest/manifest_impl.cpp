#include "harness/manifest/manifest_impl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <set>

#include "harness/device/memory.hpp"
#include "harness/manifest/conversions.hpp"
#include "harness/manifest/host_steps.hpp"
#include "harness/manifest/source.hpp"
#include "harness/manifest/user_kernel.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Makes inputs of the offers that the manifest names.
std::map<std::string, std::size_t> take_offers(const Manifest& manifest, Declaration& declaration) {
  std::map<std::string, std::size_t> taken;
  for (const auto& offer : declaration.offers) {
    if (!mentions(manifest, [&](const std::string& word) { return word == offer.first; })) continue;
    taken[offer.first] = declaration.images.size();
    declaration.images.push_back(offer.second);
  }
  return taken;
}

void require_free(const std::string& name, const Scope& scope) {
  if (scope.buffers.contains(name) || scope.params.contains(name) || lower(name) == "null")
    throw UsageError("that name already means something else");
}

void add_params(const Manifest& manifest, Scope& scope) {
  if (manifest.params.empty()) return;
  Expressions expressions(scope.numbers);
  for (const auto& entry : manifest.params) {
    manifest.at("params: " + entry.first, [&] {
      require_free(entry.first, scope);
      if (scope.numbers.contains(entry.first))
        throw UsageError("that name already means something else");
      std::vector<double> values;
      for (const std::string& text : entry.second) values.push_back(expressions.value(text));
      if (values.empty()) throw UsageError("expected a number, or a list of them");
      scope.add_param(entry.first, cv::Mat(values, true));
    });
  }
}

/// Makes temporaries of the manifest's scratch buffers. As offers, they change no fingerprint.
void add_scratch(const Manifest& manifest, const Workload& workload, Scope& scope,
                 Declaration& declaration) {
  const auto add = [&](const std::string& name, Shape shape) {
    require_free(name, scope);
    if (shape.bytes() < 1 || shape.bytes() > INT_MAX)
      throw UsageError(fmt::format("{} is no size from 1 byte to 2 GiB", shape.bytes()));
    scope.buffers[name] = declaration.images.size();
    declaration.images.push_back({Role::temp, shape, {}, {}, 1, true, name});
  };
  Expressions expressions(scope.numbers);
  for (const auto& entry : manifest.buffers) {
    manifest.at("buffers: " + entry.first, [&] {
      const double bytes = std::ceil(expressions.value(entry.second));
      if (bytes < 1 || bytes > INT_MAX)
        throw UsageError(fmt::format("{} is no size from 1 byte to 2 GiB", bytes));
      add(entry.first, {{static_cast<int>(bytes), 1}, CV_8UC1});
    });
  }
  const Shape of_row{parse_size(workload.get<std::string>("size")), workload.get<int>("type")};
  for (const auto& entry : manifest.scratch_images) {
    manifest.at("buffers: " + entry.first, [&] {
      const ImageForm& form = entry.second;
      const Shape like =
          form.like.empty() ? of_row : declaration.images[scope.buffer(form.like)].shape;
      add(entry.first, shape_of(form, like, scope.numbers));
      scope.add_buffer(entry.first, declaration.images.size() - 1, declaration);
    });
  }
}

int rim_of(const Manifest& manifest, const Scope& scope) {
  if (manifest.ignore_rim.empty()) return 0;
  const double pixels = Expressions(scope.numbers).value(manifest.ignore_rim);
  if (pixels < 0 || pixels > 65536)
    throw UsageError(fmt::format("{} is no number of pixels from 0 to 65536", pixels));
  return static_cast<int>(pixels);
}

/// Plans every pass, so that a mistake shows before anything runs.
std::vector<std::size_t> inputs_read(const Manifest& manifest, const Scope& scope,
                                     const Conversions& conversions,
                                     const Declaration& declaration) {
  Tuning defaults;
  for (const auto& [name, candidates] : manifest.tune) defaults[name] = candidates.front();
  std::set<std::size_t> inputs;
  for (const Manifest& pass : manifest.launches()) {
    for (const Argument& argument : plan_launch(pass, scope, defaults).arguments) {
      if (argument.kind != Argument::Kind::buffer) continue;
      const std::size_t position = conversions.original(argument.size);
      if (declaration.images[position].role == Role::input) inputs.insert(position);
    }
  }
  return {inputs.begin(), inputs.end()};
}

std::vector<std::size_t> buffers_to_clear(const Manifest& manifest, const Scope& scope,
                                          const Conversions& conversions,
                                          const Declaration& declaration) {
  std::vector<std::size_t> positions;
  for (const std::string& name : manifest.clear) {
    positions.push_back(scope.buffer(name));
    if (declaration.images[conversions.original(positions.back())].role == Role::input)
      throw UsageError(name + " is an input");
  }
  return positions;
}

}  // namespace

bool mentions(const Manifest& manifest, const std::function<bool(const std::string&)>& wanted) {
  std::string text = manifest.ignore_rim;
  for (const auto& entry : manifest.buffers) text += " " + entry.second;
  for (const auto& entry : manifest.params) text += " " + join(entry.second, " ");
  for (const auto& [name, form] : manifest.scratch_images)
    text += " " + form.like + " " + join(form.size, " ");
  for (const Manifest& pass : manifest.launches()) {
    text += " " + pass.options;
    for (const auto* list : {&pass.args, &pass.global, &pass.local, &pass.conditions})
      text += " " + join(*list, " ");
  }
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  return std::ranges::any_of(split(text, ' '), wanted);
}

Impl impl_of(const std::shared_ptr<const Manifest>& manifest, std::string_view source,
             const Workload& workload, Declaration& declaration) {
  manifest->at("case", [&] { require_image_results(workload, declaration); });
  Scope scope(workload, declaration, take_offers(*manifest, declaration));
  add_params(*manifest, scope);
  add_scratch(*manifest, workload, scope, declaration);
  const auto conversions = std::make_shared<Conversions>(*manifest, scope, declaration);

  Impl impl{manifest->impl,
            {},
            true,
            manifest->tolerance,
            inputs_read(*manifest, scope, *conversions, declaration)};
  impl.ignore_rim = manifest->at("ignore_rim", [&] { return rim_of(*manifest, scope); });
  impl.convert_in = [=](DeviceSide& side) { conversions->convert_in(side); };
  impl.convert_out = [=](DeviceSide& side) { conversions->convert_out(side); };
  impl.conversions = [=] { return conversions->describe(); };
  const auto cleared = manifest->at(
      "clear", [&] { return buffers_to_clear(*manifest, scope, *conversions, declaration); });
  const DeviceCall last_step = plan_host_steps(*manifest, scope, declaration);
  impl.call = [=, kernels = call_user_kernel(manifest, source, std::move(scope), conversions)](
                  DeviceSide& side) {
    for (const std::size_t position : cleared) {
      if (side.images[position].isSubmatrix())
        throw Unsupported("a buffer that is cleared has no region of interest");
      fill_bytes(side.images[position], 0);
    }
    kernels(side);
    if (last_step) last_step(side);
  };
  return impl;
}

std::string_view static_source(const Manifest& manifest) {
  static std::set<std::string> sources;  // a Kernel tells its source by its address
  return *sources.insert(read_source(manifest)).first;
}

}  // namespace oclperf
