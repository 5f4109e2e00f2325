"""Grouping sets, reshaping, lateral joins, samples and hints through DataFrames."""

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import functions as F


@pytest.fixture
def sales(spark):
    rows = [("north", 2024, 10), ("north", 2023, 20), ("south", 2023, 7), ("south", None, 1)]
    return spark.createDataFrame(rows, "region STRING, year INT, amount INT")


def tuples(df):
    return [tuple(row) for row in df.collect()]


def ids(df):
    return [row.id for row in df.collect()]


def test_rollup_cube_and_grouping_sets(sales):
    totals = sales.rollup(sales.region).agg(F.sum("amount")).orderBy(F.grouping("region"), sales.region)
    assert tuples(totals) == [("north", 30), ("south", 8), (None, 38)]
    levels = sales.cube("region", "year").agg(F.grouping_id().alias("level")).groupBy("level").count()
    assert sorted(tuples(levels)) == [(0, 4), (1, 2), (2, 3), (3, 1)]
    sets = sales.groupingSets([["region"], []], "region").count()
    assert tuples(sets.filter(sales.region.isNull())) == [(None, 4)]


def test_pivot_finds_its_values(spark, sales):
    wide = sales.groupBy("region").pivot("year").sum("amount").orderBy("region")
    assert wide.columns == ["region", "null", "2023", "2024"]
    assert tuples(wide) == [("north", None, 20, 10), ("south", 1, 7, None)]
    listed = sales.groupBy().pivot("region", ["south"]).agg(F.count("year").alias("n"), F.max("amount"))
    assert listed.first().asDict() == {"south_n": 1, "south_max(amount)": 7}
    spark.conf.set("spark.sql.pivotMaxValues", "2")
    with pytest.raises(AnalysisException, match="pivotMaxValues"):
        sales.groupBy().pivot("year").count().collect()


def test_unpivot_keeps_nulls_and_order(sales):
    long = sales.filter("region = 'south'").melt("region", None, "what", "number")
    assert [row[1:] for row in tuples(long)] == [("year", 2023), ("amount", 7), ("year", None), ("amount", 1)]


def test_lateral_join(spark, sales):
    smaller = sales.alias("b").filter(F.col("b.amount") < F.col("a.amount").outer()).agg(F.count("*").alias("n"))
    assert sorted(tuples(sales.alias("a").lateralJoin(smaller).select("amount", "n"))) == [
        (1, 0),
        (7, 1),
        (10, 2),
        (20, 3),
    ]


def test_seeds_pick_the_rows_that_spark_picks(spark):
    numbers = spark.range(0, 20, 1, 2)
    assert ids(numbers.sample(0.3, 5)) == [0, 1, 5, 6, 8, 9, 10, 16]
    assert ids(numbers.sample(True, 0.8, 5)) == [1, 6, 6, 6, 7, 9, 10, 12, 12, 13, 13, 17]
    assert ids(numbers.sample(True, 0.0, 5)) == []
    for fraction, copies in [(40.0, [29, 42, 45, 43, 53, 40]), (100.5, [89, 112, 89, 102, 103, 104])]:
        drawn = ids(spark.range(0, 6, 1, 2).sample(True, fraction, 5))
        assert [drawn.count(each) for each in range(6)] == copies
    few, most = numbers.randomSplit([1.0, 2.0], 3)
    assert ids(few) == [0, 4, 5, 11, 12, 14, 18]
    assert sorted(ids(few.union(most))) == list(range(20))


def test_hints(spark, sales):
    assert sales.join(F.broadcast(sales.hint("merge").select("region")), "region").count() == 8
    spread = spark.range(30).hint("repartition", 3)
    assert spread.select(F.spark_partition_id()).distinct().count() == 3


def test_col_regex(sales):
    assert sales.select(sales.colRegex("`.*a.*`")).columns == ["year", "amount"]


def test_union_by_name_lines_up_members(spark):
    left = spark.sql("SELECT named_struct('a', 1, 'b', 2) AS s, array(named_struct('x', 1, 'y', 2)) AS l")
    right = spark.sql("SELECT array(named_struct('y', 3, 'x', 4)) AS l, named_struct('c', 5, 'a', 6) AS s")
    both = left.unionByName(right, allowMissingColumns=True)
    assert tuples(both) == [((1, 2, None), [(1, 2)]), ((6, None, 5), [(4, 3)])]
    with pytest.raises(AnalysisException, match="FIELD_NOT_FOUND"):
        left.unionByName(right).collect()


def test_hint_to_partition_by_range(spark):
    spread = spark.range(100).hint("repartition_by_range", 2, "id")
    parts = spread.groupBy(F.spark_partition_id().alias("part")).agg(F.min("id"), F.max("id")).orderBy("part")
    (_, lowest, end), (_, start, highest) = tuples(parts)
    assert (lowest, end + 1, highest) == (0, start, 99)
