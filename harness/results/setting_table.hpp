// The table of settings. The command line and its help, the stored JSON, --resume, `merge`,
// `compare` and the command that repeats a row all follow it. A new setting is a member of
// Settings, which gives its default, and an entry here.
#pragma once

#include "harness/results/settings.hpp"

namespace oclperf {

struct SettingInfo {
  const char* key = "";         ///< in JSON; empty for a second flag of a member
  const char* flag = "";        ///< its names on the command line; empty if it has none
  const char* group = "";       ///< its heading in the help
  const char* value_name = "";  ///< in the help
  const char* help = "";
  const char* prefix = "";  ///< put before each value of a list
  const char* words = "";   ///< all that a text may be, between commas; empty for any
  double low = 0;           ///< the range of a number; the help shows a default within it
  double high = 0;
  bool sparse = false;      ///< JSON leaves it out while it is empty
  bool must_match = false;  ///< another way of measuring: --resume and `merge` refuse a change
  bool compared = true;     ///< `compare` lists a change among the differences
  const char* repeat = "";  ///< the flag, if the command that repeats a row keeps the setting
};

/// Calls `visit(member, info)` for each, in the order of the help. `settings` may be const.
void for_each_setting(auto& settings, auto visit) {
  const char* group = "Selection";
  const auto entry = [&](auto& member, SettingInfo info) {
    info.group = group;
    visit(member, info);
  };
  auto& selection = settings.selection;
  entry(selection.filters, {.key = "filter",
                            .flag = "-f,--filter",
                            .value_name = "REGEX",
                            .help = "Rows whose id matches; a case's name is that case"});
  entry(selection.excludes, {.key = "exclude",
                             .flag = "--exclude",
                             .value_name = "REGEX",
                             .help = "Leave out rows whose id matches"});
  entry(selection.families, {.key = "family",
                             .flag = "--family",
                             .value_name = "NAME,..",
                             .help = "Only the cases of these families, such as filters",
                             .sparse = true});
  entry(selection.suite, {.key = "suite",
                          .flag = "--suite",
                          .value_name = "NAME",
                          .help = "quick (default), full (default with -f) or edge"});
  entry(selection.overrides, {.flag = "--size",
                              .value_name = "WxH,..",
                              .help = "Replace the sizes; `image` is that of --image",
                              .prefix = "size="});
  entry(
      selection.overrides,
      {.flag = "--type", .value_name = "8UC1,..", .help = "Replace the types", .prefix = "type="});
  entry(selection.overrides, {.key = "set",
                              .flag = "--set",
                              .value_name = "AXIS=V,..",
                              .help = "Replace the values of an axis"});
  entry(settings.kernels, {.key = "kernel",
                           .flag = "--kernel",
                           .value_name = "MANIFEST",
                           .help = "Add your own kernel, and select its case",
                           .sparse = true,
                           .repeat = "--kernel"});
  entry(settings.shard, {.key = "shard",
                         .flag = "--shard",
                         .value_name = "I/N",
                         .help = "The Ith of N even parts of the selection",
                         .sparse = true});

  group = "Device";
  auto& target = settings.target;
  entry(target.device, {.key = "device",
                        .flag = "-d,--device",
                        .value_name = "WHICH",
                        .help = "An index, part of a name, or gpu (default: the best)",
                        .repeat = "-d"});
  entry(target.cpu_ocl, {.key = "cpu_ocl",
                         .flag = "-c,--cpu_ocl",
                         .help = "Use a CPU OpenCL device, even beside a GPU",
                         .repeat = "-c"});
  entry(target.driver, {.key = "driver",
                        .flag = "--driver",
                        .value_name = "PATH",
                        .help = "An .icd file, a folder of them, or a library",
                        .repeat = "--driver"});
  entry(settings.timeout_s, {.key = "timeout_s",
                             .flag = "--timeout",
                             .help = "Seconds for one round of one row",
                             .low = 0.1,
                             .high = 1e6,
                             .repeat = "--timeout"});

  group = "Inputs";
  entry(settings.image, {.key = "image",
                         .flag = "--image",
                         .value_name = "FILE",
                         .help = "A picture in place of generated images",
                         .must_match = true,
                         .repeat = "--image"});
  entry(settings.workdir, {.key = "workdir",
                           .flag = "-w,--workdir",
                           .value_name = "DIR",
                           .help = "The folder of sample data",
                           .repeat = "--workdir"});
  entry(settings.seed, {.key = "seed",
                        .flag = "--seed",
                        .help = "Of the inputs and the order",
                        .high = 1e18,
                        .must_match = true,
                        .repeat = "--seed"});

  group = "Sampling";
  entry(settings.rounds, {.key = "rounds",
                          .flag = "--rounds",
                          .help = "Passes, each in a fresh process",
                          .low = 1,
                          .high = 1e4,
                          .must_match = true,
                          .repeat = "--rounds"});
  entry(settings.iters, {.key = "iters",
                         .flag = "-i,--iters",
                         .help = "A fixed number of samples a phase",
                         .low = 1,
                         .high = 1e6,
                         .must_match = true,
                         .repeat = "--iters"});
  entry(settings.budget_ms, {.key = "budget_ms",
                             .flag = "--budget",
                             .help = "Milliseconds of sampling a phase",
                             .low = 0.1,
                             .high = 1e6,
                             .must_match = true,
                             .repeat = "--budget"});
  entry(settings.warmup, {.key = "warmup",
                          .flag = "-m,--warmup",
                          .help = "The least number of warm-up calls",
                          .high = 1e6,
                          .must_match = true,
                          .repeat = "--warmup"});
  entry(settings.cold, {.key = "cold",
                        .flag = "--cold",
                        .help = "Empty the data caches before each sample",
                        .must_match = true,
                        .repeat = "--cold"});
  entry(settings.kernel_clock, {.key = "kernel_clock",
                                .flag = "--kernel-clock",
                                .value_name = "NAME",
                                .help = "busy (default on a GPU) or idle",
                                .words = "busy,idle",
                                .sparse = true,
                                .compared = false,
                                .repeat = "--kernel-clock"});
  entry(settings.cold_compile, {.key = "cold_compile",
                                .flag = "--cold-compile",
                                .help = "Give every row empty compile caches",
                                .must_match = true,
                                .repeat = "--cold-compile"});
  entry(settings.cpu_threads, {.key = "cpu_threads",
                               .flag = "--cpu-threads",
                               .help = "Threads on the CPU side (default: all)",
                               .low = 1,
                               .high = 4096,
                               .must_match = true,
                               .repeat = "--cpu-threads"});
  entry(settings.streamed, {.key = "streamed",
                            .flag = "--streamed",
                            .help = "Also time frames with their transfers overlapped",
                            .must_match = true,
                            .repeat = "--streamed"});
  entry(settings.energy, {.key = "energy",
                          .flag = "--energy",
                          .help = "Also measure joules a call, in 3 s a row",
                          .sparse = true,
                          .must_match = true,
                          .repeat = "--energy"});
  entry(settings.tuned, {.key = "tuned",
                         .flag = "--tuned",
                         .value_name = "FILE",
                         .help = "Apply a file of `oclperf tune`",
                         .must_match = true,
                         .repeat = "--tuned"});
  entry(settings.verify, {.key = "verify",
                          .flag = "-v,--verify",
                          .help = "Check each row once, and time nothing",
                          .must_match = true});
  entry(settings.tuning, {.key = "tuning", .sparse = true, .compared = false});

  group = "Output";
  entry(settings.strict,
        {.key = "strict", .flag = "--strict", .help = "Exit 1 for any row that is not ok"});
  entry(settings.known, {.key = "known",
                         .flag = "--known",
                         .value_name = "FILE",
                         .help = "Failures that give exit 1 only with --strict"});
  entry(
      settings.xtop,
      {.key = "xtop", .flag = "-t,--xtop", .help = "A speedup above this is a gain", .high = 1e6});
  entry(settings.xbottom, {.key = "xbottom",
                           .flag = "-b,--xbottom",
                           .help = "A speedup below this is a loss",
                           .high = 1e6});
}

}  // namespace oclperf
