#include "harness/results/json_reader.hpp"

#include <fmt/core.h>
#include <simdjson.h>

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
  io("complete", entry.complete);
}

using stored::fields;

/// Thrown where a value is of the wrong kind; each level on the way up adds its key.
struct BadValue {
  std::string cause;
  std::string path;
};

class Decoder {
 public:
  explicit Decoder(Samples samples) : samples_(samples) {}

  template <class T>
  void read_keys(ondemand::object object, T& value) const {
    for (ondemand::field field : object) {
      const std::string_view key = field.unescaped_key();
      try {
        fields(Picker{*this, key, field.value()}, value);
      } catch (BadValue& bad) {
        bad.path.insert(0, fmt::format(".{}", key));
        throw;
      }
    }
  }

 private:
  /// Reads a value into the one member that has its key.
  struct Picker {
    const Decoder& decoder;
    std::string_view key;
    ondemand::value& json;

    template <class T>
    void operator()(std::string_view name, T& member) const {
      if (name == key) decoder.read(json, member);
    }
    template <class T>
    void sparse(std::string_view name, T& member) const {
      (*this)(name, member);
    }
  };

  template <class T>
  void read(ondemand::value json, T& value) const try {
    if constexpr (stored::Keyed<T>) {
      read_keys(json.get_object(), value);
    } else if constexpr (stored::Optional<T>) {
      if (!json.is_null()) read(json, value.emplace());
    } else if constexpr (stored::Dictionary<T>) {
      for (ondemand::field field : json.get_object()) {
        const std::string key(field.unescaped_key().value());
        read(field.value(), value.insert(value.end(), {key, {}})->second);
      }
    } else if constexpr (stored::List<T>) {
      if (std::same_as<T, std::vector<double>> && samples_ == Samples::drop) return;
      for (ondemand::value item : json.get_array()) read(item, value.emplace_back());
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

  Samples samples_;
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

Header header_of(ondemand::object object) {
  Header header;
  std::string_view format;
  std::uint64_t version = 0;
  if (object["format"].get(format) == simdjson::SUCCESS) header.format = format;
  if (object["version"].get(version) == simdjson::SUCCESS) header.version = version;
  return header;
}

}  // namespace

template <class T>
void read_json(std::string text, T& value) {
  with_document(text, [&](ondemand::document& document) {
    Decoder(Samples::keep).read_keys(document.get_object(), value);
  });
}

template void read_json(std::string, Row&);
template void read_json(std::string, Settings&);
template void read_json(std::string, DeviceInfo&);
template void read_json(std::string, Environment&);
template void read_json(std::string, JournalEntry&);
template void read_json(std::string, Results&);

Results read_stored_results(std::string text, std::string_view format, int version,
                            Samples samples) {
  Results results;
  with_document(text, [&](ondemand::document& document) {
    const Header header = header_of(document.get_object());
    if (header.format != format) throw UsageError(fmt::format("not an {} file", format));
    if (header.version == 0) throw UsageError("it names no format version");
    if (std::cmp_greater(header.version, version)) {
      throw UsageError(fmt::format("format version {} is newer than this oclperf reads ({})",
                                   header.version, version));
    }
    document.rewind();
    Decoder(samples).read_keys(document.get_object(), results);
  });
  return results;
}

}  // namespace oclperf
