"""Changing a Delta table's rows: one of a small table, in Vonk and in Spark, and a few of a large one in 1 GB."""

import os
import statistics
import tempfile
from collections.abc import Sequence
from functools import partial

import engines
import inputs
from v_order import milliseconds

ONE_ROW = {
    "INSERT": "INSERT INTO {table} VALUES (1000 + {step}, 0)",
    "UPDATE": "UPDATE {table} SET n = n + 1 WHERE id = {step}",
    "MERGE": "MERGE INTO {table} t USING (SELECT {step} AS id) s ON t.id = s.id"
    " WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)",
}
REPEATS_PER_RUN = 10
LARGE_ROWS = 60_000_000
MERGED_ROWS = 1_000


def one_row(runs: int, names: Sequence[str]) -> tuple[list[list[object]], bool]:
    """The median milliseconds of each statement in each engine, and whether all of them took effect."""
    repeats, right = runs * REPEATS_PER_RUN, True
    rows: list[list[object]] = [[kind] for kind in ONE_ROW]
    for name in names:
        os.sync()  # A commit waits for the disk, which must not be busy with an earlier step's files.
        with tempfile.TemporaryDirectory(dir=inputs.CACHE) as folder, engines.start(name) as engine:
            table = f"delta.`{folder}`"
            engine.query(f"CREATE TABLE {table} USING delta AS SELECT id, 0 AS n FROM range(1000)")
            for row, sql in zip(rows, ONE_ROW.values(), strict=True):
                steps = (partial(engine.query, sql.format(table=table, step=step)) for step in range(repeats))
                row.append(f"{statistics.median(map(milliseconds, steps)):.1f}")
            totals = engine.query(f"SELECT count(*) AS size, sum(n) AS n FROM {table}").to_pylist()
            right &= totals == [{"size": 1000 + repeats, "n": 2 * repeats}]
    return rows, right


def large_merge() -> tuple[list[list[object]], bool]:
    """The seconds of a MERGE that touches every file, by rewriting and with deletion vectors, and whether it held."""
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory(dir=inputs.CACHE) as folder, engines.start("vonk-1g") as engine:
        table = f"delta.`{folder}`"
        columns = "id, 0 AS n, xxhash64(id) % 100000 AS amount, concat('customer ', id % 100000) AS name"
        engine.query(f"CREATE TABLE {table} AS SELECT {columns} FROM range({LARGE_ROWS})")
        merge = f"""MERGE INTO {table} t USING (SELECT id FROM range(0, {LARGE_ROWS}, {LARGE_ROWS // MERGED_ROWS})) s
            ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)"""
        for label, vectors in (("rewriting", False), ("deletion vectors", True)):
            engine.query(f"ALTER TABLE {table} SET TBLPROPERTIES (delta.enableDeletionVectors = {vectors})")
            rows.append([label, f"{milliseconds(partial(engine.query, merge)) / 1000:.2f}"])
        totals = engine.query(f"SELECT count(*) AS size, sum(n) AS n FROM {table}").to_pylist()
    return rows, totals == [{"size": LARGE_ROWS, "n": 2 * MERGED_ROWS}]
