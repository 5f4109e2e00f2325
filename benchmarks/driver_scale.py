"""What a cluster's driver needs for many files, and for a shuffle of many blocks, within 2 GB."""

import os
import re
import tempfile
import time
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq

import engines
import inputs

HEADER = ["the driver's", "seconds", "CPU seconds", "peak resident MB", "most heap after a collection, MB"]
FOLDERS, FILES_PER_FOLDER = 1000, 100
PARTITIONS = 2000
ROWS_PER_PARTITION = 200


def make_files(table: Path) -> None:
    for day in range(FOLDERS):
        folder = table / f"day={day}"
        folder.mkdir(parents=True)
        pq.write_table(pa.table({"amount": range(10)}), folder / "0.parquet")
        for number in range(1, FILES_PER_FOLDER):
            os.link(folder / "0.parquet", folder / f"{number}.parquet")


def run(label: str, sql: str, expected: int) -> tuple[list[object], bool]:
    with engines.start("vonk-driver") as engine:
        driver = psutil.Process(engine.process_id)
        started, before = time.perf_counter(), sum(driver.cpu_times()[:2])
        with engines.watch_memory(engine, with_children=False) as resident:
            total = engine.query(sql).column(0)[0].as_py()
        seconds, processor = time.perf_counter() - started, sum(driver.cpu_times()[:2]) - before
        kept = re.findall(r"Pause Full .*->(\d+)M|Pause Young .*->(\d+)M", engines.COLLECTIONS.read_text())
    heap = max(int(full or young) for full, young in kept)
    return [label, f"{seconds:.0f}", f"{processor:.0f}", max(resident) >> 20, heap], total == expected


def measure() -> tuple[list[list[object]], bool]:
    """A row for each job, and whether both gave the right sum."""
    files, rows = FOLDERS * FILES_PER_FOLDER, PARTITIONS * ROWS_PER_PARTITION
    with tempfile.TemporaryDirectory(dir=inputs.CACHE) as folder:
        make_files(Path(folder))
        scan = run(f"scan of {files:,} files", f"SELECT sum(amount) FROM parquet.`{folder}`", 45 * files)
    dealt = f"SELECT /*+ REPARTITION({PARTITIONS}, id) */ id FROM range(0, {rows}, 1, {PARTITIONS})"
    # The partition's number keeps the optimizer from dropping the shuffle.
    sql = f"SELECT sum(id + least(part, 0)) FROM (SELECT id, spark_partition_id() AS part FROM ({dealt}))"
    shuffle = run(f"shuffle of {PARTITIONS:,} by {PARTITIONS:,}", sql, rows * (rows - 1) // 2)
    return [scan[0], shuffle[0]], scan[1] and shuffle[1]
