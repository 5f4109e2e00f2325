"""What the web UI and the event log cost: two servers, one with both off, take turns at the same passes."""

import statistics
import time
from pathlib import Path

import psutil

import engines

HEADER = ["median of the passes", "off", "on", "on / off"]
SMALL_QUERIES = [f"SELECT id % 7, sum(id) FROM range({100 + size}) GROUP BY 1" for size in range(50)]
WARM_UP_PASSES = 3
#: Events are recorded once a second. That work must count for its own server, and not hinder the other.
SETTLING_SECONDS = 1.1


def one_pass(engine: engines.Engine, queries: list[str]) -> tuple[float, float]:
    """Its seconds, and those of the server's CPU."""
    server = psutil.Process(engine.process_id)
    used = sum(server.cpu_times()[:2])
    began = time.perf_counter()
    for sql in queries:
        engine.query(sql)
    seconds = time.perf_counter() - began
    time.sleep(SETTLING_SECONDS)
    return seconds, sum(server.cpu_times()[:2]) - used


def measure(tables: dict[str, Path], workloads: dict[str, list[str]], runs: int) -> list[list[object]]:
    rows: list[list[object]] = []
    with engines.start("vonk-unrecorded") as off, engines.start("vonk") as on:
        for engine in (off, on):
            for name, folder in tables.items():
                engine.add_table(name, folder)
        for label, queries in workloads.items():
            passes: dict[str, list[tuple[float, float]]] = {off.name: [], on.name: []}
            for turn in range(WARM_UP_PASSES + runs):
                for engine in (off, on) if turn % 2 else (on, off):
                    passes[engine.name].append(one_pass(engine, queries))
            for place, unit in enumerate(("seconds", "CPU seconds")):
                without, recorded = (
                    statistics.median(each[place] for each in taken[WARM_UP_PASSES:]) for taken in passes.values()
                )
                rows.append([f"{label}, {unit}", without, recorded, f"{recorded / without:.3f}"])
    return rows
