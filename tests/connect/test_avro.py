"""Avro files and messages, with fastavro as the other side."""

import datetime
import io
import json
from decimal import Decimal

import fastavro
import pytest
from pyspark.errors import PySparkException
from pyspark.sql import Row
from pyspark.sql import functions as F
from pyspark.sql.avro.functions import from_avro, to_avro


def record(name="row", /, **fields):
    described = [{"name": key, "type": kind} for key, kind in fields.items()]
    return {"type": "record", "name": name, "fields": described}


def save(path, schema, records, **options):
    with path.open("wb") as file:
        fastavro.writer(file, schema, records, **options)
    return str(path)


def load(folder):
    return [each for path in sorted(folder.glob("*.avro")) for each in fastavro.reader(io.BytesIO(path.read_bytes()))]


def read(spark, path, **options):
    return spark.read.format("avro").options(**options).load(str(path))


EVERYTHING = record(
    money={"type": "bytes", "logicalType": "decimal", "precision": 30, "scale": 2},
    day={"type": "int", "logicalType": "date"},
    local={"type": "long", "logicalType": "local-timestamp-millis"},
    suit={"type": "enum", "name": "Suit", "symbols": ["HEARTS", "CLUBS"]},
    code={"type": "fixed", "name": "Code", "size": 2},
    tags={"type": "map", "values": {"type": "array", "items": ["null", "float"]}},
    either=["null", "int", "string"],
    wide=["int", "long"],
)
VALUES = {
    "money": Decimal("-12345678901234567890123.45"),
    "day": datetime.date(2024, 2, 29),
    "local": datetime.datetime(1969, 12, 31, 23, 59, 59, 5000),
    "suit": "CLUBS",
    "code": b"\x00\xff",
    "tags": {"é": [1.5, None]},
    "either": "text",
    "wide": 1 << 40,
}


@pytest.mark.parametrize("codec", ["deflate", "bzip2", "xz"])
def test_every_kind_of_value_both_ways(spark, tmp_path, codec):
    frame = read(spark, save(tmp_path / "in.avro", EVERYTHING, [VALUES], codec=codec))
    assert frame.schema.simpleString() == (
        "struct<money:decimal(30,2),day:date,local:timestamp_ntz,suit:string,code:binary,"
        "tags:map<string,array<float>>,either:struct<member0:int,member1:string>,wide:bigint>"
    )
    assert frame.first().asDict() == VALUES | {"either": Row(member0=None, member1="text")}
    frame.write.format("avro").options(avroSchema=json.dumps(EVERYTHING), compression=codec).save(str(tmp_path / "out"))
    assert load(tmp_path / "out") == [VALUES]


def test_a_newer_schema_reads_older_files(spark, tmp_path):
    suit = {"type": "enum", "name": "Suit", "symbols": ["HEARTS", "CLUBS"]}
    old = record(gone={"type": "array", "items": "string"}, count="int", name="string", suit=suit)
    path = save(tmp_path / "old.avro", old, [{"gone": ["x"], "count": 1, "name": "a", "suit": "CLUBS"}])
    new = record(count=["null", "double"], suit=suit | {"symbols": ["HEARTS", "OTHER"], "default": "OTHER"})
    new["fields"] += [
        {"name": "title", "type": "string", "aliases": ["name"]},
        {"name": "place", "type": record("Place", x="int"), "default": {"x": 7}},
    ]
    assert read(spark, path, avroSchema=json.dumps(new)).collect() == [(1.0, "OTHER", "a", (7,))]
    with pytest.raises(PySparkException, match=r"old\.avro.*`missing` was not written"):
        read(spark, path, avroSchema=json.dumps(record(missing="int"))).collect()
    with pytest.raises(PySparkException, match="AVRO_INCOMPATIBLE_READ_TYPE"):
        spark.read.format("avro").schema("name INT").load(path).collect()
    assert spark.read.format("avro").schema("COUNT LONG, other INT").load(path).collect() == [(1, None)]
    by_position = spark.read.format("avro").schema("a ARRAY<STRING>, b INT").option("positionalFieldMatching", True)
    assert by_position.load(path).select("b").collect() == [(1,)]


def test_recursive_records_and_named_unions(spark, tmp_path):
    chain = {"value": 1, "next": {"value": "b", "next": {"value": 3, "next": None}}}
    path = save(tmp_path / "a.avro", record("Link", next=["null", "Link"], value=["int", "string"]), [chain])
    with pytest.raises(PySparkException, match="recursiveFieldMaxDepth"):
        read(spark, path).collect()
    frame = read(spark, path, recursiveFieldMaxDepth=2, enableStableIdentifiersForUnionType=True)
    assert frame.select("next.*").columns == ["value"]
    assert frame.select("value.member_int", "next.value.member_string").collect() == [(1, "b")]


def test_old_dates_in_the_hybrid_calendar(spark, tmp_path):
    spark.conf.set("spark.sql.avro.datetimeRebaseModeInWrite", "LEGACY")
    spark.sql("SELECT date'1000-01-01' AS d").write.format("avro").option("compression", "deflate").save(
        str(tmp_path / "legacy")
    )
    assert load(tmp_path / "legacy") == [{"d": datetime.date(1000, 1, 6)}]
    assert read(spark, tmp_path / "legacy").first().d == datetime.date(1000, 1, 1)

    path = save(tmp_path / "other.avro", record(d={"type": "int", "logicalType": "date"}), load(tmp_path / "legacy"))
    assert read(spark, path).first().d == datetime.date(1000, 1, 6)
    assert read(spark, path, datetimeRebaseMode="LEGACY").first().d == datetime.date(1000, 1, 1)
    with pytest.raises(PySparkException, match="READ_ANCIENT_DATETIME"):
        read(spark, path, datetimeRebaseMode="EXCEPTION").collect()


def test_tables_in_sql(spark):
    spark.sql("CREATE TABLE in_avro (n TINYINT, p INT) USING avro PARTITIONED BY (p)")
    spark.sql("INSERT INTO in_avro VALUES (1, 2)")
    spark.sql("ALTER TABLE in_avro ADD COLUMN s STRING DEFAULT 'old'")
    assert spark.table("in_avro").collect() == [(1, "old", 2)]
    spark.sql("DROP TABLE in_avro")


def test_messages(spark):
    plain = spark.sql("""SELECT from_avro(to_avro(array(7)), '{"type": "array", "items": "int"}', map())""")
    assert plain.first()[0] == [7]
    message = io.BytesIO()
    fastavro.schemaless_writer(message, EVERYTHING, VALUES)
    schema = json.dumps(EVERYTHING)
    topic = spark.createDataFrame([(message.getvalue(),), (b"\x02",), (None,)], "value BINARY")
    again = topic.limit(1).select(to_avro(from_avro("value", schema), schema))
    assert again.first()[0] == message.getvalue()
    decoded = topic.select(from_avro("value", schema, {"mode": "PERMISSIVE"}).alias("v"))
    assert decoded.select("v.suit", F.isnull("v")).collect() == [("CLUBS", False), (None, False), (None, True)]
    with pytest.raises(PySparkException, match="PERMISSIVE"):
        topic.select(from_avro("value", schema)).collect()
    with pytest.raises(PySparkException, match="AVRO_CANNOT_WRITE_NULL_FIELD"):
        topic.select(to_avro(F.struct("value"), json.dumps(record(value="bytes")))).collect()
