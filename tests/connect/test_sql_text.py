"""`spark.sql` with arguments, DataFrames and scripts."""

import datetime
import decimal

import pytest
from pyspark import errors
from pyspark.sql import functions as F


@pytest.mark.parametrize(
    "value",
    ["'; DROP TABLE t; -- \\ ? :v ${x}", -5, 2**40, 0.5, None, True, [1, 2], decimal.Decimal(2), datetime.date.max],
)
def test_an_argument_stays_a_value(spark, value):
    assert spark.sql("SELECT :v AS v", {"v": value}).first().v == value
    assert spark.sql("SELECT ? AS v", [value]).first().v == value


def test_an_argument_is_built_of_literals(spark):
    assert spark.sql("SELECT :m['a'] AS v", {"m": F.create_map(F.lit("a"), F.lit(1))}).first().v == 1
    with pytest.raises(errors.AnalysisException, match="INVALID_SQL_ARG"):
        spark.sql("SELECT ?", [F.rand()])
    with pytest.raises(errors.AnalysisException, match="UNBOUND_SQL_PARAMETER"):
        spark.sql("SELECT :a, :b", {"a": 1})


def test_a_command_takes_arguments_and_dataframes(spark):
    spark.sql("DECLARE n BIGINT")
    spark.sql("SET VAR n = (SELECT count(*) FROM {df} WHERE id > ?)", [6], df=spark.range(10))
    assert spark.sql("SELECT n").first().n == 3
    assert spark.catalog.listTables("default", "_pyspark*") == []


def test_a_script_runs_once(spark):
    spark.sql("DECLARE runs = 0")
    result = spark.sql("BEGIN SET runs = runs + :step; SELECT runs; END", {"step": 2})
    assert result.collect() == result.collect() == spark.sql("SELECT runs").collect() == [(2,)]


def test_a_dataframe_calls_a_sql_function(spark):
    spark.sql("CREATE TEMPORARY FUNCTION twice(x BIGINT) RETURN 2 * x")
    assert spark.range(2, 3).select(F.call_function("twice", "id"), F.expr("twice(5)")).first() == (4, 10)
