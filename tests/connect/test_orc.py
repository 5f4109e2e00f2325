"""ORC files, with PyArrow as the other side."""

import datetime
from decimal import Decimal

import pyarrow as pa
import pytest
from pyarrow import orc
from pyspark.errors import PySparkException

TABLE = pa.table(
    {
        "flag": [True, None],
        "tiny": pa.array([-128, None], pa.int8()),
        "single": pa.array([1.1, None], pa.float32()),
        "narrow": pa.array([Decimal("-1.50"), None], pa.decimal128(5, 2)),
        "wide": pa.array([Decimal("1234567890123456789012345.000"), Decimal(0)], pa.decimal128(38, 3)),
        "a name.with dots": ["é", ""],
        "bytes": [b"\xff", None],
        "day": [datetime.date(1500, 1, 2), None],
        "nested": [[{"x": 1, "y": ["a", None]}, None], None],
        "pairs": pa.array([[(1, "a")], []], pa.map_(pa.int32(), pa.string())),
    }
)


@pytest.mark.parametrize("codec", ["none", "snappy", "zlib", "zstd", "lz4", "lzo"])
def test_pyarrow_reads_what_was_written(spark, tmp_path, codec):
    frame = spark.createDataFrame(TABLE).coalesce(1).selectExpr("*", "timestamp'1969-02-03 04:05:06.123456' AS time")
    frame.write.orc(str(tmp_path / "out"), compression=codec)
    (path,) = (tmp_path / "out").glob("*.orc")
    written = orc.read_table(path)
    assert written.drop_columns("time").to_pylist() == TABLE.to_pylist()
    assert str(written["time"][0]) == "1969-02-03 04:05:06.123456"
    assert spark.read.orc(str(path)).collect() == frame.collect()


def test_filters_skip_stripes_and_row_groups_and_lose_no_row(spark, tmp_path):
    ids = range(50_000)
    table = pa.table({"id": ids, "s": [f"{i:05}" for i in ids], "x": [float("nan") if i == 7 else i for i in ids]})
    orc.write_table(table, tmp_path / "a.orc", stripe_size=64 << 10, row_index_stride=1000, compression="zlib")
    assert orc.ORCFile(tmp_path / "a.orc").nstripes > 1
    frame = spark.read.orc(str(tmp_path))
    assert frame.where("id IN (0, 2999, 31000, 49999)").select("s", "_metadata.file_name").count() == 4
    assert [row.id for row in frame.where("s = '12345' OR x > 49998").collect()] == [7, 12345, 49999]
    frame.createOrReplaceTempView("stripes")
    measured = spark.sql("EXPLAIN ANALYZE SELECT s FROM stripes WHERE id = 31000").first()[0]
    assert "row groups pruned" in measured.lower()


def test_schemas_merge_and_convert(spark, tmp_path):
    orc.write_table(pa.table({"id": pa.array([1], pa.int32()), "s": [{"a": 1}]}), tmp_path / "a.orc")
    orc.write_table(pa.table({"more": ["x"], "s": [{"b": 2, "a": 3}]}), tmp_path / "b.orc")
    merged = spark.read.orc(str(tmp_path), mergeSchema=True).orderBy("s.a")
    assert merged.collect() == [(1, (1, None), None), (None, (3, 2), "x")]
    converted = spark.read.schema("ID DECIMAL(5, 1), s STRUCT<A: STRING>").orc(str(tmp_path / "a.orc"))
    assert converted.collect() == [(Decimal("1.0"), ("1",))]
    with pytest.raises(PySparkException, match=r"a\.orc.*cannot be read as"):
        spark.read.schema("id ARRAY<INT>").orc(str(tmp_path / "a.orc")).collect()

    orc.write_table(pa.table({"_col0": [1], "_col1": ["x"]}), tmp_path / "hive.orc")
    assert spark.read.schema("n LONG, s STRING").orc(str(tmp_path / "hive.orc")).select("s").collect() == [("x",)]
