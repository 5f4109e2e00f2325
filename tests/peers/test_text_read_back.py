"""Other programs read the CSV, JSON and XML that Vonk writes, and find the same values."""

import duckdb
import pyarrow as pa
import pyarrow.csv
import pyarrow.json
import pytest

ROWS = r"""
SELECT id, CAST(hash(id) AS INT) AS i, IF(id % 7 = 0, NULL, xxhash64(id)) AS l, id % 3 = 0 AS b,
    IF(id % 2 = 0, id / 4, pow(-1.7, id - 500)) AS d, CAST(hash(id) / 1000 AS DECIMAL(12, 3)) AS m,
    date_add(DATE '1900-01-01', CAST(id * 97 AS INT)) AS day, timestamp_millis(hash(id) * 999L) AS t,
    concat('a', elt(CAST(id % 8 + 1 AS INT), ',', '"', '\\', 'é😀', '\n', '<&>', '\t', NULL), 'z') AS s
FROM range(0, 1000, 1, 1)"""
NESTED = ["array(i, 1) AS a", "named_struct('x', d, 'y', array(day)) AS n"]
RFC_4180 = {"header": True, "escape": '"'}


def written(spark, folder, kind, **options):
    """The one file, the schema as SQL, and the rows."""
    frame = spark.sql(ROWS).selectExpr("*", *([] if kind == "csv" else NESTED))
    frame.write.save(str(folder / "out"), kind, **options)
    [file] = (folder / "out").glob("part-*")
    return str(file), ", ".join(f"{name} {sql}" for name, sql in frame.dtypes), frame.toArrow()


@pytest.mark.parametrize("compression", ["none", "gzip", "bzip2", "zstd"])
def test_pyarrow_reads_csv(spark, tmp_path, compression):
    file, _, rows = written(spark, tmp_path, "csv", compression=compression, **RFC_4180)
    found = pyarrow.csv.read_csv(
        file,
        parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
        convert_options=pyarrow.csv.ConvertOptions(column_types=rows.schema, strings_can_be_null=True),
    )
    assert found.to_pylist() == rows.to_pylist()


def test_pyarrow_reads_json(spark, tmp_path):
    file, _, rows = written(spark, tmp_path, "json")
    # It parses no dates, and takes decimals for doubles unless it is told.
    given = pa.schema([rows.schema.field("m"), ("t", pa.timestamp("us", "UTC"))])
    found = pyarrow.json.read_json(file, parse_options=pyarrow.json.ParseOptions(explicit_schema=given))
    assert found.select(rows.column_names).cast(rows.schema).to_pylist() == rows.to_pylist()


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_duckdb_reads(spark, tmp_path, kind):
    file, _, rows = written(spark, tmp_path, kind, compression="gzip", **RFC_4180)
    with duckdb.connect() as peer:
        expected = peer.from_arrow(rows)
        columns = {name: str(sql) for name, sql in zip(expected.columns, expected.types, strict=True)}
        found = peer.sql(f"SELECT * FROM read_{kind}(?, columns = ?)", params=[file, columns]).to_arrow_table()
    assert found.to_pylist() == rows.to_pylist()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("csv", {"header": True, "multiLine": True}),
        ("csv", {"multiLine": True, "encoding": "UTF-16", "lineSep": "\r\n", **RFC_4180}),
        ("xml", {"rowTag": "row"}),
        *(("json", {"compression": codec}) for codec in ["none", "gzip", "bzip2", "deflate", "snappy", "lz4", "zstd"]),
    ],
)
def test_spark_reads(spark, apache_spark, tmp_path, kind, options):
    file, schema, rows = written(spark, tmp_path, kind, **options)
    reading = {name: value for name, value in options.items() if name != "compression"}
    assert apache_spark.read.load(str(file), kind, schema, **reading).toArrow().to_pylist() == rows.to_pylist()
