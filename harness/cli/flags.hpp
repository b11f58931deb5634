// The groups of flags that commands share, as options of CLI11.
#pragma once

#include <CLI/CLI.hpp>

#include "harness/cli/commands.hpp"

namespace oclperf::cli {

/// Unlike CLI::Range it turns NaN away, and says what it wants in plain numbers.
CLI::Validator between(double low, double high);

/// The settings of the table that are in one of these groups, or that have one of these flags.
void add_settings(CLI::App& app, Settings& settings, std::initializer_list<std::string_view> which);

/// All that `run` takes.
void add_run_flags(CLI::App& app, Flags& flags);

void add_inputs(CLI::App& app, Flags& flags);
void add_out(CLI::App& app, Flags& flags);
void add_details(CLI::App& app, Flags& flags);
void add_decimal_comma(CLI::App& app, Flags& flags);

/// --format, which takes `formats`, and -o.
void add_document(CLI::App& app, Flags& flags, const std::string& formats);

/// Which changes count: --threshold, --phase and --allow-mismatch.
void add_change_flags(CLI::App& app, Flags& flags);

/// What `compare` and `ab` share.
void add_gate(CLI::App& app, Flags& flags);

/// --NAME, --NAME-env and --NAME-exe.
void add_side(CLI::App& app, const std::string& name, SideFlags& side);

}  // namespace oclperf::cli
