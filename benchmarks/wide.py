"""A made-up web log and the queries of `wide.sql`: the shapes of data and of work that the TPC suites lack."""

import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pyarrow.parquet

import inputs
from inputs import Query, Tables, quoted

HITS_PER_SCALE = 5_000_000
SMALL_FILES_PER_SCALE = 10_000
REWRITE_WITH_SPARK = """
import sys
from pyspark.sql import SparkSession
spark = SparkSession.builder.master("local[*]").config("spark.ui.enabled", "false").config("spark.driver.memory", "4g")
rows = spark.getOrCreate().read.parquet(sys.argv[1])
rows = rows.select("user_id", "day", "url", "country", "size", "latency", "price")
rows.write.parquet(sys.argv[2], compression="zstd")
"""


def tables(scale: float) -> Tables:
    def generate(folder: Path) -> None:
        with duckdb.connect() as database:
            database.execute("SET enable_progress_bar = false")
            database.execute(f"SET VARIABLE rows = {int(HITS_PER_SCALE * scale)}")
            database.execute(Path(__file__).with_name("wide_tables.sql").read_text("utf-8"))
            for name in ("hits", "users", "offers"):
                database.execute(f"COPY {name} TO {quoted(folder / name)} (FORMAT parquet, FILE_SIZE_BYTES '256MB')")
            database.execute(
                f"COPY (SELECT hit_id, user_id, country, size, latency FROM {quoted(folder / 'hits/*.parquet')}"
                f" WHERE hit_id < {int(100 * SMALL_FILES_PER_SCALE * scale)}) TO {quoted(folder / 'small.parquet')}"
            )
        split(folder / "small.parquet", folder / "small_files")
        spark = [sys.executable, "-c", REWRITE_WITH_SPARK, str(folder / "hits"), str(folder / "by_spark")]
        subprocess.run(spark, check=True, cwd=inputs.CACHE, stdout=sys.stderr)

    return {table.name: table for table in sorted(inputs.cached(f"wide-{scale:g}", generate).iterdir())}


def split(file: Path, folder: Path) -> None:
    """Into files of a hundred rows."""
    folder.mkdir()
    rows = pyarrow.parquet.read_table(file)
    for start in range(0, len(rows), 100):
        pyarrow.parquet.write_table(rows.slice(start, 100), folder / f"{start}.parquet")
    file.unlink()


def queries() -> dict[str, Query]:
    _, *parts = re.split(r"^-- name: (\w+)\n", Path(__file__).with_suffix(".sql").read_text("utf-8"), flags=re.M)
    texts = (text.split("-- duckdb\n") for text in parts[1::2])
    return {name: Query(text[0], text[-1]) for name, text in zip(parts[::2], texts, strict=True)}
