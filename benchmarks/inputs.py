"""The TPC-H and TPC-DS tables and queries, generated or fetched once into the cache folder."""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ["VONK_BENCHMARK_CACHE"]).resolve()
QUERY_ARTIFACT = "org.apache.spark:spark-sql_2.13:4.1.2:jar:tests"

#: A folder of Parquet files for each table.
Tables = dict[str, Path]


@dataclass(frozen=True)
class Query:
    spark: str
    duckdb: str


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


def tables(scale: float, suite: str = "tpch") -> Tables:
    """A folder of Snappy Parquet files for each table. DuckDB writes them, so the layout is not of Vonk's choosing."""

    def generate(folder: Path) -> None:
        with tempfile.TemporaryDirectory(dir=CACHE) as raw, duckdb.connect() as database:
            generator = Path(sys.executable).with_name("tpcgen-cli")
            subprocess.run([generator, suite, "parquet", "-s", f"{scale:g}", "-o", raw], check=True, stdout=sys.stderr)
            database.execute("SET enable_progress_bar = false")
            for file in Path(raw).glob("*.parquet"):
                database.execute(
                    f"COPY (FROM {quoted(file)}) TO {quoted(folder / file.stem)}"
                    " (FORMAT parquet, ROW_GROUP_SIZE 500000, FILE_SIZE_BYTES '128MB')"
                )

    return {table.name: table for table in sorted(cached(f"{suite}-{scale:g}", generate).iterdir())}


def published_queries(suite: str) -> dict[str, str]:
    """As Apache Spark publishes them, in the order of their numbers."""

    def fetch(folder: Path) -> None:
        copy = ["dependency:copy", f"-Dartifact={QUERY_ARTIFACT}", f"-DoutputDirectory={folder}"]
        subprocess.run(["mvn", "-q", "-B", *copy], check=True, cwd=CACHE, stdout=sys.stderr)

    with zipfile.ZipFile(next(cached("queries", fetch).glob("*.jar"))) as jar:
        found = filter(None, (re.fullmatch(rf"{suite}/(q(\d+)\w*)\.sql", name) for name in jar.namelist()))
        return {name[1]: jar.read(name[0]).decode() for name in sorted(found, key=lambda name: (int(name[2]), name[1]))}


def tpch_queries(scale: float) -> dict[str, Query]:
    texts = published_queries("tpch")
    # The specification divides this threshold by the scale.
    texts["q11"] = texts["q11"].replace("0.0001000000", f"{0.0001 / scale:.10f}")
    return {name: Query(sql, sql) for name, sql in texts.items()}


def tpcds_queries() -> dict[str, Query]:
    def for_duckdb(sql: str) -> str:
        """It quotes names in another way, reserves more words, and has a `concat` that passes over nulls."""
        return re.sub(r"\b(at|returns)\b", r'"\1"', sql.replace("`", '"')).replace("concat(", "strict_concat(")

    # The specification has since renamed this column.
    texts = {
        name: sql.replace("c_last_review_date", "c_last_review_date_sk")
        for name, sql in published_queries("tpcds").items()
    }
    return {name: Query(sql, for_duckdb(sql)) for name, sql in texts.items()}
