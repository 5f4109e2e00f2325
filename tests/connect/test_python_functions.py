"""Python functions of every kind, through the stock client."""

import datetime
from collections.abc import Iterator
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyspark
import pytest
from pyspark import TaskContext
from pyspark.errors import AnalysisException, PySparkException, PythonException
from pyspark.sql import Row, Window
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, IntegerType, StructType


def rows(frame):
    return [tuple(row) for row in frame.collect()]


def column(frame):
    return [row[0] for row in frame.collect()]


@pytest.fixture(params=["usual", "awkward"])
def sales(spark, request):
    if request.param == "awkward":
        for key, value in {"exchange.forceDisk": "true", "batchSize": "3", "optimizer.enabled": "false"}.items():
            spark.conf.set(f"spark.vonk.{key}", value)
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", "2")
    return spark.createDataFrame([("a", 1), ("b", 10), ("a", 2), (None, 7), ("a", 4), ("b", 20)], "k string, v int")


@pytest.mark.parametrize("kind", ["plain", "useArrow", "pandas", "arrow"])
def test_values_come_back_as_they_went(spark, kind):
    values = {
        "boolean": True,
        "tinyint": -3,
        "bigint": 5,
        "float": 0.5,
        "string": "é",
        "binary": b"\0x",
        "decimal(30, 2)": Decimal("1.25"),
        "date": datetime.date(2024, 2, 29),
        "timestamp": datetime.datetime(2024, 3, 1, 2, 3, 4, 5),
        "timestamp_ntz": datetime.datetime(2024, 3, 1, 2, 3, 4, 5),
        "interval day to second": datetime.timedelta(1, 2, 3),
        "array<string>": ["a", None],
        "map<string, array<int>>": {"k": [1]},
        "array<struct<a: int, b: string>>": [Row(a=1, b=None)],
    }
    spark.conf.set("spark.sql.session.timeZone", "Asia/Tokyo")
    frame = spark.createDataFrame(
        [[None] * len(values), list(values.values())], ", ".join(f"c{i} {name}" for i, name in enumerate(values))
    ).coalesce(1)
    make = {
        "plain": lambda name: F.udf(lambda value: value, name),
        "useArrow": lambda name: F.udf(lambda value: value, name, useArrow=True),
        "pandas": lambda name: F.pandas_udf(lambda value: value, name),
        "arrow": lambda name: F.arrow_udf(lambda value: value, name),
    }[kind]
    assert rows(frame.select(*(make(name)(f"c{i}") for i, name in enumerate(values)))) == rows(frame)


def test_results_are_coerced(spark):
    cases = [
        (1.5, "int", None),
        (True, "int", None),
        (1, "double", None),
        (2**32 + 5, "int", 5),
        (2**70, "bigint", None),
        (True, "string", "true"),
        ([1, "a", None], "string", "[1, a, null]"),
        (1e10, "string", "1.0E10"),
        (Decimal("1.005"), "decimal(3, 2)", Decimal("1.01")),
        (Decimal("100"), "decimal(3, 2)", None),
        ((1, "x"), "array<int>", [1, None]),
        ({"b": 2}, "a int, b int", Row(a=None, b=2)),
    ]
    calls = [F.udf(lambda value=value: value, name)() for value, name, _ in cases]
    assert rows(spark.range(1).select(*calls)) == [tuple(expected for _, _, expected in cases)]
    assert column(spark.range(1).select(F.udf(lambda text: text)(F.expr("string(x'61ff')")))) == ["a\ufffd"]
    with pytest.raises(PythonException, match="not nullable"):
        spark.range(1).select(F.udf(lambda: [None], ArrayType(IntegerType(), False))()).collect()


def test_rows_stay_with_their_results_over_many_batches(spark):
    @F.pandas_udf("long")
    def late(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
        yield pd.concat(list(batches)) * 3

    text = F.udf(lambda i: f"n{i}")
    frame = spark.range(0, 100_000, 1, 2).select("id", text(late("id")).alias("text"))
    assert frame.where("text = concat('n', id * 3)").count() == 100_000


def test_a_batch_size_that_is_set_is_kept(spark):
    sizes = spark.range(0, 25_000, 1, 1).select(F.pandas_udf(lambda s: s * 0 + len(s), "long")("id")).distinct()
    assert column(sizes) == [25_000]
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", "10000")
    assert sorted(column(sizes)) == [5_000, 10_000]


def test_nested_calls_share_a_worker(spark):
    plus, times = F.udf(lambda a, b: a + b, "long"), F.pandas_udf(lambda a, b: a * b, "long")
    i = F.col("id")
    inner = plus(i, F.lit(1))
    frame = spark.range(3).select(plus(times(i, inner), inner), F.when(i > 0, times(inner, i)))
    assert rows(frame) == [(1, None), (4, 2), (9, 6)]
    assert frame._explain_string().count("ArrowEvalPython") == 1
    assert column(spark.range(3).select(times(inner + 1, inner))) == [2, 6, 12]


def test_guards_hold_and_calls_are_not_repeated(spark, tmp_path):
    log = tmp_path / "calls"

    @F.udf("double")
    def inverse(i):
        with log.open("a") as out:
            out.write("x")
        return 1 / i

    def calls(frame):
        log.write_text("")
        return column(frame), len(log.read_text())

    ids, i = spark.range(3), F.col("id")
    assert calls(ids.select(F.when(i > 0, inverse(i)))) == ([None, 1, 0.5], 2)
    assert calls(ids.where((i == 0) | inverse(i).between(0.7, 1))) == ([0, 1], 2)
    assert calls(ids.where(i > 0).select(inverse(i).alias("x")).where("x < 1 AND x > 0")) == ([0.5], 2)
    others = ids.withColumnRenamed("id", "other")
    assert calls(ids.where(inverse(i + 1) < 1).join(others, i == F.col("other")).orderBy(i)) == ([1, 2], 3)
    either = ((inverse(i + 1) < 1) & (F.col("other") == 0)) | ((i == 9) & (F.col("other") == 1))
    assert calls(ids.join(others, i == F.col("other") + 1).where(either)) == ([1], 2)
    assert calls(ids.select(inverse(F.lit(2)))) == ([0.5] * 3, 3)
    assert calls(ids.withColumn("unused", inverse(i)).select("id")) == ([0, 1, 2], 0)


def test_a_name_like_those_of_pandas_on_spark(spark):
    spark.udf.register("pandas_plus_one", lambda v: v + 1, "long")
    assert column(spark.range(1).select(F.call_udf("pandas_plus_one", "id"))) == [1]
    with pytest.raises(PySparkException, match="pandas-on-Spark"):
        spark.range(1).select(F.call_udf("pandas_product", "id")).collect()


def test_calls_in_every_clause(spark, sales):
    spark.udf.register("Scaled", lambda v, by=1: v * by, "int")
    sales.createOrReplaceTempView("sales")
    assert spark.sql("SELECT scaled(v) FROM sales").columns == ["Scaled(v)"]
    query = """SELECT scaled(v % 2), sum(scaled(v, by => 10)) FROM sales
        GROUP BY scaled(v % 2) HAVING scaled(count(*)) > 0 ORDER BY 1"""
    assert rows(spark.sql(query)) == [(0, 360), (1, 80)]
    join = "SELECT a.v, b.v FROM sales a {} JOIN sales b ON {} ORDER BY 1"
    assert rows(spark.sql(join.format("", "scaled(a.v, b.v) = 14"))) == [(2, 7), (7, 2)]
    assert rows(spark.sql(join.format("LEFT", "scaled(a.v, 5) = b.v")))[:3] == [(1, None), (2, 10), (4, 20)]
    assert column(sales.orderBy(F.expr("scaled(v, -1)")).select("v")) == [20, 10, 7, 4, 2, 1]
    largest = "SELECT v FROM sales a WHERE v = (SELECT max(scaled(v)) FROM sales WHERE k = a.k) ORDER BY v"
    assert column(spark.sql(largest)) == [4, 20]
    with pytest.raises(AnalysisException, match="PYTHON_UDF_IN_ON_CLAUSE"):
        spark.sql(join.format("LEFT", "scaled(a.v, b.v) = 14")).collect()
    with pytest.raises(AnalysisException, match="LAMBDA_FUNCTION_WITH_PYTHON_UDF"):
        spark.sql("SELECT transform(array(v), x -> scaled(x)) FROM sales").collect()


def test_aggregates_and_windows(sales):
    @F.pandas_udf("long")
    def total(v: pd.Series) -> int:
        return v.sum()

    @F.arrow_udf("long")
    def arrow_total(v: pa.Array) -> int:
        return pc.sum(v, min_count=0)

    assert rows(sales.groupBy("k").agg(total("v"), arrow_total("v") + 1).orderBy("k")) == [
        (None, 7, 8),
        ("a", 7, 8),
        ("b", 30, 31),
    ]
    by_key = Window.partitionBy("k")
    ordered = by_key.orderBy("v")
    windows = [by_key, ordered, ordered.rowsBetween(1, 2), ordered.rangeBetween(-2, 0), Window.orderBy("v")]
    ours, arrow, expected = (
        rows(sales.select("v", *(F.coalesce(each("v").over(window), F.lit(0)) for window in windows)).orderBy("v"))
        for each in (total, arrow_total, F.sum)
    )
    assert ours == arrow == expected


@pytest.mark.skipif(pyspark.__version__.startswith("4.1."), reason="this client has no aggregates over iterators")
def test_aggregates_over_iterators(sales):
    @F.pandas_udf("long")
    def squares(batches: Iterator[tuple[pd.Series, pd.Series]]) -> int:
        return sum((a * b).sum() for a, b in batches)

    assert sorted(column(sales.groupBy("k").agg(squares("v", "v")).drop("k"))) == [21, 49, 500]


def test_groups_and_partitions(spark, sales):
    def keyed(key, group):
        return pd.DataFrame({"v": [list(group.v)], "k": key})

    def pieces(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        yield pa.record_batch({"n": [sum(map(len, batches))]})

    def sizes(key, left, right):
        return pd.DataFrame([(key[0], len(left), right.w.sum())])

    groups = sales.groupBy("k")
    expected = [(None, [7]), ("a", [1, 2, 4]), ("b", [10, 20])]
    assert rows(groups.applyInPandas(keyed, "k string, v array<int>").orderBy("k")) == expected
    assert sorted(column(groups.applyInArrow(pieces, "n long"))) == [1, 2, 3]
    other = spark.createDataFrame([("a", 5), ("z", 6)], "j string, w long").groupBy("j")
    both = groups.cogroup(other).applyInPandas(sizes, "k string, n int, w long").orderBy("k")
    assert rows(both) == [(None, 1, 0), ("a", 3, 5), ("b", 2, 0), ("z", 0, 6)]
    assert column(spark.range(0, 9, 1, 3).mapInArrow(pieces, "n long")) == [3, 3, 3]
    assert column(sales.mapInPandas(lambda frames: (each[each.v > 9] for each in frames), "v int")) == [10, 20]
    with pytest.raises(PythonException, match="Missing: w. Unexpected: v"):
        groups.applyInPandas(lambda group: group, "k string, w int").collect()
    partition = F.udf(lambda: TaskContext.get().partitionId(), "int")
    assert column(spark.range(0, 4, 1, 2).select(partition())) == [0, 0, 1, 1]


def test_a_limit_ends_an_endless_function(spark):
    def endless(_):
        while True:
            yield pd.DataFrame({"n": range(1000)})

    assert column(spark.range(1).coalesce(1).mapInPandas(endless, "n long").limit(2)) == [0, 1]


def test_table_functions(spark, sales):
    from pyspark.sql.udtf import AnalyzeResult, OrderingColumn, PartitioningColumn

    @F.udtf(returnType="n int")
    class Below:
        def eval(self, end):
            yield from ((n,) for n in range(end))

    @F.udtf
    class Listed:
        def __init__(self):
            self.seen = []

        @staticmethod
        def analyze(table, name):
            schema = StructType().add(name.value, ArrayType(table.dataType["v"].dataType))
            return AnalyzeResult(schema, partitionBy=[PartitioningColumn("k")], orderBy=[OrderingColumn("v", False)])

        def eval(self, table, name):
            self.seen.append(table.v)

        def terminate(self):
            yield (self.seen,)

    @F.arrow_udtf(returnType="n long")
    class Counted:
        def __init__(self):
            self.count = 0

        def eval(self, batch):
            self.count += batch.num_rows

        def terminate(self):
            yield pa.table({"n": [self.count]})

    sales.createOrReplaceTempView("sales")
    for name, function in {"below": Below, "listed": Listed, "counted": Counted}.items():
        spark.udtf.register(name, function)
    assert column(Below(F.lit(3))) == [0, 1, 2]
    lateral = "SELECT id, n FROM range(3) LEFT JOIN LATERAL below(id) ORDER BY 1, 2"
    assert rows(spark.sql(lateral)) == [(0, None), (1, 0), (2, 0), (2, 1)]
    assert sorted(column(spark.sql("SELECT vs FROM listed(TABLE(sales), name => 'vs')"))) == [[4, 2, 1], [7], [20, 10]]
    assert sorted(column(spark.sql("SELECT * FROM counted(TABLE(sales) PARTITION BY k)"))) == [1, 2, 3]
    assert column(Counted(sales.asTable().withSinglePartition())) == [6]
    with pytest.raises(AnalysisException, match="FAILED_TO_ANALYZE_IN_PYTHON"):
        spark.sql("SELECT * FROM listed(1, 2)").collect()


def test_an_error_has_only_the_users_frames(spark):
    def fragile(i):
        raise KeyError(f"no {i}")

    with pytest.raises(PythonException) as caught:
        spark.range(1).select(F.udf(fragile)("id")).collect()
    traceback = str(caught.value).split("Traceback (most recent call last):\n")[1].splitlines()
    assert "in fragile" in traceback[0]
    assert traceback[1:] == ['    raise KeyError(f"no {i}")', "KeyError: 'no 0'"]
    with pytest.raises(PythonException, match="was given 4 and returned 1"):
        spark.range(0, 4, 1, 1).select(F.pandas_udf(lambda s: s[:1], "long")("id")).collect()
