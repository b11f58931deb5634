#include "harness/trace/symbols.hpp"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>

#include "harness/support/text.hpp"

namespace oclperf::trace {
namespace {

/// `cv::resize`, without its parameters.
std::string plain_name(const std::string& symbol) {
  const std::shared_ptr<char> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                   std::free);
  std::string name = text ? text.get() : symbol.substr(0, symbol.find_first_of(".@"));
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(unnamed)) != std::string::npos;)
    name.erase(at, unnamed.size());
  const std::size_t call = name.find("operator()");
  return name.substr(0, name.find_first_of("([", call == std::string::npos ? 0 : call + 10));
}

bool is_library_header(std::string_view file) {
  return file.starts_with("/usr/include/") ||
         std::ranges::any_of(
             std::array{"/opencv2/", "/include/c++/", "/CL/"},
             [&](const char* part) { return file.find(part) != std::string::npos; });
}

struct StackFrame {
  Dwarf_Addr address = 0;
  std::string module_name;
  Dwfl_Module* module = nullptr;
  std::string symbol;  ///< mangled; empty if the function has none

  [[nodiscard]] bool is_in(std::initializer_list<std::string_view> namespaces) const {
    const std::size_t start = symbol.find_first_not_of("_ZNKL");
    return symbol.starts_with("_Z") && start != std::string::npos &&
           std::ranges::any_of(namespaces, [&](auto each) {
             return symbol.compare(start, each.size(), each) == 0;
           });
  }
  [[nodiscard]] bool is_opencv() const {
    return module_name.starts_with("libopencv_") || is_in({"2cv", "7oclperf7kernels"});
  }
  [[nodiscard]] bool is_opencl() const {
    return module_name.starts_with("libOpenCL") || is_in({"2cl"});
  }
  [[nodiscard]] std::string name() const {
    return symbol.empty() ? fmt::format("{}+{:#x}", module_name, address) : plain_name(symbol);
  }
};

std::string symbol_at(Dwfl_Module* module, Dwarf_Addr address) {
  GElf_Off offset = 0;
  GElf_Sym symbol{};
  const char* name = module == nullptr ? nullptr
                                       : dwfl_module_addrinfo(module, address, &offset, &symbol,
                                                              nullptr, nullptr, nullptr);
  return name != nullptr && offset < symbol.st_size ? name : "";
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute{};
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &value);
  return value;
}

/// Adds the inlined calls below `parent` that hold an address, the innermost first. dwarf_getscopes
/// would miss a lambda, whose entry is within a function that does not hold its code.
bool find_inlined(Dwarf_Die& parent, Dwarf_Addr address, std::vector<Dwarf_Die>& calls) {
  Dwarf_Die child{};
  for (int more = dwarf_child(&parent, &child); more == 0; more = dwarf_siblingof(&child, &child)) {
    const bool holds = dwarf_haspc(&child, address) == 1;
    const bool inlined = dwarf_tag(&child) == DW_TAG_inlined_subroutine;
    const bool within = (holds || !inlined) && find_inlined(child, address, calls);
    if (holds && inlined) calls.push_back(child);
    if (holds || within) return true;
  }
  return false;
}

/// The line at an address, and then each line that its function was inlined into.
std::vector<std::pair<std::string, int>> lines_at(Dwarf_Die* unit, Dwarf_Addr address) {
  std::vector<std::pair<std::string, int>> lines;
  Dwarf_Line* line = dwarf_getsrc_die(unit, address);
  int number = 0;
  if (line == nullptr || dwarf_lineno(line, &number) != 0) return lines;
  const auto add = [&](const char* file, int at) {
    if (file != nullptr) lines.emplace_back(file, at);
  };
  add(dwarf_linesrc(line, nullptr, nullptr), number);
  Dwarf_Files* files = nullptr;
  std::vector<Dwarf_Die> calls;
  if (dwarf_getsrcfiles(unit, &files, nullptr) == 0) find_inlined(*unit, address, calls);
  for (Dwarf_Die& scope : calls) {
    add(dwarf_filesrc(files, number_of(scope, DW_AT_call_file), nullptr, nullptr),
        static_cast<int>(number_of(scope, DW_AT_call_line)));
  }
  return lines;
}

/// Each unit is asked, since Clang writes no table of their addresses.
std::vector<std::pair<std::string, int>> lines_of(const StackFrame& frame) {
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = nullptr;
       frame.module != nullptr &&
       (unit = dwfl_module_nextcu(frame.module, unit, &bias)) != nullptr;) {
    if (dwarf_haspc(unit, frame.address - bias) == 1) return lines_at(unit, frame.address - bias);
  }
  return {};
}

/// The first of `frames` that is the program's own code, and no template of a library.
void find_caller(std::span<const StackFrame> frames, StackOrigin& origin) {
  for (const StackFrame& frame : frames) {
    const auto lines = lines_of(frame);
    const auto own = std::ranges::find_if(
        lines, [](const auto& each) { return !is_library_header(each.first); });
    const bool is_own = own != lines.end() || (lines.empty() && !frame.is_in({"St", "2cv", "2cl"}));
    if (is_own || origin.caller.empty()) origin.caller = frame.name();
    if (own != lines.end()) std::tie(origin.file, origin.line) = *own;
    if (is_own) return;
  }
}

}  // namespace

Dwfl* Symbols::session_of(const std::string& module) {
  static const Dwfl_Callbacks callbacks{dwfl_build_id_find_elf, dwfl_standard_find_debuginfo,
                                        dwfl_offline_section_address, nullptr};
  auto& session = sessions_[module];
  if (!session) {
    unsetenv("DEBUGINFOD_URLS");  // libdw would download while the program waits
    session.reset(dwfl_begin(&callbacks), dwfl_end);
    dwfl_report_elf(session.get(), "", module.c_str(), -1, 0, true);
    dwfl_report_end(session.get(), nullptr, nullptr);
  }
  return session.get();
}

StackOrigin Symbols::origin_of(const std::string& stack) {
  const std::vector<std::string> lines = split(stack, '\n');
  const auto after_number = [](const std::string& line) { return line.substr(line.find(' ') + 1); };
  std::vector<StackFrame> frames;
  for (const std::string& line : std::span(lines).subspan(1)) {
    if (line.empty()) continue;
    const Dwarf_Addr address = std::strtoull(line.c_str(), nullptr, 10);
    Dwfl_Module* module = dwfl_addrmodule(session_of(after_number(line)), address);
    frames.push_back({address, std::filesystem::path(after_number(line)).filename(), module,
                      symbol_at(module, address)});
  }

  StackOrigin origin;
  auto caller = frames.begin();
  for (; caller != frames.end(); ++caller) {
    const bool within = origin.kind == StackOrigin::Kind::opencv && caller->is_in({"St"}) &&
                        caller + 1 != frames.end() && (caller + 1)->is_opencv();
    if (!caller->is_opencv() && !caller->is_opencl() && !within) break;
    if (!caller->is_opencv()) continue;
    origin.kind = StackOrigin::Kind::opencv;
    origin.function =
        caller->symbol.empty()
            ? fmt::format("cv::(unnamed in {})",
                          caller->module_name.substr(0, caller->module_name.find('.')))
            : caller->name();
  }
  if (origin.function.empty() && caller != frames.end() && caller->module_name.starts_with("cv2")) {
    origin.kind = StackOrigin::Kind::stripped_opencv;
    origin.function = "cv::(unnamed in cv2)";
    while (caller + 1 != frames.end() && (caller + 1)->module_name == caller->module_name) ++caller;
  }
  if (lines[0].empty()) {
    find_caller({caller, frames.end()}, origin);
  } else {
    origin.line = std::atoi(lines[0].c_str());
    origin.file = after_number(lines[0]);
  }
  for (const StackFrame& frame : std::span(caller, frames.end()))
    origin.above += fmt::format("{:x} ", frame.address);
  return origin;
}

}  // namespace oclperf::trace
