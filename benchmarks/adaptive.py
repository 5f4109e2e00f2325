"""Queries that adaptive execution and partition pruning are for, each with its technique on and off."""

import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import answers
import engines
import inputs

ADAPTIVE = "spark.sql.adaptive.enabled"


@dataclass(frozen=True)
class Case:
    switch: str
    sql: str
    settings: dict[str, str] = field(default_factory=dict)


CASES = {
    "coalescing: three shuffles of few rows": Case(
        "spark.sql.adaptive.coalescePartitions.enabled",
        """SELECT count(*), sum(place) FROM (
             SELECT rank() OVER (PARTITION BY k % 997 ORDER BY total) AS place FROM (
               SELECT item % 5000 AS k, sum(n) AS total FROM (
                 SELECT item, count(*) AS n FROM items GROUP BY item) GROUP BY 1))""",
    ),
    "strategy: a merge join becomes a broadcast": Case(
        ADAPTIVE,
        """SELECT count(*), sum(amount) FROM sales
           JOIN (SELECT item FROM items WHERE crc32(name) < 400000000) USING (item)""",
        {"spark.sql.autoBroadcastJoinThreshold": "20k"},
    ),
    "build side: an explode is far larger than expected": Case(
        ADAPTIVE,
        """SELECT count(*) FROM items
           JOIN (SELECT 'item ' || (id * 5000 + n) AS name FROM range(1000), LATERAL explode(sequence(0, 4999)) t(n))
           USING (name)""",
    ),
    "order: such an explode is joined last, not first": Case(
        ADAPTIVE,
        """SELECT count(*), sum(few.id) FROM (SELECT item, item * 3 AS shelf FROM items)
           JOIN (SELECT id * 500 + n AS item FROM range(100), LATERAL explode(sequence(0, 49999)) t(n)) USING (item)
           JOIN range(0, 100000, 50) few ON shelf = few.id""",
    ),
    "skew: nine rows in ten have one key": Case(
        "spark.sql.adaptive.skewJoin.enabled",
        """SELECT /*+ SHUFFLE_HASH(items) */ count(*), sum(crc32(md5(name || amount)))
           FROM sales JOIN items ON if(amount < 100, sales.item, 7) = items.item WHERE day < 20""",
    ),
    "empty stage: the other side never runs": Case(
        ADAPTIVE,
        """SELECT count(*) FROM (SELECT max(item) AS item FROM sales GROUP BY day, amount)
           JOIN items USING (item) WHERE length(name) > 20""",
    ),
    "partition pruning: 2 of 100 partitions": Case(
        "spark.sql.optimizer.dynamicPartitionPruning.enabled",
        "SELECT sum(amount), max(item) FROM sales JOIN days USING (day) WHERE is_holiday",
    ),
}


def add_tables(engine: engines.Engine, folder: Path, scale: float) -> None:
    sales = f"""SELECT id % 100 AS day, pmod(hash(id), 50000) AS item, pmod(hash(-id), 1000) AS amount
                FROM range({int(10_000_000 * scale)})"""
    tables = {
        "sales": (sales, ["day"]),
        "items": ("SELECT id AS item, 'item ' || id AS name FROM range(50000)", []),
        "days": ("SELECT id AS day, id IN (3, 71) AS is_holiday FROM range(100)", []),
    }
    for name, (sql, partition_by) in tables.items():
        engine.write(sql, folder / name, partition_by)
        engine.add_table(name, folder / name)


def measure(scale: float, runs: int) -> tuple[list[list[object]], bool]:
    """For each case its seconds with the technique off and on, and whether all answers stayed the same."""
    table: list[list[object]] = []
    same = True
    with engines.start("vonk") as engine, tempfile.TemporaryDirectory(dir=inputs.CACHE) as folder:
        add_tables(engine, Path(folder), scale)
        for label, case in CASES.items():
            seconds: dict[str, list[float]] = {"false": [], "true": []}
            results = []
            for state in [*seconds] * runs:
                for key, value in (case.settings | {case.switch: state}).items():
                    engine.query(f"SET {key}={value}")
                began = time.perf_counter()
                result = engine.query(case.sql)
                seconds[state].append(time.perf_counter() - began)
                results.append(answers.rows(result))
            for key in [*case.settings, case.switch]:
                engine.query(f"RESET {key}")
            same &= all(answers.agree(result, results[0]) for result in results)
            off, on = min(seconds["false"]), min(seconds["true"])
            table.append([label, off, on, f"{off / on:.1f}x"])
    return table, same
