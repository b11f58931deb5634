#include "reports/html/page.hpp"

#include <fmt/core.h>

#include <cmath>
#include "harness/support/text.hpp"

namespace oclperf::reports {

std::string page_with(std::string_view title, const Json& data,
                      std::initializer_list<std::string_view> scripts) {
  std::string plain_title;
  for (const char c : one_line(title))
    plain_title += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
  std::string page = fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{}</title>
<style>{}</style>
<body>
<noscript>This page needs JavaScript. <code>oclperf report</code> prints the same in a terminal.</noscript>
<script id="data" type="application/json">)",
                                 plain_title, embedded::page_css);
  const std::string json = dump(data);
  page.reserve(page.size() + json.size() + (1U << 19));
  for (std::size_t from = 0; from < json.size();) {
    const std::size_t to = std::min(json.find('<', from), json.size());
    page.append(json, from, to - from);
    if (to < json.size()) page += "\\u003c";  // so that no text ends the script
    from = to + 1;
  }
  page += "</script>\n";
  for (const std::string_view script :
       {embedded::chart_js, embedded::common_js, embedded::table_js, embedded::frames_js})
    page += fmt::format("<script>{}</script>\n", script);
  for (const std::string_view script : scripts)
    page += fmt::format("<script>{}</script>\n", script);
  page += "</body>\n</html>\n";
  return page;
}

double rounded(double value) {
  if (!std::isnormal(value) || value < 0) return value;
  const double scale = std::pow(10, 3 - std::floor(std::log10(value)));
  return scale < 1 ? std::round(value) : std::round(value * scale) / scale;
}

}  // namespace oclperf::reports
