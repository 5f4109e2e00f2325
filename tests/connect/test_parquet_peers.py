"""Other programs read Vonk's Parquet files with equal values, and Vonk reads Spark's."""

import datetime
import json

import duckdb
import pyarrow.parquet
import pytest
from pyspark.sql import functions

ROWS = """
    SELECT id, CAST(hash(id) AS INT) AS narrow, xxhash64(id) >> 8 AS wide, id DIV 5 * 7919 AS runs,
        nullif(CAST(pmod(hash(id, 1), 100) AS TINYINT), 7) AS tiny, id % 3 = 0 AS flag, id / 7 AS real,
        CAST(pmod(hash(id, 2), 1000000) / 100 AS DECIMAL(7, 2)) AS price, CAST(id / 3 AS DECIMAL(30, 4)) AS big,
        date_add(DATE '2024-01-01', pmod(hash(id, 3), 365)) AS day, timestamp_seconds(1700000000 + id * 61) AS moment,
        IF(id % 11 = 0, NULL, substring(md5(string(id)), 1, id % 20)) AS text, concat('kind ', id % 4) AS kind,
        CAST(NULL AS INT) AS nothing, IF(id % 5 = 0, NULL, array(id, NULL)) AS list,
        named_struct('x', id % 9, 'y', string(id % 2)) AS pair
    FROM range(0, 20000, 1, 1)"""

#: The options and the settings of each write.
WRITES = {
    "plain": ({}, {}),
    "v-order": ({"parquet.vorder.enabled": "true"}, {}),
    "v-order with zstd and no dictionaries": (
        {"compression": "zstd", "parquet.enable.dictionary": "false"},
        {"spark.sql.parquet.vorder.default": "true"},
    ),
    "bloom filters and milliseconds": (
        {"parquet.bloom.filter.enabled": "true"},
        {"spark.sql.parquet.outputTimestampType": "TIMESTAMP_MILLIS"},
    ),
    "legacy": ({}, {"spark.sql.parquet.writeLegacyFormat": "true", "spark.sql.parquet.outputTimestampType": "INT96"}),
}
FILTERS = ["id % 997 = 3", "text = 'c'", "runs = 7919", "price = 4.56 OR narrow < -2140000000", "day = '2024-03-01'"]


def rows(table):
    """In the order of `id`, with timestamps as UTC's clock readings, which is all that INT96 tells PyArrow."""
    found = table.sort_by("id").to_pylist()
    for row in found:
        row["moment"] = row["moment"].astimezone(datetime.timezone.utc) if row["moment"].tzinfo else row["moment"]
        row["moment"] = row["moment"].replace(tzinfo=None)
    return found


@pytest.fixture(params=WRITES)
def written(request, spark, tmp_path):
    options, settings = WRITES[request.param]
    for name, value in settings.items():
        spark.conf.set(name, value)
    spark.sql(ROWS).write.options(**options).parquet(str(tmp_path / "rows"))
    return str(tmp_path / "rows")


def test_duckdb_and_pyarrow_read_what_vonk_wrote(spark, written):
    expected = rows(spark.sql(ROWS).toArrow())
    assert rows(spark.read.parquet(written).toArrow()) == expected
    assert rows(pyarrow.parquet.read_table(written)) == expected
    with duckdb.connect() as database:
        files = database.read_parquet(f"{written}/*.parquet")
        assert rows(files.to_arrow_table()) == expected
        assert rows(files.filter("runs = 7919").to_arrow_table()) == expected[5:10]


@pytest.mark.slow
def test_spark_reads_what_vonk_wrote(spark, apache_spark, written):
    for condition in ["true", *FILTERS]:
        expected = rows(spark.sql(ROWS).where(condition).toArrow())
        assert rows(apache_spark.read.parquet(written).where(condition).toArrow()) == expected


def test_v_order_leaves_sorted_rows_alone(spark, tmp_path):
    spark.conf.set("spark.sql.parquet.vorder.default", "true")
    frame = spark.sql(ROWS).select("narrow", "day")
    for name, rows_to_write in {
        "free": frame,
        "sorted": frame.sortWithinPartitions("narrow").where("day > '2000'"),
    }.items():
        rows_to_write.write.parquet(str(tmp_path / name))
    assert pyarrow.parquet.read_table(tmp_path / "free")["day"][999].as_py() < datetime.date(2024, 2, 1)
    numbers = pyarrow.parquet.read_table(tmp_path / "sorted")["narrow"].to_pylist()
    assert numbers == sorted(numbers)


def test_a_large_table_is_sorted_by_a_sample_of_its_keys(spark, tmp_path):
    spark.conf.set("spark.vonk.batchSize", "8")  # So that these rows count as many.
    spark.sql(ROWS).write.parquet(str(tmp_path / "rows"))
    table = spark.read.parquet(str(tmp_path / "rows"))
    assert (
        table.orderBy(table.day.desc(), "id").collect()
        == spark.sql(ROWS).orderBy(functions.desc("day"), "id").collect()
    )


def test_cached_scans_filter_as_others_do(spark, tmp_path):
    spark.sql(ROWS).write.parquet(str(tmp_path / "rows"))
    for condition in [*FILTERS, "tiny IN (3, 7, 99)", "tiny > 90 AND 95 >= tiny", "price < 10", "wide > 0 AND id < 9"]:
        expected = spark.sql(ROWS).where(condition).select("id", "kind").collect()
        for _ in range(3):
            assert (
                spark.read.parquet(str(tmp_path / "rows")).where(condition).select("id", "kind").collect() == expected
            )


ANCIENT = "SELECT DATE '1000-01-01' AS day, TIMESTAMP '1000-01-01 01:02:03.000004' AS moment"


@pytest.mark.parametrize("form", ["TIMESTAMP_MICROS", "INT96"])
def test_the_legacy_calendar(spark, tmp_path, form):
    spark.conf.set("spark.sql.session.timeZone", "America/Los_Angeles")
    spark.conf.set("spark.sql.parquet.outputTimestampType", form)
    modes = ["spark.sql.parquet.datetimeRebaseModeInWrite", "spark.sql.parquet.int96RebaseModeInWrite"]
    for mode in modes:
        spark.conf.set(mode, "LEGACY")
    spark.sql(ANCIENT).write.parquet(str(tmp_path / "old"))

    stored = pyarrow.parquet.read_table(tmp_path / "old", coerce_int96_timestamp_unit="us")
    assert stored["day"].cast("int32").to_pylist() == [-354280]
    assert stored["moment"].cast("int64").to_pylist() == [-30609759476999996]
    assert spark.read.parquet(str(tmp_path / "old")).exceptAll(spark.sql(ANCIENT)).count() == 0

    spark.conf.set(modes[0], "EXCEPTION")
    with pytest.raises(Exception, match="WRITE_ANCIENT_DATETIME"):
        spark.sql(ANCIENT).write.parquet(str(tmp_path / "refused"))


def test_columns_are_found_by_field_id(spark, tmp_path):
    def numbered(**ids):
        return spark.range(1).select(
            *(functions.lit(id).alias(name, metadata={"parquet.field.id": id}) for name, id in ids.items())
        )

    numbered(a=1, b=2).write.parquet(str(tmp_path / "ids"))
    spark.conf.set("spark.sql.parquet.fieldId.read.enabled", "true")
    for _ in range(3):
        assert spark.read.schema(numbered(a=1, b=3).schema).parquet(str(tmp_path / "ids")).collect() == [(1, None)]
    assert spark.read.schema(numbered(a=2, c=1).schema).parquet(str(tmp_path / "ids")).collect() == [(2, 1)]


VARIANTS = """
    SELECT id, parse_json(CASE id % 9 WHEN 0 THEN NULL WHEN 1 THEN '"x"' WHEN 2 THEN '{"a":"s","A":2,"z":[1]}' ELSE
        concat('{"a":', id, ',"A":1.50,"b":{"d":[1,null,"q",{"k":2}],"t":true},"f":1e3,"n":null}') END) AS v
    FROM range(0, 50, 1, 1)"""


def test_shredded_variants_from_duckdb(spark, tmp_path):
    documents = spark.sql(VARIANTS).selectExpr("id", "to_json(v) AS text").toArrow()
    with duckdb.connect() as database:
        database.from_arrow(documents).select("id, text::JSON::VARIANT AS v").write_parquet(str(tmp_path / "v.parquet"))
    assert "typed_value" in str(pyarrow.parquet.ParquetFile(tmp_path / "v.parquet").schema)
    read = spark.read.parquet(str(tmp_path / "v.parquet")).selectExpr("to_json(v)").collect()
    assert [json.loads(text or "null") for (text,) in read] == [
        json.loads(text or "null") for text in documents["text"].to_pylist()
    ]


@pytest.mark.slow
def test_shredded_variants_and_bloom_filters_from_spark(spark, apache_spark, tmp_path):
    apache_spark.conf.set(
        "spark.sql.variant.forceShreddingSchemaForTest", "a BIGINT, b STRUCT<d: ARRAY<BIGINT>>, f DOUBLE"
    )
    apache_spark.sql(VARIANTS).write.parquet(str(tmp_path / "variants"))
    apache_spark.conf.unset("spark.sql.variant.forceShreddingSchemaForTest")
    read = [
        each.read.parquet(str(tmp_path / "variants")).selectExpr("to_json(v)", "schema_of_variant(v)").collect()
        for each in (spark, apache_spark)
    ]
    assert read[0] == read[1]

    apache_spark.sql(ROWS).write.option("parquet.bloom.filter.enabled", "true").parquet(str(tmp_path / "rows"))
    for row in spark.sql(ROWS).where("id % 2000 = 19").collect():
        for column in ("narrow", "wide", "price", "real", "text"):
            assert (
                spark.read.parquet(str(tmp_path / "rows")).where(functions.col(column) == row[column]).count() > 0
                or row[column] is None
            )


def test_a_copy_of_many_row_groups_makes_few_files(spark, tmp_path):
    source, copy = tmp_path / "source", tmp_path / "copy"
    rows = spark.range(0, 2_500_000, 1, 1).selectExpr("id", "xxhash64(id) AS noise")
    rows.write.parquet(str(source))
    assert pyarrow.parquet.ParquetFile(next(source.glob("*.parquet"))).num_row_groups > 2
    spark.conf.set("spark.default.parallelism", "2")
    spark.read.parquet(str(source)).where("id % 5 > 0").write.parquet(str(copy))
    assert len(list(copy.glob("*.parquet"))) == 2
    assert duckdb.sql(f"SELECT count(DISTINCT id) FROM '{copy}/*.parquet'").fetchall() == [(2_000_000,)]
