#include "harness/results/json_reader.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <cstring>
#include <limits>

#include "harness/results/fields.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace oclperf {
namespace {

namespace ondemand = simdjson::ondemand;
static_assert(spare_bytes >= simdjson::SIMDJSON_PADDING);

struct Header {
  std::string format;
  std::uint64_t version = 0;
};

template <class Io>
void fields(Io io, JournalEntry& entry) {
  io("round", entry.round);
  io("row", entry.row);
  io("warning", entry.warning);
  io("complete", entry.complete);
  io("controls", entry.controls);
}

using stored::fields;

/// Thrown where a value is of the wrong kind; each level on the way up adds its key.
struct BadValue {
  std::string cause;
  std::string path;
};

class Decoder {
 public:
  template <class T>
  static void read_keys(ondemand::object object, T& value) {
    for (auto field : object) {
      const std::string_view key = field.unescaped_key();
      try {
        bool taken = false;
        ondemand::value json = field.value();
        fields(Picker{key, json, taken}, value);
        if (!taken) skip(field.value(), 1);
      } catch (BadValue& bad) {
        bad.path.insert(0, fmt::format(".{}", key));
        throw;
      }
    }
  }

 private:
  /// Reads a value into the one member that has its key.
  struct Picker {
    std::string_view key;
    ondemand::value& json;
    bool& taken;

    template <class T>
    void operator()(std::string_view name, T& member) const {
      if (taken || name != key) return;
      taken = true;
      read(json, member);
    }
    template <class T>
    void sparse(std::string_view name, T& member) const {
      (*this)(name, member);
    }
  };

  /// Passes over the value of a key that a later version may have added.
  static void skip(ondemand::value json, int depth) {
    if (depth >= max_nesting)
      throw BadValue{fmt::format("it nests more than {} levels deep", max_nesting), {}};
    const ondemand::json_type type = json.type();
    if (type == ondemand::json_type::array) {
      for (ondemand::value item : json.get_array()) skip(item, depth + 1);
    } else if (type == ondemand::json_type::object) {
      for (ondemand::field field : json.get_object()) skip(field.value(), depth + 1);
    }
  }

  template <class T>
  static void read(ondemand::value json, T& value) try {
    if constexpr (stored::Keyed<T>) {
      read_keys(json.get_object(), value);
    } else if constexpr (stored::Optional<T>) {
      if (!json.is_null()) read(json, value.emplace());
    } else if constexpr (stored::Dictionary<T>) {
      for (auto field : json.get_object()) {
        const std::string key(field.unescaped_key().value());
        read(field.value(), value.insert(value.end(), {key, {}})->second);
      }
    } else if constexpr (stored::List<T>) {
      for (ondemand::value item : json.get_array()) {
        if (value.size() == max_plan_rows)
          throw BadValue{fmt::format("a list may have {} items at most", max_plan_rows), {}};
        read(item, value.emplace_back());
      }
      value.shrink_to_fit();
    } else {
      read_plain(json, value);
    }
  } catch (const simdjson::simdjson_error& error) {
    throw BadValue{error.what(), {}};
  }

  template <class T>
  static void read_plain(ondemand::value& json, T& value) {
    if constexpr (std::same_as<T, Status>) {
      const std::string_view name = json.get_string();
      const auto status = parse_status(name);
      if (!status) throw BadValue{fmt::format("unknown status \"{}\"", name), {}};
      value = *status;
    } else if constexpr (std::same_as<T, double>) {
      // JSON has no infinity: it was written as null.
      value = json.is_null() ? std::numeric_limits<double>::infinity() : json.get_double().value();
    } else if constexpr (std::same_as<T, bool>) {
      value = json.get_bool();
    } else if constexpr (std::same_as<T, std::string>) {
      value = json.get_string().value();
    } else {
      const std::uint64_t count = json.get_uint64();
      if (!std::in_range<T>(count)) throw BadValue{"the number is too large", {}};
      value = static_cast<T>(count);
    }
  }
};

/// Calls `use` with the document in `text`.
template <class Use>
void with_document(std::string& text, Use use) try {
  // On-demand parsing would stop at the end of what it wants, and not see that the rest is missing.
  const std::size_t last = text.find_last_not_of(" \t\r\n");
  if (last == std::string::npos || text[last] != '}') throw BadValue{"it ends too early", {}};
  const std::size_t size = text.size();
  text.append(simdjson::SIMDJSON_PADDING, ' ');
  ondemand::parser parser;
  ondemand::document document = parser.iterate(text.data(), size, text.size());
  use(document);
  if (document.current_location().error() == simdjson::SUCCESS) {
    throw BadValue{"more text follows its end", {}};
  }
} catch (const simdjson::simdjson_error& error) {
  throw UsageError(fmt::format("torn or damaged JSON: {}", error.what()));
} catch (const BadValue& bad) {
  throw UsageError(fmt::format("torn or damaged JSON{}{}: {}", bad.path.empty() ? "" : " at ",
                               bad.path, bad.cause));
}

/// Empties each list of samples in place, before the parser indexes their numbers: they are two
/// thirds of a file. No string can hold the pattern, whose quotes it would have to escape.
void cut_samples(std::string& text) {
  constexpr std::string_view opening = R"("samples_ms":[)";
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size();) {
    const void* found = memmem(&text[at], text.size() - at, opening.data(), opening.size());
    const std::size_t end = found == nullptr
                                ? text.size()
                                : static_cast<const char*>(found) - text.data() + opening.size();
    std::memmove(&text[kept], &text[at], end - at);
    kept += end - at;
    at = text.find(']', end);
  }
  text.resize(kept);
}

/// False if the key is missing or of another type. After any other error, the parser is unusable.
template <class T>
bool look_up(ondemand::object& object, std::string_view key, T& value) {
  const simdjson::error_code error = object[key].get(value);
  if (error == simdjson::NO_SUCH_FIELD || error == simdjson::INCORRECT_TYPE) return false;
  if (error != simdjson::SUCCESS) throw simdjson::simdjson_error(error);
  return true;
}

Header header_of(ondemand::object object) {
  Header header;
  if (std::string_view format; look_up(object, "format", format)) header.format = format;
  if (std::uint64_t version = 0; look_up(object, "version", version)) header.version = version;
  return header;
}

}  // namespace

template <class T>
void read_json(std::string text, T& value) {
  with_document(text, [&](ondemand::document& document) {
    Decoder::read_keys(document.get_object(), value);
  });
}

template void read_json(std::string, Row&);
template void read_json(std::string, Settings&);
template void read_json(std::string, DeviceInfo&);
template void read_json(std::string, Environment&);
template void read_json(std::string, Ceilings&);
template void read_json(std::string, JournalEntry&);
template void read_json(std::string, Results&);

template <class T>
T read_stored(std::string text, std::string_view format, int version, Samples samples) {
  if (samples == Samples::drop) cut_samples(text);
  T results;
  with_document(text, [&](ondemand::document& document) {
    const Header header = header_of(document.get_object());
    if (header.format != format) throw UsageError(fmt::format("not an {} file", format));
    if (header.version == 0) throw UsageError("it names no format version");
    if (std::cmp_greater(header.version, version)) {
      throw UsageError(fmt::format("format version {} is newer than this oclperf reads ({})",
                                   header.version, version));
    }
    document.rewind();
    Decoder::read_keys(document.get_object(), results);
  });
  return results;
}

template Results read_stored(std::string, std::string_view, int, Samples);
template TuningFile read_stored(std::string, std::string_view, int, Samples);

}  // namespace oclperf
