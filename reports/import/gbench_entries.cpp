#include "reports/import/gbench_entries.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/results/row.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace oclperf::reports {
namespace {

/// The library writes NaN and Infinity, which JSON lacks, for a counter or the variation of zeros.
/// Each becomes an empty string of the same width, so that an error's position stays true.
void blank_non_finite_numbers(std::string& text) {
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') in_string = !in_string;
    if (in_string && text[at] == '\\') ++at;
    if (in_string || (text[at] != 'N' && text[at] != 'I' && text[at] != '-')) continue;
    for (const std::string_view word : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
      if (text.compare(at, word.size(), word) != 0) continue;
      text.replace(at, word.size(), fmt::format("{:<{}}", "\"\"", word.size()));
      ++at;
    }
  }
}

/// Follows the parser's events. The root object is at depth 1, and a benchmark at depth 3.
class GbenchSax : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit GbenchSax(const std::function<void(const nlohmann::json&)>& take) : take_(take) {}

  bool null() override { return keep(nullptr); }
  bool boolean(bool value) override { return keep(value); }
  bool number_integer(number_integer_t value) override { return keep(value); }
  bool number_unsigned(number_unsigned_t value) override { return keep(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return keep(value); }
  bool string(string_t& value) override { return keep(value); }
  bool binary(binary_t& /*value*/) override { return true; }

  bool key(string_t& name) override {
    (depth_ == 1 ? section_ : key_) = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return descend(); }
  bool end_object() override {
    if (in_list_ && depth_ == 3) take_(std::exchange(entry_, nlohmann::json::object()));
    --depth_;
    return true;
  }
  bool start_array(std::size_t /*size*/) override {
    require_no_entry();
    if (depth_ == 1 && section_ == "benchmarks") has_list = in_list_ = true;
    return descend();
  }
  bool end_array() override {
    if (--depth_ == 1) in_list_ = false;
    return true;
  }
  bool parse_error(std::size_t byte, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    throw UsageError(fmt::format("torn or damaged JSON at byte {}", byte));
  }

  nlohmann::json context = nlohmann::json::object();
  bool has_list = false;

 private:
  bool descend() {
    if (++depth_ <= max_nesting) return true;
    throw UsageError(fmt::format("the JSON nests more than {} levels deep", max_nesting));
  }
  void require_no_entry() const {
    if (in_list_ && depth_ == 2) throw UsageError("an item of \"benchmarks\" is not an object");
  }
  bool keep(nlohmann::json value) {
    require_no_entry();
    const bool of_context = section_ == "context" && depth_ == 2;
    if (value.is_null() || (!of_context && !(in_list_ && depth_ == 3))) return true;
    nlohmann::json& object = of_context ? context : entry_;
    if (object.size() == max_plan_rows) {
      throw UsageError(fmt::format("an object may have {} keys at most", max_plan_rows));
    }
    object[key_] = std::move(value);
    return true;
  }

  const std::function<void(const nlohmann::json&)>& take_;
  int depth_ = 0;
  bool in_list_ = false;
  std::string section_;
  std::string key_;
  nlohmann::json entry_ = nlohmann::json::object();
};

}  // namespace

nlohmann::json for_each_gbench_entry(std::string text,
                                     const std::function<void(const nlohmann::json&)>& take) {
  blank_non_finite_numbers(text);
  GbenchSax sax(take);
  nlohmann::json::sax_parse(text, &sax);
  if (!sax.has_list) throw UsageError("not Google Benchmark's JSON: it has no list \"benchmarks\"");
  return std::move(sax.context);
}

}  // namespace oclperf::reports
