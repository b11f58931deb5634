#!/usr/bin/env python3
"""Prints each of OpenCV's OpenCL performance tests with its case here, or the reason for none.

Get the source with `apt-get source opencv`. Without it, only the cases are checked. The exit code is
1 if a test is not in coverage.txt, or if that names a test or a row that does not exist.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
TEST = re.compile(r"^\s*(?:OCL_)?PERF_TEST(?:_P_?|_F)?\s*\(\s*(\w+?)(?:Fixture)?\s*,\s*(\w+)", re.M)


def tests_in(source: Path) -> list[str]:
    """Each as module/Fixture.Name, or as module/Name if the two are the same."""
    return [
        f"{path.parents[2].name}/{name if fixture == name else f'{fixture}.{name}'}"
        for path in sorted(source.glob("modules/*/perf/opencl/*.cpp"))
        for fixture, name in TEST.findall(path.read_text(encoding="utf-8"))
        if not name.startswith("DISABLED_")
    ]


def has_row(claim: str, ids: list[str]) -> bool:
    case, *values = claim.split()
    return any(
        each.startswith(case + "/") and all(f"/{value}/" in each for value in values) for each in ids
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, help="the folder of OpenCV's source")
    parser.add_argument("--oclperf", default=str(HERE.parent / "build/oclperf"))
    arguments = parser.parse_args()

    lines = (HERE / "coverage.txt").read_text(encoding="utf-8").splitlines()
    claims = dict(line.split(" ", 1) for line in lines if not line.startswith("#"))
    ids = subprocess.check_output([arguments.oclperf, "list", "--suite", "full"], text=True).split()
    tests = tests_in(arguments.source) if arguments.source else list(claims)
    if not tests:
        parser.error(f"{arguments.source} has no modules/*/perf/opencl")

    faults = [f"{test} is no test of this source" for test in claims if test not in tests]
    covered = 0
    for test in tests:
        claim = claims.get(test, "?")
        print(f"{test:64}{claim}")
        if has_row(claim, ids):
            covered += 1
        elif not claim.startswith("- "):
            faults.append(f"{test} has no row of `full`, and no reason")
    print(f"{'Found' if arguments.source else 'Claimed'}: {covered} of the {len(tests)} tests have a case")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
