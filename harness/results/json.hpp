// The JSON form of the result model, shared by results.json, the journal and the workers.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "harness/results/results.hpp"
#include "harness/results/tuning_file.hpp"

namespace oclperf {

using Json = nlohmann::ordered_json;

/// Invalid UTF-8, which drivers do return, is replaced. Without `indent` the text is one line.
std::string dump(const Json& json, int indent = -1);

/// A file's text: `header` indented, with a last key "rows" that holds one `row(i)` a line.
std::string dump_with_rows(Json header, std::size_t rows,
                           const std::function<Json(std::size_t)>& row);

void to_json(Json& json, const Row& row);
void from_json(const Json& json, Row& row);
void to_json(Json& json, const Settings& settings);
void from_json(const Json& json, Settings& settings);
void to_json(Json& json, const DeviceInfo& device);
void from_json(const Json& json, DeviceInfo& device);
void to_json(Json& json, const Environment& environment);
void from_json(const Json& json, Environment& environment);
void to_json(Json& json, const Ceilings& ceilings);
void from_json(const Json& json, Ceilings& ceilings);
void to_json(Json& json, const TunedRow& row);
void to_json(Json& json, const Results& results);
void from_json(const Json& json, Results& results);

/// The keys that open a stored file.
Json format_header(std::string_view format, int version);

}  // namespace oclperf
