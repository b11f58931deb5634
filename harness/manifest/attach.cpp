#include "harness/manifest/attach.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/manifest/manifest_impl.hpp"
#include "harness/manifest/operation.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

bool takes_regions(const Manifest& manifest) {
  return manifest.layouts.empty() && manifest.definition.empty() &&
         mentions(manifest, [](const std::string& word) { return word.ends_with("put0_offset"); });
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
    if (axis.is_optional() && !told && i != of.pattern_axis)
      pins.try_emplace(i, axis.values(Suite::full));
  }
  return pins;
}

/// Why the workload is not for this manifest, or empty. Its `set` size and pattern are only where
/// to start.
std::string mismatch(const Manifest& manifest, const Pins& pins, const Workload& workload) {
  for (const auto& [position, values] : pins) {
    const Axis& axis = workload.of->axes[position];
    if (axis.kind() == Axis::Kind::size || position == workload.of->pattern_axis ||
        std::ranges::count(values, workload.values[position]) > 0)
      continue;
    return fmt::format("the manifest sets {}={}", axis.name(), join(values, ","));
  }
  if (workload.get<int>("roi") > 0 && !takes_regions(manifest))
    return "the manifest passes no offset into the case's own buffers, which a region of interest "
           "needs";
  if (workload.in_place() && !manifest.layouts.empty())
    return "a buffer with a layout is a copy, and so not in place";
  return {};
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
  std::vector<Manifest> manifests(files.size());
  std::ranges::transform(files, manifests.begin(), Manifest::read);
  const Registry known = with_operations(registry, manifests);
  std::map<std::string, Case> cases;
  std::map<std::string, std::set<std::string>> impls;
  for (const Manifest& manifest : manifests) {
    const Case& named = *manifest.at("case", [&] { return &known.at(manifest.case_name); });
    attach(cases.try_emplace(named.name, named).first->second, manifest, static_source(manifest));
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
