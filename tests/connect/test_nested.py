"""Lambdas, generators and struct updates, in the forms that only a DataFrame has."""

import pytest
from pyspark import errors
from pyspark.sql import functions as F


@pytest.fixture
def people(spark):
    return spark.createDataFrame(
        [(1, ("Ana", ("Delft", 26)), [3, 1]), (2, ("Bo", None), []), (0, None, None)],
        "id INT, who STRUCT<name: STRING, home: STRUCT<city: STRING, zip: INT>>, marks ARRAY<INT>",
    )


def texts(frame, column):
    return [row[0] for row in frame.select(column.cast("string")).collect()]


def test_fields_are_replaced_added_and_dropped_at_any_depth(people):
    who = F.col("who").withField("home.ZIP", F.col("id")).withField("share", 10 / F.col("id")).dropFields("name", "x")
    assert people.select(who).dtypes[0][1] == "struct<home:struct<city:string,ZIP:int>,share:double>"
    assert texts(people, who) == ["{{Delft, 1}, 10.0}", "{null, 5.0}", None]
    assert texts(people, F.col("who").dropFields("home.city")) == ["{Ana, {26}}", "{Bo, null}", None]


def test_a_long_chain_of_nested_updates(people):
    who = F.col("who")
    for i in range(25):
        who = who.withField(f"home.f{i}", F.lit(i))
    assert texts(people, who["home"]["f24"]) == ["24", None, None]


@pytest.mark.parametrize(
    ("update", "condition"),
    [
        (lambda who: who.dropFields("name", "home"), "DATATYPE_MISMATCH.CANNOT_DROP_ALL_FIELDS"),
        (lambda who: who.withField("work.city", F.lit(1)), "FIELD_NOT_FOUND"),
        (lambda who: who.withField("name.first", F.lit(1)), "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE"),
    ],
)
def test_updates_that_cannot_be_made(people, update, condition):
    with pytest.raises(errors.AnalysisException) as raised:
        people.select(update(F.col("who"))).collect()
    assert raised.value.getCondition() == condition


def test_a_lambda_reads_columns_of_the_dataframe(people):
    sums = F.transform("marks", lambda x: F.aggregate(people.marks, people.id, lambda total, y: total + x * y))
    assert texts(people, sums) == ["[13, 5]", "[]", None]


def test_generators(spark, people):
    numbered = people.select("id", F.posexplode_outer("marks").alias("place", "mark"))
    assert numbered.columns == ["id", "place", "mark"]
    assert numbered.collect() == [(1, 0, 3), (1, 1, 1), (2, None, None), (0, None, None)]
    assert people.withColumn("marks", F.explode("marks")).select("id", "marks").collect() == [(1, 3), (1, 1)]
    assert people.lateralJoin(spark.tvf.explode(F.col("marks").outer())).select("col").collect() == [(3,), (1,)]


def test_arrays_zip_names_fields_after_aliases(people):
    zipped = F.arrays_zip("marks", F.reverse("marks").alias("back"), F.array("id"))
    assert people.select(zipped).dtypes[0][1] == "array<struct<marks:int,back:int,2:int>>"
