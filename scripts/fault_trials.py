#!/usr/bin/env python3
"""Long trials of a run's containment. docs/recovery.md has the figures.

Usage: fault_trials.py faults [N]   N runs (200), each with one fault at a random point, then resumed
       fault_trials.py scale        time and memory for 300 and 3,000 rows

Run scripts/test.sh first: it builds the test driver.
"""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
ROUNDS = 3
ROWS = 4
RUN = [
    *(str(BUILD / "oclperf"), "--driver", str(BUILD / "tests/libfaulty_driver.so")),
    *f"-f MagnitudeSqr --size 64x48,64x50,64x52,64x54 -i 2 --rounds {ROUNDS} --timeout 4".split(),
]
LAUNCHES = ROWS * ROUNDS * 11  # two to warm up, two in each of four phases, and the check


def start(arguments: list[str], variables: dict[str, str]) -> "subprocess.Popen[bytes]":
    quiet = subprocess.DEVNULL
    return subprocess.Popen(arguments, env={**os.environ, **variables}, stdout=quiet, stderr=quiet)


def survivors(mark: str) -> int:
    def marked(environ: Path) -> bool:
        try:
            return mark.encode() in environ.read_bytes()
        except OSError:
            return False

    for _ in range(20):
        count = sum(map(marked, Path("/proc").glob("[0-9]*/environ")))
        if count == 0:
            break
        time.sleep(0.05)
    return count


def trial(folder: Path, fault: str, chance: random.Random, whole_s: float) -> list[str]:
    """Returns what went wrong."""
    command = [*RUN, "--out", str(folder / "out")]
    variables = {"OCLPERF_TEST_COUNTER": str(folder / "counter")}
    in_driver = not fault.startswith("SIG")
    if in_driver:
        variables |= {"OCLPERF_TEST_FAULT": fault, "OCLPERF_TEST_KERNEL": "magnitude_sqr"}
        variables["OCLPERF_TEST_NTH"] = str(chance.randint(1, LAUNCHES))
    first = start(command, variables)
    if not in_driver:
        time.sleep(chance.uniform(0, whole_s))
        first.send_signal(signal.Signals[fault])
    first.wait()
    wrong = ["a process was left"] * survivors(str(folder))

    journal = folder / "out/journal.jsonl"
    before = journal.read_bytes() if journal.exists() else b""
    if start([*command, "--resume"], {}).wait() > 1:
        return [*wrong, "it was not resumed"]
    if not journal.read_bytes().startswith(before[: before.rfind(b"\n") + 1]):
        wrong.append("a finished row was lost")
    rows = json.loads((folder / "out/results.json").read_text())["rows"]
    sound = [row for row in rows if row["status"] == "ok"]
    if len(rows) != ROWS or any(len(row["phases"]["gpu"]["rounds"]) != ROUNDS for row in sound):
        wrong.append("a round was lost or doubled")
    told = ROWS - len(sound) + sum(row.get("rounds_retried", 0) for row in sound)
    if told != in_driver:
        wrong.append("a false ok" if told == 0 else "a sound row was blamed")
    return wrong


def faults(count: int) -> int:
    chance = random.Random(1)
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("cold", "warm"):
            began = time.monotonic()
            start([*RUN, "--out", f"{scratch}/{name}"], {}).wait()
        whole_s = time.monotonic() - began
        for number in range(count):
            folder = Path(scratch, f"{number}-trial")
            folder.mkdir()
            fault = ("crash", "hang", "SIGKILL", "SIGINT")[number % 4]
            tally.update(f"{fault}: {what}" for what in trial(folder, fault, chance, whole_s) or ["sound"])
    print(*(f"{times} x {what}" for what, times in sorted(tally.items())), sep="\n")
    return 0 if all(what.endswith("sound") for what in tally) else 1


def scale() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        for name, rows in (("cold", 3000), ("few", 300), ("many", 3000)):
            sizes = ",".join(f"64x{8 + i % 300}" for i in range(300))
            margins = ",".join(str(16 * i) for i in range(rows // 300))
            command = [str(BUILD / "oclperf"), "-f", "Add/", "--type", "8UC1", "--size", sizes, "--set", f"roi={margins}"]
            began = time.monotonic()
            process = start([*command, "--rounds", "2", "-i", "2", "--out", f"{scratch}/{name}"], {})
            worker_kb = 0
            while process.poll() is None:
                time.sleep(0.05)
                if Path(scratch, name, "journal.jsonl").exists():  # the ceilings' worker is gone
                    peaks = subprocess.run(["ps", "-o", "rss=", "--ppid", str(process.pid)], capture_output=True, check=False)
                    worker_kb = max([worker_kb, *map(int, peaks.stdout.split())])
            if name != "cold":
                print(f"{rows} rows: exit {process.returncode}, {time.monotonic() - began:.1f} s, a worker's peak {worker_kb} kB")
    return 0


def main() -> int | str:
    match sys.argv[1:]:
        case ["faults"]:
            return faults(200)
        case ["faults", count]:
            return faults(int(count))
        case ["scale"]:
            return scale()
    return __doc__ or ""


if __name__ == "__main__":
    sys.exit(main())
