#include "harness/results/json.hpp"

#include <nlohmann/json.hpp>

#include "harness/results/fields.hpp"
#include "harness/results/json_reader.hpp"

namespace oclperf {
namespace {

using stored::Dictionary;
using stored::Keyed;
using stored::List;
using stored::Optional;

template <class T>
Json encode(const T& value);

struct Writer {
  Json& json;

  template <class T>
  void operator()(const char* key, const T& value) {
    json[key] = encode(value);
  }
  /// For a key that is left out while it is empty or false.
  template <class T>
  void sparse(const char* key, const T& value) {
    if (value != T{}) (*this)(key, value);
  }
};

/// Figures that follow from the others, written for readers of the file and never read back.
void add_derived(Json& json, const Row& row) {
  static const Results no_run;
  for (const Column& column : column_table()) {
    if (!column.derived_key) continue;
    if (const auto figure = std::get<Column::Number>(column.get(no_run, row)))
      json[column.name] = *figure;
  }
  const auto warmup = row.phases.find(phase::warmup);
  if (warmup != row.phases.end() && !warmup->second.rounds.empty()) {
    json["phases"][phase::warmup]["first_ms"] = warmup->second.rounds.front().median_ms;
  }
}

template <class T>
Json encode(const T& value) {
  Json json = List<T> && !Dictionary<T> ? Json::array() : Json::object();
  if constexpr (Keyed<T>) {
    stored::fields(Writer{json}, value);
    if constexpr (std::same_as<T, Row>) add_derived(json, value);
  } else if constexpr (Optional<T>) {
    json = encode(*value);
  } else if constexpr (Dictionary<T>) {
    for (const auto& [key, item] : value) json[key] = encode(item);
  } else if constexpr (List<T>) {
    for (const auto& item : value) json.push_back(encode(item));
  } else if constexpr (std::same_as<T, Status>) {
    json = to_string(value);
  } else {
    json = value;
  }
  return json;
}

}  // namespace

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string dump_with_rows(Json header, std::size_t rows,
                           const std::function<Json(std::size_t)>& row) {
  header["rows"] = Json::array();
  std::string text = dump(header, 2);
  text.erase(text.rfind(']'));
  for (std::size_t i = 0; i < rows; ++i) text += (i == 0 ? "\n    " : ",\n    ") + dump(row(i));
  text += "\n  ]\n}\n";
  return text;
}

void to_json(Json& json, const Row& row) { json = encode(row); }
void from_json(const Json& json, Row& row) { read_json(dump(json), row); }
void to_json(Json& json, const Settings& settings) { json = encode(settings); }
void from_json(const Json& json, Settings& settings) { read_json(dump(json), settings); }
void to_json(Json& json, const DeviceInfo& device) { json = encode(device); }
void from_json(const Json& json, DeviceInfo& device) { read_json(dump(json), device); }
void to_json(Json& json, const Environment& environment) { json = encode(environment); }
void from_json(const Json& json, Environment& environment) { read_json(dump(json), environment); }
void to_json(Json& json, const Ceilings& ceilings) { json = encode(ceilings); }
void from_json(const Json& json, Ceilings& ceilings) { read_json(dump(json), ceilings); }
void to_json(Json& json, const TunedRow& row) { json = encode(row); }
void to_json(Json& json, const Results& results) { json = encode(results); }
void from_json(const Json& json, Results& results) { read_json(dump(json), results); }

Json format_header(std::string_view format, int version) {
  return {{"format", format}, {"version", version}};
}

}  // namespace oclperf
