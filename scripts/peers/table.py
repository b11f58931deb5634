#!/usr/bin/env python3
"""Prints the Markdown tables of a folder that run.sh filled, and draws its chart.

Usage: table.py FOLDER CHART.svg
"""

import csv
import html
import math
import re
import statistics
import sys
from dataclasses import dataclass, field
from pathlib import Path

SIZES = ("4000x4000", "1920x1080", "640x480")
LARGEST = SIZES[0]
IMPLS = {"native": "ours", "opencv": "OpenCV", "npp": "NPP"}


@dataclass
class Workload:
    """Kernel times in ms, by impl and size. An impl whose row is not `ok` has none."""

    key: str  # its id, without the size and the impl
    npp_differs: bool = False
    times: dict[tuple[str, str], float] = field(default_factory=dict)
    rows: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)  # at the largest size, by impl and run

    @property
    def name(self) -> str:
        return " ".join(part.rpartition("=")[2] for part in self.key.split("/"))

    def figure(self, impl: str, run: str, column: str) -> float | None:
        text = self.rows.get((impl, run), {}).get(column, "")
        return float(text) if text else None

    def gain(self, rival: str, size: str) -> float | None:
        if (rival, size) not in self.times or ("native", size) not in self.times:
            return None
        return self.times[rival, size] / self.times["native", size]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def key_of(workload: str) -> str:
    return re.sub("/size=[^/]*", "", workload)


def read(folder: Path) -> list[Workload]:
    workloads: dict[str, Workload] = {}
    for size, run in [(size, "warm") for size in SIZES] + [(LARGEST, "cold")]:
        for row in rows_of(folder / size / run / "results.csv"):
            key = key_of(row["id"].rpartition("/")[0])
            workload = workloads.setdefault(key, Workload(key))
            if size == LARGEST:
                workload.rows[row["impl"], run] = row
            if run == "warm" and row["status"] == "ok":
                workload.times[row["impl"], size] = float(row["kernel_ms"])
    for size in SIZES:
        for row in rows_of(folder / size / "npp.csv"):
            if row["check"] == "failed":
                print(f"NPP has no time for {row['workload']}: see npp_trials.csv", file=sys.stderr)
            elif timed := workloads.get(key_of(row["workload"])):
                timed.npp_differs |= row["check"] == "near"
                timed.times["npp", size] = float(row["warm_ms"])
    return [each for each in workloads.values() if ("native", LARGEST) in each.times]


def in_group(group: str, workloads: list[Workload]) -> list[Workload]:
    lines = Path(__file__).with_name("workloads.txt").read_text(encoding="utf-8").splitlines()
    patterns = [line.split()[1] for line in lines if line.startswith(group + " ")]
    return [each for each in workloads if re.fullmatch("|".join(patterns), each.key.replace("/", "/size/", 1))]


def digits(ms: float | None) -> str:
    return "" if ms is None else f"{ms:#.3g}".rstrip(".")


def markdown(heads: list[str], lines: list[list[str]]) -> str:
    cells = [f"| {' | '.join(line)} |" for line in (heads, *lines)]
    return "\n".join([cells[0], "|---" * len(heads) + "|", *cells[1:]])


def summary(workloads: list[Workload]) -> str:
    lines = []
    for rival in ("opencv", "npp"):
        for size in SIZES:
            gains = {each.name: gain for each in workloads if (gain := each.gain(rival, size))}
            least = min(gains, key=gains.__getitem__)
            mean = statistics.geometric_mean(gains.values())
            lines.append([IMPLS[rival], size, str(len(gains)), f"{mean:.2f}x", f"{gains[least]:.2f}x, {least}"])
    return markdown(["ours against", "size", "rows", "geometric mean", "least"], lines)


def marked_name(each: Workload) -> str:
    fits_cache = each.rows["native", "warm"]["fits_cache"] == "yes"
    return each.name + (" †" if fits_cache else "") + (" ≈" if each.npp_differs else "")


def cold_cells(each: Workload) -> list[str]:
    cold, limit = each.figure("native", "cold", "kernel_ms"), each.figure("native", "cold", "limit_ms")
    if cold is None or limit is None:
        return ["", "", ""]
    bound = " c" if each.rows["native", "cold"]["bound"] == "compute" else ""
    return [digits(cold), digits(limit) + bound, f"{limit / cold:.0%}"]


def mean_table(workloads: list[Workload]) -> str:
    def times(each: Workload, size: str) -> list[str]:
        return [digits(each.times.get((impl, size))) for impl in IMPLS]

    heads = ["workload", *IMPLS.values(), "ours, cold", "limit", "share, cold"]
    heads += [f"{name}, {size}" for size in SIZES[1:] for name in IMPLS.values()]
    return markdown(
        heads,
        [
            [marked_name(each), *times(each, LARGEST), *cold_cells(each), *times(each, SIZES[1]), *times(each, SIZES[2])]
            for each in workloads
        ],
    )


def apart_table(workloads: list[Workload]) -> str:
    def line(each: Workload) -> list[str]:
        ours, theirs, npp = (digits(each.times.get((impl, LARGEST))) for impl in IMPLS)
        calls = [digits(each.figure(impl, "warm", "gpu_ms")) for impl in ("native", "opencv")]
        status = each.rows.get(("opencv", "warm"), {}).get("status", "")
        cpu = digits(each.figure("native", "warm", "cpu_ms"))
        return [marked_name(each), ours, theirs or f"`{status}`", npp, *cold_cells(each), *calls, cpu]

    heads = ["workload", *IMPLS.values(), "ours, cold", "limit", "share, cold", "ours, `gpu`", "OpenCV, `gpu`", "`cpu`"]
    return markdown(heads, [line(each) for each in workloads])


def mark(impl: str, x: float, y: float) -> str:
    """Each impl has a shape as well as a colour."""
    colour, shape = {
        "native": ("#0072b2", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
        "opencv": ("#d55e00", "m-3.5-3.5h7v7h-7z"),
        "npp": ("#009e73", "m0-4.5l4.5 8h-9z"),
    }[impl]
    return f'<path d="M{x:.1f} {y}{shape}" fill="{colour}"/>'


def chart(workloads: list[Workload]) -> str:
    """A panel for each size. A decade is equally wide in all, so equal gaps are equal ratios."""
    least_ms, decade, bottom = 0.002, 85, 80 + 15 * len(workloads)
    parts = [
        f'<text x="222" y="{84 + 15 * i}" text-anchor="end">{html.escape(each.name)}</text>'
        for i, each in enumerate(workloads)
    ]
    for i, (impl, name) in enumerate(IMPLS.items()):
        parts += [mark(impl, 235 + 80 * i, 16), f'<text x="{245 + 80 * i}" y="20">{name}</text>']
    left = 230.0
    for size in SIZES:

        def x_of(ms: float, start: float = left) -> float:
            return start + decade * math.log10(ms / least_ms)

        most_ms = max(each.times.get((impl, size), 0) for each in workloads for impl in IMPLS)
        parts.append(f'<text x="{left:.1f}" y="44" font-weight="bold">{size}</text>')
        for ms in (ms for ms in (0.01, 0.1, 1, 10) if ms < most_ms):
            parts.append(f'<path d="M{x_of(ms):.1f} 68V{bottom}" stroke="#bbb"/>')
            parts.append(f'<text x="{x_of(ms):.1f}" y="63" text-anchor="middle">{ms} ms</text>')
        for i, each in enumerate(workloads):
            y = 80 + 15 * i
            parts.append(f'<path d="M{left:.1f} {y}H{x_of(most_ms):.1f}" stroke="#eee"/>')
            parts += [mark(impl, x_of(ms), y) for (impl, at), ms in each.times.items() if at == size]
        left = x_of(most_ms) + 25
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left:.0f} {bottom + 10}" font-family="sans-serif" '
        'font-size="11">\n<rect width="100%" height="100%" fill="white"/>'
    )
    return "\n".join([opening, *parts, "</svg>\n"])


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    workloads = read(Path(sys.argv[1]))
    in_means = in_group("mean", workloads)
    Path(sys.argv[2]).write_text(chart(in_means), encoding="utf-8")
    print(summary(in_means), mean_table(in_means), apart_table(in_group("apart", workloads)), sep="\n\n")


if __name__ == "__main__":
    main()
