#!/usr/bin/env python3
"""Measures how often `history` is wrong, and how fast it is. docs/history.md has the figures.

Usage: history_trials.py steps [N]         N simulated histories (200) for each kind of noise
       history_trials.py scale JSON..      time and memory for 365 copies of these results.json

It needs build/oclperf. If Python can import asv, its step detection gets the same series.
"""

import datetime
import importlib
import importlib.util
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

OCLPERF = str(Path(__file__).resolve().parent.parent / "build" / "oclperf")
NIGHTS, ROWS, STEPS, RATIO, THRESHOLD = 30, 40, 4, 1.12, 1.05

Series = list[list[float]]
Places = set[tuple[int, int]]  # each a row and a night


class Noise(NamedTuple):
    """Standard deviations, as shares of the time."""

    own: float = 0.01
    shared: float = 0  # of a factor on all rows, drawn anew each night
    walk: float = 0  # of the nightly change in such a factor
    heavy_tails: bool = False
    outliers: float = 0  # the share of times that are 1.2 to 2 times too long


NOISES = {
    "1%": Noise(),
    "1%, and 3% that all rows share": Noise(shared=0.03),
    "1%, and a shared random walk of 1% a night": Noise(walk=0.01),
    "1% with heavy tails": Noise(heavy_tails=True),
    "1%, and 2% of the times are outliers": Noise(outliers=0.02),
    "3%": Noise(own=0.03),
}


def date_of(night: int) -> str:
    return f"{datetime.date(2026, 1, 1) + datetime.timedelta(night)}T02:00:00Z"


def simulate(noise: Noise, rng: random.Random) -> tuple[Series, Places]:
    planted = {(row, rng.randint(3, NIGHTS - 3)) for row in rng.sample(range(ROWS), STEPS)}
    series: Series = [[] for _ in range(ROWS)]
    walk = 0.0
    for night in range(NIGHTS):
        walk += rng.gauss(0, noise.walk)
        shared = walk + rng.gauss(0, noise.shared)
        for times in series:
            own = rng.gauss(0, noise.own)
            if noise.heavy_tails:  # Student's t with 3 degrees of freedom, of the same variance
                own /= math.sqrt(rng.gammavariate(1.5, 2))
            stall = rng.uniform(1.2, 2) if rng.random() < noise.outliers else 1
            times.append(stall * math.exp(shared + own))
    for row, night in sorted(planted):
        ratio = rng.choice([RATIO, 1 / RATIO])
        series[row][night:] = [ms * ratio for ms in series[row][night:]]
    return series, planted


def by_oclperf(series: Series) -> Places:
    lines = ["date,id,status,kernel_ms"]
    for row, times in enumerate(series):
        lines += [f"{date_of(night)},{row}/opencv,ok,{ms}" for night, ms in enumerate(times)]
    command = [OCLPERF, "history", "/dev/stdin", "--format", "json"]
    changes = json.loads(subprocess.check_output(command, input="\n".join(lines), text=True))["changes"]
    nights = {date_of(night): night for night in range(NIGHTS)}
    return {(int(each["id"].split("/")[0]), nights[each["date"]]) for each in changes}


def by_asv(series: Series) -> Places:
    """With its defaults, and then our threshold."""
    detect_steps = importlib.import_module("asv.step_detect").detect_steps
    places = set()
    for row, times in enumerate(series):
        levels = detect_steps(times)
        for before, after in zip(levels, levels[1:]):
            if abs(math.log(after[2] / before[2])) > math.log(THRESHOLD):
                places.add((row, after[0]))
    return places


def steps(trials: int) -> None:
    detectors = {"oclperf": by_oclperf}
    if importlib.util.find_spec("asv"):
        detectors["asv"] = by_asv
    for title, noise in NOISES.items():
        for name, detect in detectors.items():
            tally: Counter[str] = Counter()
            for seed in range(trials):
                series, planted = simulate(noise, random.Random(seed))
                found = detect(series)
                misdated = {row for row, _ in planted - found} & {row for row, _ in found - planted}
                tally["histories right"] += found == planted
                tally["steps missed"] += len(planted - found) - len(misdated)
                tally["misdated"] += len(misdated)
                tally["invented"] += len(found - planted) - len(misdated)
            print(f"{title}; {name}:", ", ".join(f"{n} {what}" for what, n in tally.items()), flush=True)


def scale(sources: list[str]) -> None:
    texts = [Path(source).read_text() for source in sources]
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{night}.json") for night in range(365)]
        for night, file in enumerate(files):
            text = random.Random(night).choice(texts)
            file.write_text(re.sub(r'"date": "[^"]*"', f'"date": "{date_of(night)}"', text, count=1))
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        for ending in ("json", "html"):
            timed = ["/usr/bin/time", "-f", f"{megabytes:.0f} MB to {ending}: %e s, %M kB"]
            output = f"{scratch}/history.{ending}"
            subprocess.run([*timed, OCLPERF, "history", *map(str, files), "-o", output], check=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["steps"]:
            steps(200)
        case ["steps", count] if count.isdigit():
            steps(int(count))
        case ["scale", *paths] if paths:
            scale(paths)
        case _:
            sys.exit(__doc__)
