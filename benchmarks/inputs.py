"""The TPC-H tables and queries, generated or fetched once into the cache folder."""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ["VONK_BENCHMARK_CACHE"]).resolve()
QUERY_ARTIFACT = "org.apache.spark:spark-sql_2.13:4.1.2:jar:tests"


def quoted(path: Path) -> str:
    """A path as a string literal of DuckDB's."""
    return "'" + str(path).replace("'", "''") + "'"


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The folder `name`, filled by `make` the first time. A failed attempt leaves nothing behind."""
    folder = CACHE / name
    if not folder.exists():
        print(f"Making {folder}", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            partial = Path(scratch, name)
            partial.mkdir()
            make(partial)
            partial.rename(folder)
    return folder


def tables(scale: float) -> dict[str, Path]:
    """A folder of Snappy Parquet files for each table. DuckDB writes them, so the layout is not of Vonk's choosing."""

    def generate(folder: Path) -> None:
        with tempfile.TemporaryDirectory(dir=CACHE) as raw, duckdb.connect() as database:
            generator = Path(sys.executable).with_name("tpchgen-cli")
            subprocess.run([generator, "parquet", "-s", f"{scale:g}", "-o", raw], check=True, stdout=sys.stderr)
            database.execute("SET enable_progress_bar = false")
            for file in Path(raw).glob("*.parquet"):
                database.execute(
                    f"COPY (FROM {quoted(file)}) TO {quoted(folder / file.stem)}"
                    " (FORMAT parquet, ROW_GROUP_SIZE 500000, FILE_SIZE_BYTES '128MB')"
                )

    return {table.name: table for table in sorted(cached(f"tpch-{scale:g}", generate).iterdir())}


def queries(scale: float) -> dict[str, str]:
    """The 22 queries, as Apache Spark publishes them."""

    def fetch(folder: Path) -> None:
        copy = ["dependency:copy", f"-Dartifact={QUERY_ARTIFACT}", f"-DoutputDirectory={folder}"]
        subprocess.run(["mvn", "-q", "-B", *copy], check=True, cwd=CACHE, stdout=sys.stderr)

    with zipfile.ZipFile(next(cached("queries", fetch).glob("*.jar"))) as jar:
        texts = {f"q{number}": jar.read(f"tpch/q{number}.sql").decode() for number in range(1, 23)}
    # The specification divides this threshold by the scale.
    texts["q11"] = texts["q11"].replace("0.0001000000", f"{0.0001 / scale:.10f}")
    return texts
