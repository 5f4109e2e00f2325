"""A made-up web log and the queries of `wide.sql`: the shapes of data and of work that the TPC suites lack."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow.parquet

import inputs
from inputs import quoted

HITS_PER_SCALE = 5_000_000
SMALL_FILES_PER_SCALE = 10_000

#: `pick` is a whole number below n, and `share` a fraction below 1. Both depend on the row and the salt alone.
MACROS = """
CREATE MACRO pick(i, salt, n) AS (hash(i * 64 + salt) % n)::BIGINT;
CREATE MACRO share(i, salt) AS pick(i, salt, 1000000007) / 1000000007;
CREATE MACRO skewed(i, salt, n) AS floor(pow(n, share(i, salt)))::BIGINT;
CREATE MACRO word(n) AS ['red', 'garden', 'phone', 'café', 'winter', 'cheap', 'travel', 'news', 'music', 'Straße', 'book',
    'shoes', 'map', 'weather', 'recipe', 'film', 'bank'][1 + n % 17] || CASE WHEN n < 17 THEN '' ELSE hex(n // 17) END;
"""
HITS = """
SELECT i AS hit_id, make_timestamp(1735689600000000 + i * (7776000000000 // $rows) + pick(i, 1, 1000000)) AS at_time,
    at_time::DATE AS day, skewed(i, 2, $rows // 5) AS user_id, (hash(i // 3) >> 1)::BIGINT AS visit_id,
    skewed(i, 3, $rows // 2) AS page_id,
    'https://' || word(pick(page_id, 4, 900)) || '.example/' || word(pick(page_id, 5, 40)) || '/'
        || md5(page_id::VARCHAR) || '?page=' || page_id % 50 AS url,
    CASE WHEN pick(i, 6, 3) > 0 THEN 'https://' || word(skewed(i, 7, 20000)) || '.example/' || word(pick(i, 8, 90)) END
        AS referrer,
    concat_ws(' ', word(pick(page_id, 9, 3000)), word(pick(page_id, 10, 300)), word(pick(page_id, 11, 17))) AS title,
    CASE WHEN pick(i, 12, 8) = 0 THEN word(skewed(i, 13, 50000)) || ' ' || word(skewed(i, 14, 200)) ELSE '' END AS phrase,
    'Browser/' || skewed(i, 15, 120) || '.0 (compatible; engine 537.36; like a browser) Platform/' || pick(i, 16, 5) AS agent,
    chr(65 + (skewed(user_id, 17, 200) % 26)::INT) || chr(65 + (skewed(user_id, 17, 200) // 26)::INT) AS country,
    skewed(user_id, 18, 5000)::INT AS region,
    concat_ws('.', 10, pick(user_id, 19, 256), pick(user_id, 20, 256), pick(i, 21, 4)) AS address,
    [200, 200, 200, 200, 200, 304, 404, 500][1 + pick(i, 22, 8)]::SMALLINT AS status, skewed(i, 23, 5000000)::INT AS size,
    CASE WHEN pick(i, 24, 10) > 0 THEN -200 * ln(1 - share(i, 25)) END AS latency, share(i, 26) AS score,
    CASE WHEN pick(i, 27, 4) = 0 THEN (pick(i, 28, 100000) / 100)::DECIMAL(12, 2) END AS price, pick(i, 29, 3) = 0 AS mobile,
    '{"item":' || pick(i, 30, 100000) || ',"cart":{"kind":"' || word(pick(i, 31, 30)) || '","lines":' || pick(i, 32, 9)
        || '},"note":"' || word(pick(i, 33, 9000)) || '"}' AS payload,
    CASE WHEN pick(i, 34, 20) = 0 THEN repeat(title || ' ' || md5(i::VARCHAR) || ' ', 5 + pick(i, 35, 25)) END AS body,
    [word(pick(i + k, 36, 500)) FOR k IN range(pick(i, 37, 5))] AS tags,
    [pick(i + k, 38, 1000)::INT FOR k IN range(pick(i, 39, 7))] AS steps,
    {width: (320 * (1 + pick(i, 40, 8)))::INT, height: (240 + pick(i, 41, 1200))::INT, maker: word(pick(i, 42, 60))} AS screen
FROM range($rows) t(i)
"""
USERS = """
SELECT i AS user_id, 'user-' || md5(i::VARCHAR) AS login, word(pick(i, 1, 25)) AS plan, pick(i, 2, 80)::INT + 15 AS age,
    DATE '2015-01-01' + pick(i, 3, 3650)::INT AS joined, skewed(i, 4, 5000)::INT AS home
FROM range($rows // 5) t(i)
"""
OFFERS = """
SELECT i AS offer_id, pick(i, 1, 5000)::INT AS region, pick(i, 2, 4000000)::INT AS smallest,
    smallest + pick(i, 3, 400)::INT AS largest, share(i, 4) AS weight
FROM range(20000) t(i)
"""
REWRITE_WITH_SPARK = """
import sys
from pyspark.sql import SparkSession
spark = SparkSession.builder.master("local[*]").config("spark.ui.enabled", "false").config("spark.driver.memory", "4g")
rows = spark.getOrCreate().read.parquet(sys.argv[1]).select("user_id", "day", "url", "country", "size", "latency", "price")
rows.write.parquet(sys.argv[2], compression="zstd")
"""


@dataclass(frozen=True)
class Query:
    spark: str
    duckdb: str


def tables(scale: float) -> dict[str, Path]:
    def generate(folder: Path) -> None:
        def sized(sql: str) -> str:
            return sql.replace("$rows", str(int(HITS_PER_SCALE * scale)))

        with duckdb.connect() as database:
            database.execute("SET enable_progress_bar = false;" + MACROS)
            for name, sql in {"hits": HITS, "users": USERS, "offers": OFFERS}.items():
                database.execute(f"COPY ({sized(sql)}) TO {quoted(folder / name)} (FORMAT parquet, FILE_SIZE_BYTES '256MB')")
            database.execute(
                f"COPY (SELECT hit_id, user_id, country, size, latency FROM {quoted(folder / 'hits/*.parquet')}"
                f" WHERE hit_id < {int(100 * SMALL_FILES_PER_SCALE * scale)}) TO {quoted(folder / 'small.parquet')}"
            )
        split(folder / "small.parquet", folder / "small_files")
        spark = [sys.executable, "-c", REWRITE_WITH_SPARK, folder / "hits", folder / "by_spark"]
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
