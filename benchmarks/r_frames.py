"""Rows to and from R and its workers, against the same work through PySpark and pandas. Both run on Vonk."""

import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import inputs

JOBS = Path(__file__).with_name("r")
HEADER = ["R", "PySpark and pandas", "R / Python"]


def submit(job: str, rows: int, runs: int) -> dict[str, list[tuple[float, str]]]:
    """The seconds and the answer of each run of each piece of work."""
    command = [str(inputs.ROOT / "vonk"), "submit", "--python", sys.executable, str(JOBS / job), str(rows), str(runs)]
    measured = defaultdict(list)
    for line in subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines():
        if line.startswith("result\t"):
            _, name, seconds, answer = line.split("\t")
            measured[name].append((float(seconds), answer))
    return measured


def measure(rows: int, runs: int) -> tuple[list[list[object]], bool]:
    in_r, in_python = submit("frames.R", rows, runs), submit("frames.py", rows, runs)
    best = {name: (min(in_r[name])[0], min(in_python[name])[0]) for name in in_python}
    same = all(len({answer for _, answer in in_r[name] + in_python[name]}) == 1 for name in best)
    return [[name, r, python, r / python] for name, (r, python) in best.items()], same
