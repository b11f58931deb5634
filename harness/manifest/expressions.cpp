#include "harness/manifest/expressions.hpp"

#include <fmt/core.h>
#include <muParser.h>

#include <algorithm>
#include <cfenv>
#include <cmath>

#include "harness/support/errors.hpp"
#include "harness/support/spelling.hpp"
#include "harness/support/text.hpp"

namespace oclperf {
namespace {

constexpr std::size_t max_length = 1000;

bool is_name_part(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

}  // namespace

Expressions::Expressions(const Numbers& numbers) : parser_(std::make_unique<mu::Parser>()) {
  parser_->EnableOptimizer(false);  // it would fold a division by zero away, and && as integers
  parser_->DefineFun(
      "floor", +[](double x) { return std::floor(x); });
  parser_->DefineFun(
      "ceil", +[](double x) { return std::ceil(x); });
  parser_->DefineFun(
      "mod", +[](double x, double y) { return x - y * std::floor(x / y); });
  names_ = {"floor", "ceil", "mod", "min", "max"};
  for (const auto& [name, value] : numbers) {
    if (name.size() > 90 || !std::ranges::all_of(name, is_name_part))
      continue;  // muparser has no such names
    parser_->DefineConst(name, value);
    names_.push_back(name);
  }
}

Expressions::~Expressions() = default;

std::vector<double> Expressions::values(const std::string& text) try {
  if (text.size() > max_length)
    throw UsageError(fmt::format("an expression may have {} characters at most", max_length));
  parser_->SetExpr(text);
  std::feclearexcept(FE_ALL_EXCEPT);
  int count = 0;
  const double* first = parser_->Eval(count);
  std::vector<double> results(first, first + count);
  if (check_only_) return std::vector<double>(count, 1);
  if (std::fetestexcept(FE_DIVBYZERO) != 0)
    throw UsageError(fmt::format("'{}' divides by zero", one_line(text)));
  if (std::fetestexcept(FE_INVALID) != 0 ||
      !std::ranges::all_of(results, [](double x) { return std::isfinite(x); })) {
    throw UsageError(fmt::format("'{}' is no number: does it divide by zero?", one_line(text)));
  }
  return results;
} catch (const mu::ParserError& error) {
  const std::string& token = error.GetToken();
  const std::string name(token.begin(), std::ranges::find_if_not(token, is_name_part));
  if (error.GetCode() == mu::ecUNASSIGNABLE_TOKEN && !name.empty())
    throw UsageError(unknown_name("name", name, names_));
  throw UsageError(fmt::format("'{}': {}", one_line(text), one_line(error.GetMsg())));
}

double Expressions::value(const std::string& text) {
  const std::vector<double> results = values(text);
  if (results.size() != 1)
    throw UsageError(fmt::format("'{}' gives {} values, not one", one_line(text), results.size()));
  return results.front();
}

std::string Expressions::filled(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    std::size_t used = 1;
    if (text.starts_with("{{") || text.starts_with("}}")) {
      result += text[used++];
    } else if (text[0] != '{') {
      result += text[0];
    } else if (const std::size_t end = text.find('}'); end != std::string_view::npos) {
      const double number = value(std::string(text.substr(1, end - 1)));
      result += number == std::trunc(number) ? fmt::format("{:.0f}", number + 0.0)
                                             : fmt::format("{}", number);
      used = end + 1;
    } else {
      throw UsageError("a { is never closed");
    }
    text.remove_prefix(used);
  }
  return result;
}

}  // namespace oclperf
