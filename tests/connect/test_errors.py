"""Errors arrive as PySpark's own classes, and what is not served is refused by name."""

import pytest
from pyspark import errors


@pytest.mark.parametrize(
    ("sql", "error_class", "condition", "state"),
    [
        ("SELECT 1 +", errors.ParseException, "PARSE_SYNTAX_ERROR", "42601"),
        ("SELECT idd FROM range(1)", errors.AnalysisException, "UNRESOLVED_COLUMN.WITH_SUGGESTION", "42703"),
        ("SELECT * FROM nowhere", errors.AnalysisException, "TABLE_OR_VIEW_NOT_FOUND", "42P01"),
        ("SELECT 1 / id FROM range(1)", errors.ArithmeticException, "DIVIDE_BY_ZERO", "22012"),
        ("SELECT CAST('x' AS INT)", errors.NumberFormatException, "CAST_INVALID_INPUT", "22018"),
        ("SELECT CAST('x' AS DATE)", errors.DateTimeException, "CAST_INVALID_INPUT", "22018"),
    ],
)
def test_classes_and_conditions(spark, sql, error_class, condition, state):
    with pytest.raises(error_class) as raised:
        spark.sql(sql).collect()
    assert (raised.value.getCondition(), raised.value.getSqlState()) == (condition, state)
    assert "dev.vonk" not in str(raised.value)


def test_an_error_has_its_place_in_the_query(spark):
    with pytest.raises(errors.AnalysisException, match="line 2, column 3") as raised:
        spark.sql("SELECT\n  idd FROM range(1)")
    assert [context.fragment() for context in raised.value.getQueryContext()] == ["idd"]


def test_a_stack_trace_is_shown_when_asked_for(spark):
    spark.conf.set("spark.sql.pyspark.jvmStacktrace.enabled", "true")
    with pytest.raises(errors.AnalysisException, match=r"at dev\.vonk\."):
        spark.table("nowhere").collect()


def test_a_long_message_arrives_whole(spark):
    name = "é" * 20_000
    with pytest.raises(errors.AnalysisException) as raised:
        spark.range(1).select(name).collect()
    assert name in str(raised.value)


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("Structured Streaming", lambda spark: spark.readStream.format("rate").load().schema),
        ("format libsvm", lambda spark: spark.range(1).write.format("libsvm").saveAsTable("t")),
        ("Structured Streaming", lambda spark: spark.streams.active),
        ("java_method", lambda spark: spark.sql("SELECT java_method('java.util.UUID', 'randomUUID')").collect()),
        ("adding forward_to_fs", lambda spark: spark.copyFromLocalToFs(__file__, "/copy.py")),
    ],
)
def test_refusals(spark, name, action):
    # The client passes on the gRPC error of an upload as it is.
    with pytest.raises(Exception, match=f"UNSUPPORTED_FEATURE.*{name}"):
        action(spark)
