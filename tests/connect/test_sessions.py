"""Isolation, settings, and the end of a session."""

import time
import uuid

import pytest
from pyspark import errors


def test_sessions_share_neither_views_nor_settings(server, spark):
    spark.range(1).createTempView("mine")
    spark.conf.set("spark.sql.ansi.enabled", "false")
    for other in (server.session(), server.session(f";user_id=other;session_id={spark.session_id}")):
        assert not other.catalog.tableExists("mine")
        assert other.conf.get("spark.sql.ansi.enabled") == "true"
    assert server.session(f";session_id={spark.session_id}").catalog.tableExists("mine")


def test_settings(spark):
    assert spark.conf.get("my.key", "fallback") == "fallback"
    spark.conf.set("my.key", "1")
    assert spark.conf.get("my.key") == spark.conf.getAll["my.key"] == "1"
    spark.conf.unset("my.key")
    with pytest.raises(errors.SparkNoSuchElementException, match="SQL_CONF_NOT_FOUND"):
        spark.conf.get("my.key")
    assert spark.conf.isModifiable("spark.sql.ansi.enabled") and not spark.conf.isModifiable("my.key")
    with pytest.raises(errors.IllegalArgumentException, match="INVALID_CONF_VALUE"):
        spark.conf.set("spark.sql.session.timeZone", "Mars/Olympus")


def test_a_setting_that_only_tunes_spark_is_accepted(spark):
    spark.conf.set("spark.sql.adaptive.enabled", "false")
    assert spark.conf.get("spark.sql.adaptive.enabled") == "false"


@pytest.mark.parametrize(
    ("key", "ours", "other"),
    [
        ("spark.sql.retainGroupColumns", "TRUE", "false"),
        ("spark.sql.legacy.allowNegativeScaleOfDecimal", "false", "true"),
    ],
)
def test_a_setting_that_would_change_results_is_refused(spark, key, ours, other):
    spark.conf.set(key, ours)
    with pytest.raises(errors.UnsupportedOperationException, match=key):
        spark.conf.set(key, other)
    with pytest.raises(errors.UnsupportedOperationException, match=key):
        spark.sql(f"SET {key} = {other}")


def test_a_stopped_session_stays_stopped(server):
    same_session = f";session_id={uuid.uuid4()}"
    first = server.session(same_session)
    assert first.range(1).count() == 1
    first.stop()
    with pytest.raises(errors.PySparkException, match="SESSION_CLOSED"):
        server.session(same_session).range(1).count()


def test_an_idle_session_expires(start_server):
    spark = start_server("--conf", "spark.connect.session.manager.defaultSessionTimeout=200ms").session()
    assert spark.version
    time.sleep(1)
    with pytest.raises(errors.PySparkException, match=r"SESSION_CLOSED.*idle"):
        spark.range(1).count()
