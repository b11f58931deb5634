#!/usr/bin/env python3
"""Measures how often `compare` is wrong on whole runs of one driver, each pair both ways round.

Usage: pair_trials.py RUN.. [--padded RUN KERNEL,..]

A padded run had those kernels slowed by the test driver's OCLPERF_TEST_PAD. As the new side, each of
their rows is a trial of catching a slowdown; its other rows count as those of any run.
"""

import argparse
import itertools
import json
import statistics
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

OCLPERF = str(Path(__file__).resolve().parent.parent / "build" / "oclperf")


def read(run: str) -> Any:
    path = Path(run)
    return json.loads((path / "results.json" if path.is_dir() else path).read_text(encoding="utf-8"))


def machine(run: str) -> tuple[str, str]:
    environment = read(run)["environment"]
    return environment["os"].get("host_id", ""), environment["device"].get("card_id", "")


def compared(old: str, new: str) -> list[Any]:
    done = subprocess.run([OCLPERF, "compare", old, new, "--json", "-"], stdout=subprocess.PIPE, check=False)
    return list(json.loads(done.stdout)["rows"])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("runs", nargs="+")
    parser.add_argument("--padded", nargs=2, default=("", ""))
    arguments = parser.parse_args()
    padded, kernels = arguments.padded
    runs = arguments.runs + ([padded] if padded else [])
    slowed = {
        row["id"]
        for row in (read(padded)["rows"] if padded else [])
        if set(row.get("device_work", {}).get("kernels", [])) & set(kernels.split(","))
    }

    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    ratios = []
    for old, new in itertools.permutations(runs, 2):
        tally = tallies["one machine" if machine(old) == machine(new) else "two machines"]
        rows = compared(old, new)
        plain = [row for row in rows if padded not in (old, new) or row["id"] not in slowed]
        if plain:
            tally["comparisons"] += 1
            tally["false alarms"] += any(row["verdict"] in ("regressed", "broke") for row in plain)
        for row in plain:
            if kernel := row["phases"].get("kernel"):
                tally["kernel verdicts"] += 1
                tally["kernel same"] += kernel["verdict"] == "same"
            if gpu := row["phases"].get("gpu"):
                tally["gpu verdicts"] += 1
                tally["gpu decided"] += gpu["gated"] and gpu["verdict"] != "inconclusive"
        for row in rows:
            if new == padded and row["id"] in slowed:
                tally["slowed"] += 1
                tally["caught"] += row["verdict"] == "regressed"
                ratios.append(row["phases"]["kernel"]["ratio"])
    for kind, tally in tallies.items():
        print(f"{kind}:", ", ".join(f"{count} {what}" for what, count in tally.items()))
    if ratios:
        print(f"padded kernels: {min(ratios):.3f}x to {max(ratios):.3f}x, median {statistics.median(ratios):.3f}x")


if __name__ == "__main__":
    main()
