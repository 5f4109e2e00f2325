"""What only a client shows of collations and binary values."""

from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, StringType, StructField, StructType


def test_collated_types_travel_both_ways_and_through_parquet(spark, tmp_path):
    schema = StructType(
        [StructField("name", StringType("UTF8_LCASE")), StructField("tags", ArrayType(StringType("de_CI_AI")))]
    )
    people = spark.createDataFrame([("Ada", ["Köln"]), ("ADA", ["koln"])], schema)
    assert people.schema == schema
    people.write.parquet(str(tmp_path / "people"))
    stored = spark.read.parquet(str(tmp_path / "people"))
    assert stored.schema == schema
    assert stored.distinct().count() == 1
    assert stored.where(F.col("name") == "ada").count() == 2


def test_a_column_is_cast_to_a_collation(spark):
    words = spark.createDataFrame([("b",), ("Z",), ("a",)], "word string")
    ordered = words.orderBy(F.col("word").cast(StringType("UNICODE")))
    assert [row.word for row in ordered.collect()] == ["a", "b", "Z"]


def test_show_prints_binary_values_in_the_chosen_style(spark, capsys):
    styles = {"UTF-8": "Vo", "BASIC": "[86, 111]", "BASE64": "Vm8", "HEX": "566F", "HEX_DISCRETE": "[56 6F]"}
    try:
        for style, text in styles.items():
            spark.conf.set("spark.sql.binaryOutputStyle", style)
            spark.sql("SELECT X'566F' AS b").show()
            assert f"{text}|" in capsys.readouterr().out
    finally:
        spark.conf.unset("spark.sql.binaryOutputStyle")
