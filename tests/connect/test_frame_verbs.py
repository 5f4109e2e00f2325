"""The DataFrame operations that have no SQL, where PySpark's own examples leave something out."""

import pytest
from pyspark import StorageLevel
from pyspark.errors import PySparkException
from pyspark.sql import Observation
from pyspark.sql import functions as F
from pyspark.sql.types import IntegerType, StructField, StructType


def rows(frame):
    return [tuple(row) for row in frame.collect()]


def test_a_cached_frame_is_computed_once_and_serves_the_queries_on_top_of_it(spark):
    frame = spark.range(6, numPartitions=3).select("id", F.current_timestamp().alias("at")).cache()
    first = rows(frame)
    assert rows(frame.where("id > 3")) == first[4:]
    assert rows(frame.select(F.spark_partition_id())) == [(0,), (0,), (1,), (1,), (2,), (2,)]
    assert frame.storageLevel == StorageLevel.MEMORY_AND_DISK_DESER
    assert rows(frame.unpersist()) != first


def test_a_cached_table_sees_new_rows(spark):
    spark.sql("CREATE TABLE cached_numbers USING parquet AS SELECT 1 AS n")
    try:
        spark.sql("CACHE TABLE cached_numbers")
        assert spark.catalog.isCached("cached_numbers")
        spark.sql("INSERT INTO cached_numbers VALUES (2)")
        assert rows(spark.sql("SELECT sum(n) FROM cached_numbers")) == [(3,)]
    finally:
        spark.sql("DROP TABLE cached_numbers")


def test_a_checkpoint_outlives_its_files(spark, tmp_path):
    path = str(tmp_path / "numbers")
    spark.range(3).write.parquet(path)
    read = spark.read.parquet(path)
    assert all(name.startswith("file:") for name in read.inputFiles())
    kept = read.checkpoint()
    spark.range(0).write.mode("overwrite").parquet(path)
    assert sorted(rows(kept)) == [(0,), (1,), (2,)]


def test_metrics_are_observed_on_a_write_that_replaces_its_input(spark, tmp_path):
    path = str(tmp_path / "numbers")
    spark.range(4).write.parquet(path)
    observation = Observation()
    observed = spark.read.parquet(path).observe(observation, F.sum("id").alias("total"))
    observed.where("id < 2").write.mode("overwrite").parquet(path)
    assert observation.get == {"total": 6}


def test_missing_values_include_nan_and_repeated_names(spark):
    frame = spark.createDataFrame([(float("nan"), None, None), (1.5, 2, "x")], "a double, b int, c string")
    assert rows(frame.toDF("a", "a", "c").fillna(7.9)) == [(7.9, 7, None), (1.5, 2, "x")]
    assert rows(frame.dropna(how="all")) == [(1.5, 2, "x")]
    assert rows(frame.dropna().replace(2, 3)) == [(1.5, 3, "x")]


def test_describe_and_summary(spark):
    frame = spark.createDataFrame([(1, "a", True), (3, "4", None), (None, None, False)], "n int, s string, b boolean")
    assert rows(frame.describe()) == [
        ("count", "2", "2"),
        ("mean", "2.0", "4.0"),
        ("stddev", "1.4142135623730951", None),
        ("min", "1", "4"),
        ("max", "3", "a"),
    ]
    with pytest.raises(PySparkException, match="UNRECOGNIZED_STATISTIC"):
        frame.summary("middle").collect()


def test_metadata_follows_its_column(spark):
    schema = StructType([StructField("n", IntegerType(), metadata={"unit": "kg", "digits": [1, 2.5]})])
    frame = spark.createDataFrame([(1,)], schema).where("n > 0").withColumnRenamed("n", "m")
    assert frame.schema["m"].metadata == schema["n"].metadata


def test_html_keeps_values_as_text(spark):
    spark.conf.set("spark.sql.repl.eagerEval.enabled", "true")
    assert "<td>&lt;b&gt;&amp;</td>" in spark.sql("SELECT '<b>&'")._repr_html_()


def test_ranges_hold_neighbouring_keys(spark):
    placed = spark.range(100_000).repartitionByRange(4, F.desc("id")).groupBy(F.spark_partition_id().alias("p"))
    bounds = rows(placed.agg(F.max("id"), F.min("id")).orderBy("p"))
    assert [bound[0] for bound in bounds] == [0, 1, 2, 3]
    assert all(earlier[2] == later[1] + 1 for earlier, later in zip(bounds, bounds[1:], strict=False))
