"""Times of day, and windows of time, as a client meets them."""

from datetime import datetime, time

import pytest
from pyspark.sql import functions as F
from pyspark.sql import types


@pytest.mark.skipif(not hasattr(types, "TimeType"), reason="this client has no TimeType")
def test_a_time_comes_back_as_it_went(spark):
    late = time(23, 59, 59, 999999)
    df = spark.createDataFrame([(late,), (None,)], "t TIME").select("t", F.col("t").cast("time(2)"), F.lit(time(1, 2)))
    assert [kind for _, kind in df.dtypes] == ["time(6)", "time(2)", "time(6)"]
    assert [tuple(row) for row in df.collect()] == [
        (late, time(23, 59, 59, 990000), time(1, 2)),
        (None, None, time(1, 2)),
    ]


def test_rows_group_by_their_windows_and_sessions(spark):
    df = spark.createDataFrame([(datetime(2024, 1, 1, 0, minute),) for minute in (1, 4, 12)], "at TIMESTAMP_NTZ")
    sliding = df.groupBy(F.window("at", "10 minutes", "5 minutes")).count().orderBy("window.start")
    assert [(row.window.end.minute, row["count"]) for row in sliding.collect()] == [(5, 2), (10, 2), (15, 1), (20, 1)]
    sessions = df.withColumn("n", F.lit(1)).groupBy("n", F.session_window("at", "5 minutes")).count()
    assert sorted((row.session_window.end.minute, row["count"]) for row in sessions.collect()) == [(9, 2), (17, 1)]
    assert df.withColumn("w", F.window("at", "10 minutes", "5 minutes")).count() == 6


def test_a_format_option_follows_the_legacy_policy(spark):
    spark.conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY")
    text = F.lit("1/2/2024")
    parsed = spark.range(1).select(F.from_csv(text, "d DATE", {"dateFormat": "MM/dd/yyyy"}).d)
    assert str(parsed.first()[0]) == "2024-01-02"
    spark.conf.unset("spark.sql.legacy.timeParserPolicy")
