"""Spark reads the Avro and ORC files that Vonk writes."""

import pytest

ROWS = """
    SELECT id, id % 2 = 0 AS flag, int(id) AS number, float(id / 3) AS single, id / 3 AS double,
        nullif('é' || id, 'é1') AS text, unhex('00ff') AS bytes, CAST(id / -8 AS DECIMAL(9, 3)) AS narrow,
        1234567890123456789012345.67 * id AS wide, date'1500-01-02' + int(id * 100) AS day,
        timestamp'1960-01-02 03:04:05.123456' + make_dt_interval(int(id * 10)) AS time,
        timestamp_ntz'1500-01-02 03:04:05.123456' AS local, make_dt_interval(int(id)) AS span,
        array(named_struct('a', nullif(id, 3), 'b', if(id = 4, null, array('x', null))), null) AS nested,
        map('k', nullif(id, 2)) AS pairs
    FROM range(0, 3000, 1, 1)"""
CODECS = {
    "avro": ["uncompressed", "snappy", "deflate", "bzip2", "xz", "zstandard"],
    "orc": ["none", "snappy", "zlib", "lzo", "zstd", "lz4"],
}


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "codec"), [(kind, codec) for kind, codecs in CODECS.items() for codec in codecs])
def test_spark_reads_equal_values(spark, apache_spark, tmp_path, kind, codec):
    rows = spark.sql(ROWS)
    rows.write.format(kind).option("compression", codec).save(str(tmp_path / "out"))
    assert apache_spark.read.load(str(tmp_path / "out"), kind).toArrow().to_pylist() == rows.toArrow().to_pylist()
