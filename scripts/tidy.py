#!/usr/bin/env python3
"""Runs clang-tidy on every source of a build that was compiled since it last passed.

Usage: tidy.py CLANG_TIDY BUILD_FOLDER

The sources of a unity file are checked together, which parses their headers once. They are pasted
into one file, since several checks look only at the main file and not at what it includes.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
QUIET = ["-Wno-unknown-warning-option", "-fno-caret-diagnostics"]


def sources_of(file: Path) -> list[Path]:
    """Without generated ones, which do not end in .cpp."""
    is_unity = file.parent.name == "Unity"
    paths = map(Path, re.findall(r'#include "(.*)"', file.read_text())) if is_unity else [file]
    return [path for path in paths if path.suffix == ".cpp"]


def check(program: str, entry: dict[str, str]) -> bool:
    words = shlex.split(entry["command"])
    at = words.index("-o")
    built = Path(entry["directory"], words[at + 1])
    if not built.exists():  # a target that was not asked for
        return True
    stamp, pasted = Path(f"{built}.tidy"), Path(f"{built}.tidy.cpp")
    if stamp.exists() and stamp.stat().st_mtime > max(built.stat().st_mtime, CONFIG.stat().st_mtime):
        return True
    lines = [
        (f"{path}:{number}", text)
        for path in sources_of(Path(entry["file"]))
        for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    ]
    pasted.write_text("".join(f"{text}\n" for _, text in lines), encoding="utf-8")
    command = [program, "--quiet", f"--config-file={CONFIG}", str(pasted), "--", *words[1:at], *QUIET]
    done = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True, check=False)
    if done.returncode == 0:
        stamp.touch()
        return True
    place = re.escape(str(pasted)) + r":(\d+)"
    print(re.sub(place, lambda found: lines[int(found[1]) - 1][0], done.stdout + done.stderr))
    return False


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    entries = json.loads(Path(sys.argv[2], "compile_commands.json").read_text(encoding="utf-8"))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(lambda entry: check(sys.argv[1], entry), entries))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
