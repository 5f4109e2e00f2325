"""Values and schemas on their way to the server and back."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyspark.sql import Row
from pyspark.sql import functions as F
from pyspark.sql.types import StructType, VariantVal

VALUES = [
    ("BOOLEAN", True),
    ("TINYINT", -128),
    ("SMALLINT", -32768),
    ("INT", 2**31 - 1),
    ("BIGINT", -(2**63)),
    ("FLOAT", 1.5),
    ("DOUBLE", -1e300),
    ("DECIMAL(9,2)", Decimal("-1234567.89")),
    ("DECIMAL(38,10)", Decimal("-1234567890123456789012345678.0123456789")),
    ("STRING", "vonk ⚡"),
    ("BINARY", b"\x00\xff"),
    ("DATE", date(1969, 12, 31)),
    ("TIMESTAMP", datetime(2024, 2, 29, 23, 59, 59, 999999)),
    ("TIMESTAMP_NTZ", datetime(1901, 1, 1, 0, 0, 0, 1)),
    ("INTERVAL DAY TO SECOND", timedelta(days=-3, microseconds=5)),
    ("INTERVAL HOUR", timedelta(hours=30)),
    ("VOID", None),
    ("ARRAY<ARRAY<INT>>", [[1, None], [], None]),
    ("MAP<STRING, ARRAY<STRING>>", {"a": ["x"], "b": None}),
    ("STRUCT<a: INT, b: STRUCT<c: STRING>>", Row(a=None, b=Row(c="x"))),
]


@pytest.mark.parametrize(("type_name", "value"), VALUES)
def test_a_column_comes_back_as_it_went(spark, type_name, value):
    df = spark.createDataFrame([(value,), (None,), (value,)], f"v {type_name}").limit(10)
    assert df.schema[0].dataType.simpleString() == type_name.lower().replace(": ", ":").replace(", ", ",")
    assert [row.v for row in df.collect()] == [value, None, value]
    df.toArrow().validate(full=True)


@pytest.mark.parametrize("value", [value for _, value in VALUES if not isinstance(value, list | dict | Row)])
def test_a_literal_comes_back_as_it_went(spark, value):
    assert spark.range(1).select(F.lit(value)).first()[0] == value


def test_a_decimal_literal_has_the_type_that_spark_gives_it(spark):
    assert spark.range(1).select(F.lit(Decimal("1.50")).alias("d")).dtypes == [("d", "decimal(10,2)")]


def test_pandas_and_numpy(spark):
    frame = pd.DataFrame({"n": [1, 2], "x": [0.5, 1.5], "s": ["a", None], "t": pd.to_datetime(["2024-03-31", None])})
    spark.conf.set("spark.sql.session.timeZone", "Europe/Amsterdam")
    pd.testing.assert_frame_equal(spark.createDataFrame(frame).toPandas(), frame)
    assert spark.createDataFrame(np.array([[1, 2]], dtype=np.int16)).dtypes == [("_1", "smallint"), ("_2", "smallint")]


def test_arrow_with_large_types(spark):
    spark.conf.set("spark.sql.execution.arrow.useLargeVarTypes", "true")
    table = pa.table({"s": ["a", None, "ccc"], "t": pa.array([0, 1, None], pa.timestamp("us", UTC))}).slice(1)
    assert spark.createDataFrame(table).toArrow().to_pylist() == table.to_pylist()


def test_repeated_names(spark):
    assert spark.createDataFrame([(1, (2, 3))], "a INT, a STRUCT<b: INT, b: INT>").first() == (1, (2, 3))


def test_no_rows_and_a_bare_type(spark):
    assert spark.createDataFrame([], "a INT NOT NULL").schema.simpleString() == "struct<a:int>"
    assert spark.createDataFrame([1, 2], "int").collect() == [Row(value=1), Row(value=2)]
    assert spark.createDataFrame([], StructType()).count() == 0


def test_large_local_data_is_uploaded_in_pieces(spark):
    spark.conf.set("spark.sql.session.localRelationChunkSizeBytes", 1 << 20)
    frame = pd.DataFrame({"n": np.arange(300_000), "s": [f"row {n}" for n in range(300_000)]})
    pd.testing.assert_frame_equal(spark.createDataFrame(frame, "n BIGINT, s STRING").toPandas(), frame)


def test_a_result_of_many_batches_keeps_its_order(spark):
    assert np.array_equal(spark.range(3_000_000).toArrow()["id"].to_numpy(), np.arange(3_000_000))


def test_print_schema(spark, capsys):
    df = spark.createDataFrame([], "a ARRAY<STRUCT<b: INT NOT NULL>>, m MAP<BIGINT, DECIMAL(4,1)>, i INTERVAL DAY")
    df.printSchema()
    assert capsys.readouterr().out.splitlines() == [
        "root",
        " |-- a: array (nullable = true)",
        " |    |-- element: struct (containsNull = true)",
        " |    |    |-- b: integer (nullable = false)",
        " |-- m: map (nullable = true)",
        " |    |-- key: long",
        " |    |-- value: decimal(4,1) (valueContainsNull = true)",
        " |-- i: interval day (nullable = true)",
        "",
    ]


def test_variants_are_encoded_as_the_client_encodes_them(spark):
    texts = ['{"a":[1,2.5,"x",null],"b":{"c":true}}', "[" + ",".join(map(str, range(300))) + "]", "null"]
    rows = [(text, VariantVal.parseJson(text), [VariantVal.parseJson(text), None]) for text in texts]
    df = spark.createDataFrame([*rows, (None, None, None)], "text STRING, v VARIANT, vs ARRAY<VARIANT>")
    got = df.select(F.to_json("v"), F.parse_json("text"), "vs").collect()
    assert [(row[0], row[1].toJson(), row[2][0].toJson()) for row in got[:-1]] == [(text,) * 3 for text in texts]
    assert got[-1] == (None, None, None)
