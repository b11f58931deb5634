#include "harness/manifest/attach.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <set>

#include "harness/manifest/source.hpp"
#include "harness/manifest/user_kernel.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

/// Whether a word of its options, arguments, sizes or conditions satisfies `wanted`.
template <class Wanted>
bool mentions(const Manifest& manifest, Wanted wanted) {
  std::string text = manifest.ignore_rim;
  for (const auto& entry : manifest.buffers) text += " " + entry.second;
  for (const Manifest& pass : manifest.launches()) {
    text += " " + pass.options;
    for (const auto* list : {&pass.args, &pass.global, &pass.local, &pass.conditions})
      text += " " + join(*list, " ");
  }
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
  return std::ranges::any_of(split(text, ' '), wanted);
}

bool takes_regions(const Manifest& manifest) {
  return mentions(manifest, [](const std::string& word) { return word.ends_with("put0_offset"); });
}

Pins pins_of(const Manifest& manifest, const Case& of) {
  Pins pins;
  for (const auto& [name, values] : manifest.set) {
    const std::size_t axis = of.find_axis(name);
    if (axis == of.axes.size()) {
      std::vector<std::string> names(of.axes.size());
      std::ranges::transform(of.axes, names.begin(), &Axis::name);
      throw UsageError(unknown_name("axis", name, names));
    }
    for (const std::string& value : values) pins[axis].push_back(of.axes[axis].parse(value));
  }
  return pins;
}

/// A kernel that is never told an optional axis, such as the border, can only have its default.
Pins with_defaults(Pins pins, const Manifest& manifest, const Case& of) {
  for (std::size_t i = 0; i < of.axes.size(); ++i) {
    const Axis& axis = of.axes[i];
    const bool told =
        axis.name() == "roi"
            ? takes_regions(manifest)
            : mentions(manifest, [&](const std::string& word) { return word == axis.name(); });
    if (axis.is_optional() && !told) pins.try_emplace(i, axis.values(Suite::full));
  }
  return pins;
}

/// Why the workload is not for this manifest, or empty. Its `set` size is only where to start.
std::string mismatch(const Manifest& manifest, const Pins& pins, const Workload& workload) {
  for (const auto& [position, values] : pins) {
    const Axis& axis = workload.of->axes[position];
    if (axis.kind() == Axis::Kind::size ||
        std::ranges::count(values, workload.values[position]) > 0)
      continue;
    return fmt::format("the manifest sets {}={}", axis.name(), join(values, ","));
  }
  if (workload.get<int>("roi") > 0 && !takes_regions(manifest))
    return "the manifest passes no offset, which a region of interest needs";
  return {};
}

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

/// Makes temporaries of the manifest's scratch buffers. As offers, they change no fingerprint.
void add_scratch(const Manifest& manifest, Scope& scope, Declaration& declaration) {
  Expressions expressions(scope.numbers);
  for (const auto& entry : manifest.buffers) {
    const std::string& name = entry.first;
    manifest.at("buffers: " + name, [&] {
      if (scope.buffers.contains(name) || scope.params.contains(name) || lower(name) == "null") {
        throw UsageError("that name already means something else");
      }
      const double bytes = std::ceil(expressions.value(entry.second));
      if (bytes < 1 || bytes > INT_MAX)
        throw UsageError(fmt::format("{} is no size from 1 byte to 2 GiB", bytes));
      scope.buffers[name] = declaration.images.size();
      declaration.images.push_back(
          {Role::temp, {{static_cast<int>(bytes), 1}, CV_8UC1}, {}, {}, 1, true});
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

Impl impl_of(const std::shared_ptr<const Manifest>& manifest, std::string_view source,
             const Workload& workload, Declaration& declaration) {
  manifest->at("case", [&] { require_image_results(workload, declaration); });
  Scope scope(workload, declaration, take_offers(*manifest, declaration));
  Tuning defaults;
  for (const auto& [name, candidates] : manifest->tune) defaults[name] = candidates.front();
  std::set<std::size_t> inputs;
  add_scratch(*manifest, scope, declaration);
  // Planned here too, so that a mistake shows before anything runs.
  for (const Manifest& pass : manifest->launches()) {
    for (const Argument& argument : plan_launch(pass, scope, defaults).arguments) {
      if (argument.kind == Argument::Kind::buffer &&
          declaration.images[argument.size].role == Role::input)
        inputs.insert(argument.size);
    }
  }
  const int rim = manifest->at("ignore_rim", [&] { return rim_of(*manifest, scope); });
  return {manifest->impl,
          call_user_kernel(manifest, source, std::move(scope)),
          true,
          manifest->tolerance,
          std::vector(inputs.begin(), inputs.end()),
          rim};
}

}  // namespace

void attach(Case& to, Manifest manifest, std::string_view source) {
  const Pins pins = manifest.at("set", [&] { return pins_of(manifest, to); });
  to.wanted.push_back(with_defaults(pins, manifest, to));
  to.amend = [=, earlier = to.amend,
              shared = std::make_shared<const Manifest>(std::move(manifest))](
                 const Workload& workload, Declaration& declaration) {
    if (earlier) earlier(workload, declaration);
    const auto has_its_name = [&](const Impl& impl) {
      return same_ignoring_case(impl.name, shared->impl);
    };
    if (std::ranges::any_of(declaration.impls, has_its_name) || lower(shared->impl) == "opencv") {
      throw shared->mistake(
          "impl", fmt::format("{} already has an impl {}", workload.of->name, shared->impl));
    }
    std::string reason = mismatch(*shared, pins, workload);
    if (reason.empty()) reason = declaration.unsupported;
    declaration.impls.push_back(
        reason.empty() ? impl_of(shared, source, workload, declaration)
                       : Impl{shared->impl, [=](DeviceSide&) { throw Unsupported(reason); }});
  };
}

Registry with_manifests(const Registry& registry, const std::vector<std::string>& files,
                        bool alone) {
  if (files.empty()) return registry;
  static std::set<std::string> sources;  // a Kernel tells its source by its address
  std::map<std::string, Case> cases;
  std::map<std::string, std::set<std::string>> impls;
  for (const std::string& file : files) {
    const Manifest manifest = Manifest::read(file);
    const Case& named = *manifest.at("case", [&] { return &registry.at(manifest.case_name); });
    attach(cases.try_emplace(named.name, named).first->second, manifest,
           *sources.insert(read_source(manifest)).first);
    impls[named.name].insert(manifest.impl);
  }
  Registry result;
  for (auto& [name, each] : cases) {
    if (alone) {
      each.amend = [earlier = each.amend, kept = impls[name]](const Workload& workload,
                                                              Declaration& declaration) {
        earlier(workload, declaration);
        std::erase_if(declaration.impls,
                      [&](const Impl& impl) { return !kept.contains(impl.name); });
      };
    }
    result.add(std::move(each));
  }
  return result;
}

}  // namespace oclperf
