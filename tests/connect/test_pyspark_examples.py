"""The examples in the docstrings of the installed PySpark package.

Those named in known_failures.txt must fail, so that the list shrinks whenever one starts to pass.
"""

import doctest
import importlib
import io
import re
from pathlib import Path

import pyspark
import pytest

MODULES = [
    *("functions.builtin", "dataframe", "column", "group", "window", "readwriter", "catalog", "session", "conf"),
    *("udf", "udtf", "merge", "observation", "tvf", "table_arg", "types"),
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.IGNORE_EXCEPTION_DETAIL | doctest.FAIL_FAST
LINES = Path(__file__).with_name("known_failures.txt").read_text().splitlines()
KNOWN_FAILURES = {line for line in LINES if line and not line.startswith("#")}
# The first expects two files with random names to be read in one order. The others read a file of Spark's source tree.
LEFT_OUT = {
    "readwriter.DataFrameWriter.mode",
    "functions.builtin.input_file_block_length",
    "functions.builtin.input_file_block_start",
}

pytestmark = pytest.mark.skipif(
    not pyspark.__version__.startswith("4.1."), reason="the examples of PySpark 4.1 are the ones to match"
)


def examples():
    for module in MODULES:
        for test in doctest.DocTestFinder().find(importlib.import_module(f"pyspark.sql.{module}")):
            name = test.name.removeprefix("pyspark.sql.")
            # One that starts or stops a session of its own would not be talking to our server.
            source = "".join(each.source for each in test.examples)
            if source and name not in LEFT_OUT and not re.search(r"\.builder|\.stop\(", source):
                marks = [pytest.mark.xfail(strict=True, reason="known failure")] if name in KNOWN_FAILURES else []
                yield pytest.param(test, id=name, marks=marks)


@pytest.fixture
def empty_catalog(spark):
    yield
    spark.catalog.setCurrentDatabase("default")
    for (database,) in spark.sql("SHOW DATABASES").collect():
        if database != "default":
            spark.sql(f"DROP DATABASE `{database}` CASCADE")
    for table in spark.catalog.listTables():
        spark.sql(f"DROP {'VIEW' if table.tableType in ('VIEW', 'TEMPORARY') else 'TABLE'} `{table.name}`")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.usefixtures("empty_catalog")
@pytest.mark.parametrize("example", list(examples()))
def test_example(example, spark, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPARK_CONNECT_MODE_ENABLED", "1")
    spark.client.set_retry_policies([])
    spark.conf.set("spark.default.parallelism", "2")
    spark.conf.set("spark.sql.sources.default", "parquet")
    example.globs["spark"] = spark
    report = io.StringIO()
    assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, out=report.write).failed, report.getvalue()
