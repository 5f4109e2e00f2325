"""Records Apache Spark's answers in the SQL test files, so that no expected value comes from Vonk.

Needs the full `pyspark` package (4.1) and a Java that it supports. docs/testing.md describes the file format.
Files named delta_* are recorded with Delta Lake, which changes what Spark does with other tables too: see --delta.
Those named spark35* are recorded, and no others, when the package is 3.5.
"""

import argparse
import difflib
import logging
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from pyspark import __version__
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import BinaryType, DataType, StringType

SQL_FOLDER = Path(__file__).resolve().parent.parent / "modules/engine/src/test/resources/sql"
WITH_DELTA: dict[str, Any] = {
    "spark.jars.packages": "io.delta:delta-spark_4.1_2.13:4.4.1",
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}
IS_SPARK_3 = __version__.startswith("3.5.")
OUTCOME_MARKS = ("= ", "| ", "> ", "! ")
WRITE = re.compile(r"WRITE (\w+)(?: PARTITIONED BY \(([^)]*)\))? AS\s(.*)", re.DOTALL)
SILENT_COMMANDS = ("CREATE", "DROP", "SET", "RESET", "INSERT", "ALTER", "USE", "TRUNCATE", "DECLARE")


def is_ordered(sql: str) -> bool:
    """Whether the outermost query has an ORDER BY."""
    outer = re.sub(r"'[^']*'", "", sql)
    while (shorter := re.sub(r"\([^()]*\)", "", outer)) != outer:
        outer = shorter
    return re.search(r"\bORDER\s+BY\b", outer, re.IGNORECASE) is not None


def cell(text: str | None, data_type: DataType) -> str:
    if text is None:
        return "NULL"
    if isinstance(data_type, BinaryType):
        return f"X'{text}'"
    text = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
    return f"'{text}'" if isinstance(data_type, StringType) else text


def result_lines(frame: DataFrame, ordered: bool) -> list[str]:
    fields = frame.schema.fields
    names = [f"c{position}" for position in range(len(fields))]
    texts = [
        F.hex(name) if isinstance(field.dataType, BinaryType) else F.col(name).cast("string")
        for name, field in zip(names, fields, strict=True)
    ]
    rows = [
        " | ".join(cell(text, field.dataType) for text, field in zip(row, fields, strict=True))
        for row in frame.toDF(*names).select(texts).collect()
    ]
    header = "= " + " | ".join(f"{field.name}: {field.dataType.simpleString().lower()}" for field in fields)
    return [header] + ([f"> {row}" for row in rows] if ordered else [f"| {row}" for row in sorted(rows)])


def outcome(spark: SparkSession, sql: str, folder: str) -> list[str]:
    sql = sql.replace("${folder}", folder)
    try:
        if write := WRITE.fullmatch(sql):
            name, partition_columns, query = write.groups()
            path = f"{folder}/{name}"
            spark.sql(query).write.partitionBy(re.findall(r"\w+", partition_columns or "")).parquet(path)
            spark.read.parquet(path).createOrReplaceTempView(name)
            return []
        frame = spark.sql(sql)
        return [] if sql.startswith(SILENT_COMMANDS) else result_lines(frame, is_ordered(sql))
    except PySparkException as error:
        return [f"! {error.getErrorClass() if IS_SPARK_3 else error.getCondition()}"]
    except Exception as error:
        # PySpark converts only some of the JVM's exceptions. The others name their condition in the message.
        condition = re.search(r"\[([A-Z][A-Z_.0-9]+)\]", str(error))
        if condition is None:
            raise RuntimeError(f"Spark named no error condition for: {sql}") from error
        return [f"! {condition[1]}"]


def recorded(spark: SparkSession, text: str) -> str:
    """`text` with Spark's outcome under each statement, in place of what stood there."""
    lines: list[str] = []
    statement: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        for line in text.splitlines():
            if not statement and line.startswith(OUTCOME_MARKS):
                continue
            if not statement and (not line or line.startswith("--")):
                if line or (lines and lines[-1]):
                    lines.append(line)
                continue
            lines.append(line)
            statement.append(line)
            if line.endswith(";"):
                answer = outcome(spark, "\n".join(statement).removesuffix(";"), folder)
                lines += [*answer, ""] if answer else []
                statement = []
    return "\n".join(lines).rstrip("\n") + "\n"


def empty_catalog(spark: SparkSession) -> None:
    for database in spark.catalog.listDatabases():
        if database.name != "default":
            spark.sql(f"DROP DATABASE {database.name} CASCADE")
    for table in spark.catalog.listTables():
        spark.sql(f"DROP {'VIEW' if table.tableType == 'VIEW' else 'TABLE'} {table.name}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: all SQL test files")
    parser.add_argument("--check", action="store_true", help="change nothing; show where Spark disagrees")
    parser.add_argument("--delta", action="store_true", help="record the delta_* files, and no others")
    arguments = parser.parse_args()

    warehouse = tempfile.TemporaryDirectory()
    spark = (
        SparkSession.builder.master("local[2]")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.sql.session.timeZone", "UTC")
        .config("spark.sql.warehouse.dir", warehouse.name)
        .config(map=WITH_DELTA if arguments.delta else {})
        .getOrCreate()
    )
    spark.sparkContext.setLogLevel("OFF")
    logging.disable(logging.ERROR)

    differs = False
    for path in arguments.files or sorted(SQL_FOLDER.glob("*.sql")):
        if path.name.startswith("delta_") != arguments.delta or path.name.startswith("spark35") != IS_SPARK_3:
            continue
        before = path.read_text(encoding="utf-8")
        session = spark.newSession()
        after = recorded(session, before)
        empty_catalog(spark)
        if arguments.check:
            differs |= before != after
            sys.stdout.writelines(
                difflib.unified_diff(before.splitlines(True), after.splitlines(True), str(path), "Spark")
            )
        elif before != after:
            path.write_text(after, encoding="utf-8")
            print(f"recorded {path}", flush=True)
    return 1 if differs else 0


if __name__ == "__main__":
    sys.exit(main())
