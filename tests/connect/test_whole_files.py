"""The formats binaryFile and image."""

import struct
import zlib

import pytest
from pyspark.errors import PySparkException


def png(width, height, colour_type, rows):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def test_binary_files(spark, tmp_path):
    assert spark.read.format("binaryFile").load(str(tmp_path)).count() == 0
    path = tmp_path / "kind=raw" / "a b.bin"
    path.parent.mkdir()
    path.write_bytes(b"\0\xff\n")
    spark.conf.set("spark.sql.sources.binaryFile.maxLength", "3")
    files = spark.read.format("binaryFile").load(str(tmp_path))
    assert files.selectExpr("path", "unix_millis(modificationTime)", "length", "content", "kind").collect() == [
        (f"file:{path}", path.stat().st_mtime_ns // 1_000_000, 3, b"\0\xff\n", "raw")
    ]
    path.write_bytes(b"longer")
    assert spark.read.format("binaryFile").load(str(path)).select("length").first()[0] == 6
    with pytest.raises(PySparkException, match="maxLength"):
        spark.read.format("binaryFile").load(str(path)).collect()


def test_images_are_in_opencv_order(spark, tmp_path):
    (tmp_path / "a.png").write_bytes(png(2, 1, 2, [[1, 2, 3, 4, 5, 6]]))
    (tmp_path / "b.png").write_bytes(png(1, 1, 6, [[1, 2, 3, 4]]))
    (tmp_path / "c.png").write_bytes(png(1, 2, 0, [[7], [200]]))
    (tmp_path / "d.png").write_bytes(png(1, 1, 2, [[1, 2, 3]])[:30])
    images = spark.read.format("image").load(str(tmp_path)).select("image.*").orderBy("origin")
    assert images.collect() == [
        ((tmp_path / "a.png").as_uri(), 1, 2, 3, 16, bytes([3, 2, 1, 6, 5, 4])),
        ((tmp_path / "b.png").as_uri(), 1, 1, 4, 24, bytes([3, 2, 1, 4])),
        ((tmp_path / "c.png").as_uri(), 2, 1, 1, 0, bytes([7, 200])),
        ((tmp_path / "d.png").as_uri(), -1, -1, -1, -1, b""),
    ]
    assert spark.read.format("image").option("dropInvalid", True).load(str(tmp_path)).count() == 3


def test_a_huge_image_is_refused_by_its_header(spark, tmp_path):
    (tmp_path / "huge.png").write_bytes(png(20_000, 20_000, 2, [[0]]))
    with pytest.raises(PySparkException, match=r"huge\.png has 20000 by 20000 pixels"):
        spark.read.format("image").load(str(tmp_path)).collect()
