#include "harness/manifest/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/case/shape.hpp"
#include "harness/manifest/values.hpp"
#include "harness/support/files.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

using namespace manifest_values;

constexpr std::size_t max_bytes = 256U << 10;
constexpr std::size_t max_param_elements = 1U << 16;

const std::vector<std::string> pass_keys{"kernel", "args", "global", "local", "options"};
const std::vector<std::string> reference_keys{"source",  "kernel", "args",    "global", "local",
                                              "options", "passes", "buffers", "layouts"};
const std::vector<std::string> keys{
    "case",    "impl",   "source",    "kernel",   "args",      "global", "options", "set",
    "local",   "tune",   "tolerance", "requires", "version",   "passes", "buffers", "ignore_rim",
    "layouts", "params", "clear",     "results",  "operation", "inputs", "outputs", "reference"};

using Given = std::map<std::string, const Json*>;

/// Calls `read` with each item of a list. One value stands for a list of one.
template <class Read>
auto each_of(const Json& json, Read read) {
  if (!json.is_array()) return std::vector{read(json)};
  if (json.size() > max_items)
    throw UsageError(fmt::format("it may have {} items at most", max_items));
  std::vector<decltype(read(json))> items;
  for (const Json& each : json) {
    try {
      items.push_back(read(each));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("item {}: {}", items.size(), error.what()));
    }
  }
  return items;
}

/// `640x480`, or a list of two expressions.
std::vector<std::string> sides_of(const Json& json) {
  if (json.is_array() && json.size() == 2) return list_of(json);
  if (json.is_array()) throw UsageError("expected a width and a height");
  const cv::Size size = parse_size(text_of(json));
  return {std::to_string(size.width), std::to_string(size.height)};
}

ImageForm form_of(const Json& json, const std::vector<std::string>& known) {
  ImageForm form;
  for_each_key(json, known, [&](const std::string& key, const Json& value) {
    if (key == "like") form.like = text_of(value);
    if (key == "type") form.type = parse_type(text_of(value));
    if (key == "size") form.size = sides_of(value);
    if (key == "file") form.file = text_of(value);
    if (key != "range") return;
    if (!value.is_array() || value.size() != 2 || !value[0].is_number() || !value[1].is_number() ||
        value[0] >= value[1])
      throw UsageError("expected the least value and the largest, such as [0, 1]");
    form.range = value.get<std::vector<double>>();
  });
  return form;
}

HostStep host_step_of(const Json& json) {
  HostStep step;
  for_each_key(json, {"from", "type", "reduce", "index", "to"},
               [&](const std::string& key, const Json& value) {
                 if (key == "from") step.from = text_of(value);
                 if (key == "type") step.type = lower(text_of(value));
                 if (key == "reduce") step.reduce = lower(text_of(value));
                 if (key == "index") step.index = text_of(value);
                 if (key == "to") step.to = text_of(value);
               });
  if (step.from.empty() || step.type.empty())
    throw UsageError("it needs \"from\", a buffer of partial results, and their \"type\"");
  const std::vector<std::string> ways{"sum", "min", "max"};
  if (std::ranges::count(ways, step.reduce) == 0)
    throw UsageError(unknown_name("reduction", step.reduce, ways));
  return step;
}

void read_buffer(const std::string& name, const Json& json, Manifest& manifest) try {
  if (json.is_object()) {
    manifest.scratch_images[name] = form_of(json, {"like", "type", "size"});
  } else {
    manifest.buffers[name] = text_of(json);
  }
} catch (const UsageError& error) {
  throw UsageError(name + ": " + error.what());
}

void read_data_key(const std::string& key, const Json& json, Manifest& manifest) {
  if (key == "buffers") {
    for (const auto& [name, value] : object(json).items())
      read_buffer(name_of(name), value, manifest);
  }
  if (key == "layouts") {
    for (const auto& [name, words] : object(json).items())
      manifest.layouts[name] = split(lower(join(list_of(words), ",")), ',');
  }
  if (key == "params") {
    for (const auto& [name, values] : object(json).items())
      manifest.params[name_of(name)] = list_of(values, max_param_elements);
  }
  if (key == "clear") manifest.clear = list_of(json);
  if (key == "results") manifest.results = each_of(json, host_step_of);
  if (key == "inputs") {
    manifest.inputs = each_of(json, [](const Json& each) {
      return form_of(each, {"type", "size", "file", "range"});
    });
  }
  if (key == "outputs") {
    manifest.outputs = each_of(json, [](const Json& each) {
      return form_of(each, {"type", "size", "file"});
    });
  }
}

void read_key(const std::string& key, const Json& json, Manifest& manifest) {
  if (key == "case") manifest.case_name = text_of(json);
  if (key == "impl") manifest.impl = name_of(text_of(json), "-");
  if (key == "source") manifest.source = text_of(json);
  if (key == "kernel" && json.is_array()) throw UsageError("several kernels go in \"passes\"");
  if (key == "kernel") manifest.kernel = name_of(text_of(json));
  if (key == "options") manifest.options = join(list_of(json), " ");
  if (key == "args") {
    Json args = json;
    if (args.is_array()) std::replace(args.begin(), args.end(), Json(), Json("null"));
    manifest.args = list_of(args);
  }
  if (key == "global") manifest.global = list_of(json, 3);
  if (key == "local") manifest.local = list_of(json, 3);
  if (key == "requires") manifest.conditions = list_of(json);
  if (key == "ignore_rim") manifest.ignore_rim = text_of(json);
  if (key == "operation") manifest.case_name = name_of(text_of(json));
  read_data_key(key, json, manifest);
  if (key == "passes" && (!json.is_array() || json.empty() || json.size() > max_items)) {
    throw UsageError(fmt::format("expected a list of 1 to {} passes", max_items));
  }
  if (key == "version" && json != 1) throw UsageError("this oclperf reads version 1");
  if (key == "tolerance") {
    if (!json.is_number() || json.get<double>() < 0)
      throw UsageError("expected a number from 0 up");
    manifest.tolerance = json.get<double>();
  }
  if (key == "set") {
    for (const auto& [axis, values] : object(json).items())
      manifest.set[axis] = split(join(list_of(values), ","), ',');
  }
  if (key == "tune") {
    for (const auto& [name, values] : object(json).items())
      manifest.tune[name_of(name)] = candidates_of(values);
  }
}

/// Returns the keys that were given, with their values.
Given read_keys(const Json& json, const std::vector<std::string>& known, Manifest& manifest) {
  Given given;
  manifest.at("", [&] {
    for_each_key(json, known, [&](const std::string& key, const Json& value) {
      given[key] = &value;
      read_key(key, value, manifest);
    });
  });
  return given;
}

void require_keys(const Manifest& manifest, const Given& given,
                  std::initializer_list<const char*> required) {
  for (const char* key : required) {
    if (!given.contains(key)) throw manifest.mistake(key, "this key is missing");
  }
}

void require_launch(const Manifest& manifest, const Given& given) {
  require_keys(manifest, given, {"kernel", "args", "global"});
  if (manifest.global.empty()) throw manifest.mistake("global", "expected one to three sizes");
  if (!manifest.local.empty() && manifest.local.size() != manifest.global.size()) {
    throw manifest.mistake("local", fmt::format("it has {} sizes, and global has {}",
                                                manifest.local.size(), manifest.global.size()));
  }
}

void read_launches(Manifest& manifest, const Given& given) {
  if (!given.contains("passes")) return require_launch(manifest, given);
  std::vector<Manifest> passes;
  for (const Json& each : *given.at("passes")) {
    Manifest& pass = passes.emplace_back(manifest);
    pass.params.clear();  // they may be long, and are the whole manifest's
    pass.pass_name +=
        fmt::format("{}passes[{}]", manifest.pass_name.empty() ? "" : ": ", passes.size() - 1);
    Given own = read_keys(each, pass_keys, pass);
    own.insert(given.begin(), given.end());
    require_launch(pass, own);
  }
  manifest.passes = std::move(passes);
}

/// The reference shares only the source and the params of the kernel that it judges.
void read_operation(Manifest& manifest, const Given& given) {
  if (given.contains("case")) throw manifest.mistake("operation", "give it or \"case\", not both");
  require_keys(manifest, given, {"inputs", "outputs"});
  for (const char* key : {"inputs", "outputs", "reference", "params"})
    manifest.definition += given.contains(key) ? dump(*given.at(key)) : "-";
  if (!given.contains("reference")) return;
  Manifest plain;
  plain.file = manifest.file;
  plain.pass_name = plain.impl = "reference";
  plain.source = manifest.source;
  plain.params = manifest.params;
  read_launches(plain, read_keys(*given.at("reference"), reference_keys, plain));
  manifest.reference.push_back(std::move(plain));
}

}  // namespace

std::filesystem::path Manifest::path_to(std::string typed) const {
  std::ranges::replace(typed, '\\', '/');
  return file.parent_path() / typed;
}

UsageError Manifest::mistake(const std::string& key, const std::string& cause) const {
  std::vector<std::string> parts{file.string(), pass_name, key, cause};
  parts.erase(std::remove(parts.begin() + 1, parts.end(), ""), parts.end());
  return UsageError(join(parts, ": "));
}

Manifest Manifest::read(const std::filesystem::path& path) {
  return parse(read_text(path, max_bytes), path);
}

Manifest Manifest::parse(std::string_view text, const std::filesystem::path& path) {
  Manifest manifest;
  manifest.file = path;
  const Json json = manifest.at("", [&] { return parse_json(text); });
  const auto given = read_keys(json, keys, manifest);
  require_keys(manifest, given,
               {given.contains("operation") ? "operation" : "case", "impl", "source"});
  read_launches(manifest, given);
  if (given.contains("operation")) read_operation(manifest, given);
  for (const char* key : {"inputs", "outputs", "reference"}) {
    if (given.contains(key) && manifest.definition.empty())
      throw manifest.mistake(
          key, "a case has its own: name yours with \"operation\", in place of \"case\"");
  }
  return manifest;
}

}  // namespace oclperf
