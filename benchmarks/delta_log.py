"""What a Delta table's log costs, in Vonk and in delta-rs: opening a long one, and committing one row."""

import itertools
import json
import os
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

import engines
import inputs
from v_order import milliseconds

COMMITS = 10_000
HEADER = ["ms", "vonk, first", "vonk, median", "delta-rs, first", "delta-rs, median"]
REPEATS_PER_RUN = 5


def long_table(folder: Path, checkpoint: int | None) -> None:
    """Each commit adds one file. They are copies of the first, since appending so often would take an hour."""
    write_deltalake(folder, pa.table({"id": [0], "name": ["a"]}))
    log = folder / "_delta_log"
    lines = (log / f"{0:020}.json").read_text().splitlines()
    info, add = (next(line for line in lines if kind in json.loads(line)) for kind in ("commitInfo", "add"))
    name = json.loads(add)["add"]["path"]
    for version in range(1, COMMITS):
        os.link(folder / name, folder / f"{version}-{name}")
        (log / f"{version:020}.json").write_text(f"{info}\n{add.replace(name, f'{version}-{name}')}\n")
        if version == checkpoint:
            DeltaTable(folder).create_checkpoint()


def measure(runs: int) -> tuple[list[list[object]], bool]:
    """The rows of a table under HEADER, and whether delta-rs finds all the rows that Vonk inserted."""
    repeats = runs * REPEATS_PER_RUN

    def row(label: str, *actions: Callable[[], object]) -> list[object]:
        turns = [[milliseconds(action) for action in actions] for _ in range(repeats)]
        return [
            label,
            *(f"{t:.1f}" for times in zip(*turns, strict=True) for t in (times[0], statistics.median(times))),
        ]

    with tempfile.TemporaryDirectory(dir=inputs.CACHE) as scratch, engines.start("vonk") as engine:
        links = (Path(scratch, f"link-{number}") for number in itertools.count())

        def opening(label: str, checkpoint: int | None) -> list[object]:
            folder = Path(scratch, f"long-{checkpoint}")
            long_table(folder, checkpoint)

            def in_vonk() -> None:
                # Under a new name, so that no kept snapshot serves.
                (link := next(links)).symlink_to(folder)
                engine.query(f"DESCRIBE delta.`{link}`")

            return row(label, in_vonk, lambda: DeltaTable(folder).file_uris())

        engine.query("SELECT 1")
        rows = [opening(f"open {COMMITS} commits", COMMITS - 10), opening("the same with no checkpoint", None)]
        ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
        engine.query(f"CREATE TABLE delta.`{ours}` (id BIGINT, name STRING)")
        rows.append(
            row(
                "insert one row",
                lambda: engine.query(f"INSERT INTO delta.`{ours}` VALUES (1, 'a')"),
                lambda: write_deltalake(theirs, pa.table({"id": [1], "name": ["a"]}), mode="append"),
            )
        )
        return rows, DeltaTable(ours).to_pyarrow_dataset().count_rows() == repeats
