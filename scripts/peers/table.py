#!/usr/bin/env python3
"""Prints the Markdown table of a folder that run.sh filled, and draws its chart.

Usage: table.py FOLDER CHART.svg
"""

import csv
import html
import math
import statistics
import sys
from dataclasses import dataclass, field
from pathlib import Path

STATES = ("warm", "cold")
IMPLS = {"native": "ours", "opencv": "OpenCV", "npp": "NPP"}


@dataclass
class Workload:
    """Times in ms, by impl and state. An impl whose row is not `ok` has none."""

    name: str
    limit_ms: float = 0
    bound: str = ""
    fits_cache: bool = False
    npp_differs: bool = False
    times: dict[tuple[str, str], float] = field(default_factory=dict)


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read(folder: Path) -> list[Workload]:
    workloads: dict[str, Workload] = {}
    for state in STATES:
        for row in rows_of(folder / state / "results.csv"):
            key = row["id"].rpartition("/")[0]
            values = [part.rpartition("=")[2] for part in key.split("/") if not part.startswith("size=")]
            workload = workloads.setdefault(key, Workload(" ".join(values)))
            workload.limit_ms, workload.bound = float(row["limit_ms"]), row["bound"]
            workload.fits_cache = row["fits_cache"] == "yes"
            if row["status"] == "ok":
                workload.times[row["impl"], state] = float(row["kernel_ms"])
    for row in rows_of(folder / "npp.csv"):
        if row["check"] == "failed":
            print(f"NPP has no time for {row['workload']}: see npp_trials.csv", file=sys.stderr)
            continue
        if row["workload"] not in workloads:
            print(f"oclperf's runs lack {row['workload']}: it is left out", file=sys.stderr)
            continue
        workloads[row["workload"]].npp_differs = row["check"] == "near"
        for state in STATES:
            workloads[row["workload"]].times["npp", state] = float(row[f"{state}_ms"])
    return list(workloads.values())


def digits(ms: float | None) -> str:
    return "" if ms is None else f"{ms:#.3g}".rstrip(".")


def table(workloads: list[Workload]) -> str:
    heads = [f"{name}{', cold' if state == 'cold' else ''}" for state in STATES for name in IMPLS.values()]
    lines = [f"| workload | {' | '.join(heads)} | limit | share, cold |", "|---" * 9 + "|"]
    for each in workloads:
        cells = [digits(each.times.get((impl, state))) for state in STATES for impl in IMPLS]
        limit = digits(each.limit_ms) + (" c" if each.bound == "compute" else "")
        share = each.limit_ms / each.times["native", "cold"]
        name = each.name + (" †" if each.fits_cache else "") + (" ≈" if each.npp_differs else "")
        lines.append(f"| {name} | {' | '.join(cells)} | {limit} | {share:.0%} |")
    return "\n".join(lines)


def summary(workloads: list[Workload]) -> str:
    lines = ["| ours against | rows | geometric mean | least | geometric mean, cold | least, cold |", "|---" * 6 + "|"]
    for rival in ("opencv", "npp"):
        cells: list[str] = []
        both = [each for each in workloads if all((rival, state) in each.times for state in STATES)]
        for state in STATES:
            gains = [each.times[rival, state] / each.times["native", state] for each in both]
            cells += [f"{statistics.geometric_mean(gains):.2f}x", f"{min(gains):.2f}x"]
        lines.append(f"| {IMPLS[rival]} | {len(both)} | {' | '.join(cells)} |")
    return "\n".join(lines)


def mark(impl: str, state: str, x: float, y: float) -> str:
    """Each impl has a shape as well as a colour. Cold ones are hollow."""
    colour, shape = {
        "native": ("#0072b2", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
        "opencv": ("#d55e00", "m-3.5-3.5h7v7h-7z"),
        "npp": ("#009e73", "m0-4.5l4.5 8h-9z"),
    }[impl]
    fill = colour if state == "warm" else "none"
    return f'<path d="M{x:.1f} {y}{shape}" stroke="{colour}" fill="{fill}"/>'


def chart(workloads: list[Workload]) -> str:
    def x_of(ms: float) -> float:
        return 270 + 150 * math.log10(ms / 0.005)

    bottom = 60 + 15 * len(workloads)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 920 {bottom + 10}" font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="520" y="20">filled: warm; hollow: cold; the grey bar ends at the limit</text>',
    ]
    for i, (impl, name) in enumerate(IMPLS.items()):
        parts += [mark(impl, "warm", 275 + 80 * i, 16), f'<text x="{285 + 80 * i}" y="20">{name}</text>']
    for ms in (0.01, 0.1, 1, 10):
        parts.append(f'<path d="M{x_of(ms):.1f} 48V{bottom}" stroke="#bbb"/>')
        parts.append(f'<text x="{x_of(ms):.1f}" y="43" text-anchor="middle">{ms} ms</text>')
    for i, each in enumerate(workloads):
        y = 60 + 15 * i
        parts.append(f'<text x="262" y="{y + 4}" text-anchor="end">{html.escape(each.name)}</text>')
        parts.append(f'<path d="M270 {y}H910" stroke="#eee"/>')
        parts.append(f'<path d="M270 {y}H{x_of(each.limit_ms):.1f}" stroke="#ccc" stroke-width="7"/>')
        parts += [mark(impl, state, x_of(ms), y) for (impl, state), ms in each.times.items()]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    workloads = read(Path(sys.argv[1]))
    Path(sys.argv[2]).write_text(chart(workloads), encoding="utf-8")
    print(summary(workloads), table(workloads), sep="\n\n")


if __name__ == "__main__":
    main()
