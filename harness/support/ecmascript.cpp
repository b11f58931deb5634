#include "harness/support/ecmascript.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

namespace oclperf {
namespace {

class Respeller {
 public:
  explicit Respeller(std::string_view text) : rest_(text) {}

  std::string run() && {
    while (!rest_.empty()) {
      if (std::string_view("*+?{").find(rest_.front()) != std::string_view::npos) {
        quantifier();
      } else {
        atom();
      }
    }
    return std::move(out_);
  }

 private:
  std::string take(std::size_t count) {
    const std::string taken(rest_.substr(0, count));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string take_through(std::string_view end, std::size_t from) {
    return take(std::min(rest_.find(end, from), rest_.size()) + end.size());
  }

  void quantifier() {
    if (quantified_) out_ = out_.insert(atom_, "(?:") + ")";
    const std::string text = rest_.front() == '{' ? take_through("}", 1) : take(1);
    // PCRE2 would take a malformed count for plain text, and (* for a verb.
    const bool malformed =
        text[0] == '{' &&
        (text.size() < 3 || std::isdigit(static_cast<unsigned char>(text[1])) == 0 ||
         text.find_first_not_of("0123456789,", 1) != text.size() - 1 || text.back() != '}');
    out_ += malformed ? "{2,1}" : out_.ends_with('(') && atom_ == out_.size() ? "|*" : text;
    if (rest_.starts_with('?')) out_ += take(1);
    quantified_ = true;
  }

  void atom() {
    quantified_ = false;
    atom_ = out_.size();
    if (rest_.front() == '(') {
      groups_.push_back(atom_);
      out_ += take(rest_.starts_with("(?") ? 3 : 1);
      atom_ = out_.size();
    } else if (rest_.front() == ')' && !groups_.empty()) {
      atom_ = groups_.back();
      groups_.pop_back();
      out_ += take(1);
    } else if (rest_.front() == '[') {
      bracket();
    } else {
      out_ += rest_.front() == '\\' ? escape() : take(1);
    }
  }

  std::string escape() {
    const char c = rest_.size() < 2 ? '\\' : rest_[1];
    if (c == 'v') return take(2), "\\x0b";
    if (c == 'c' || c == 'x' || c == 'u') return take(c == 'c' ? 3 : c == 'x' ? 4 : 6);
    const bool is_letter = std::isalpha(static_cast<unsigned char>(c)) != 0 &&
                           std::string_view("bBdDsSwWfnrt").find(c) == std::string_view::npos;
    return take(2).substr(is_letter ? 1 : 0);
  }

  void bracket() {
    out_ += take(rest_.starts_with("[^") ? 2 : 1);
    while (!rest_.empty() && rest_.front() != ']') {
      if (rest_.starts_with("[:")) {
        const std::string name = take_through(":]", 2);
        out_ += name.size() == 5 ? std::string{'\\', name[2]} : name;  // [:d:], [:s:] and [:w:]
      } else if (rest_.size() >= 5 && (rest_.starts_with("[.") || rest_.starts_with("[=")) &&
                 rest_[3] == rest_[1] && rest_[4] == ']') {
        out_ += take(5)[2];
      } else if (rest_.front() == '\\') {
        out_ += escape();
      } else {
        if (std::string_view("[:.=").find(rest_.front()) != std::string_view::npos) out_ += '\\';
        out_ += take(1);
      }
    }
    out_ += take(1);
  }

  std::string_view rest_;
  std::string out_;
  std::vector<std::size_t> groups_;  ///< where each open group starts in `out_`
  std::size_t atom_ = 0;             ///< where the last thing that can be repeated does
  bool quantified_ = false;
};

}  // namespace

std::string to_pcre(std::string_view ecmascript) { return Respeller(ecmascript).run(); }

}  // namespace oclperf
