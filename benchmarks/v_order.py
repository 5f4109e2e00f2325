"""V-Order against the plain writer, both with Snappy: the files' size, and the times to write and scan them."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import pyarrow.csv
import pyarrow.parquet

import answers
import engines
import inputs
from comparison import milliseconds

MONTH = "BETWEEN 2451545 AND 2451575"
ITEMS = "BETWEEN 1000 AND 1180"
#: For each table: what its scans add up, a filter on time, and a filter on something else.
SCANS = {
    "store_sales": ("ss_net_paid", f"ss_sold_date_sk {MONTH}", f"ss_item_sk {ITEMS}"),
    "catalog_sales": ("cs_net_paid", f"cs_sold_date_sk {MONTH}", f"cs_item_sk {ITEMS}"),
    "web_sales": ("ws_net_paid", f"ws_sold_date_sk {MONTH}", f"ws_item_sk {ITEMS}"),
    "store_returns": ("sr_net_loss", f"sr_returned_date_sk {MONTH}", f"sr_item_sk {ITEMS}"),
    "catalog_returns": ("cr_net_loss", f"cr_returned_date_sk {MONTH}", f"cr_item_sk {ITEMS}"),
    "web_returns": ("wr_net_loss", f"wr_returned_date_sk {MONTH}", f"wr_item_sk {ITEMS}"),
    "inventory": ("inv_quantity_on_hand", f"inv_date_sk {MONTH}", f"inv_item_sk {ITEMS}"),
    "flights": ("arr_delay", "month = 3", "dest = 'SFO'"),
}
HEADER = ["plain / V-Order", "MB", "write, ms", "scan by time, ms", "other scan, ms"]
#: Scans are so short that the JIT needs many of them.
SCANS_PER_RUN = 10


def sources(scale: float) -> dict[str, Path]:
    """TPC-DS's fact tables, and the flights that left New York in 2013 (nycflights13, public domain)."""

    def generate(folder: Path) -> None:
        facts = ",".join(table for table in SCANS if table != "flights")
        command = ["tpcds", "parquet", "-s", f"{scale:g}", "--tables", facts, "-o", str(folder)]
        subprocess.run([Path(sys.executable).with_name("tpcgen-cli"), *command], check=True, stdout=sys.stderr)
        packed = importlib.metadata.distribution("nycflights13").locate_file("nycflights13/data/flights.csv.zip")
        with zipfile.ZipFile(str(packed)) as archive:
            pyarrow.parquet.write_table(pyarrow.csv.read_csv(archive.open("flights.csv")), folder / "flights.parquet")

    folder = inputs.cached(f"v-order-{scale:g}", generate)
    return {table: folder / f"{table}.parquet" for table in SCANS}


def engine_milliseconds(engine: engines.Engine, sql: str) -> float:
    """From analysis to the last row. The trip through Spark Connect would take longer than these scans do."""
    plan = engine.query(f"EXPLAIN ANALYZE {sql}")[0][0].as_py()
    ((amount, unit),) = re.findall(r"Total time: ([\d.]+) (ms|s)", plan)
    return float(amount) * (1000 if unit == "s" else 1)


def measure(scale: float, runs: int) -> tuple[list[list[object]], bool]:
    """The rows of a table under HEADER, and whether both writers' files hold the same rows."""
    tables = sources(scale)
    # For each table and writer: the megabytes, and then the best of each time.
    best = {(table, on): [float("inf")] * 4 for table in tables for on in (False, True)}
    with tempfile.TemporaryDirectory(dir=inputs.CACHE) as scratch, engines.start("vonk-uncached") as engine:
        for table, source in tables.items():
            engine.add_table(table, source)
        for _ in range(runs):
            for (table, on), figures in best.items():
                folder = Path(scratch, f"{table}-{on}")
                shutil.rmtree(folder, ignore_errors=True)
                engine.query(f"SET spark.sql.parquet.vorder.default={on}")
                writing = milliseconds(partial(engine.write, f"SELECT * FROM {table}", folder, []))
                measured = [sum(file.stat().st_size for file in folder.glob("*.parquet")) / 2**20, writing]
                engine.add_table("written", folder)
                total, *conditions = SCANS[table]
                for condition in conditions:
                    scan = f"SELECT sum({total}) FROM written WHERE {condition}"
                    measured.append(min(engine_milliseconds(engine, scan) for _ in range(SCANS_PER_RUN)))
                figures[:] = map(min, figures, measured)
        held = {key: answers.fingerprint(Path(scratch, f"{key[0]}-{key[1]}")) for key in best}

    def row(label: str, members: list[str]) -> list[object]:
        plain, ordered = ([sum(best[table, on][i] for table in members) for i in range(4)] for on in (False, True))
        return [label, *(f"{a:.1f} / {b:.1f} = {a / b:.2f}" for a, b in zip(plain, ordered, strict=True))]

    rows = [row(table, [table]) for table in tables]
    rows.insert(-1, row("all of TPC-DS's", list(tables)[:-1]))
    return rows, all(held[table, False] == held[table, True] for table in tables)
