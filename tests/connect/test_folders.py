"""What only a client or Apache Spark can show of folders of files."""

import pytest
from pyspark.sql import functions
from pyspark.sql.functions import partitioning

ROWS = "SELECT id, string(id % 50) AS name, CAST(id / 4 AS DECIMAL(9, 2)) AS price FROM range(0, 2000, 1, 3)"


def test_a_dataframe_finds_its_own_metadata_column(spark, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("1,mine\n")
    plain = spark.read.csv(str(tmp_path / "a.csv"), "n INT")
    clashing = spark.read.csv(str(tmp_path / "b.csv"), "n INT, _metadata STRING")
    joined = plain.join(clashing, "n")
    found = joined.select(plain.metadataColumn("_metadata").file_name, clashing["_metadata"], "__metadata.file_name")
    assert [tuple(row) for row in found.collect()] == [("a.csv", "mine", "b.csv")]
    assert plain.withColumn("file", functions.input_file_name()).first().file == plain.inputFiles()[0]


def test_write_to_makes_buckets(spark, tmp_path):
    writer = spark.sql(ROWS).writeTo("made_with_buckets").using("parquet").option("path", str(tmp_path))
    writer.partitionedBy(partitioning.bucket(3, "id")).create()
    spark.sql("DROP TABLE made_with_buckets")
    assert sorted(file.name.split("_")[1][:5] for file in tmp_path.glob("part-*")) == ["00000", "00001", "00002"]


@pytest.mark.slow
@pytest.mark.parametrize("column", ["id", "name", "price"])
def test_spark_finds_each_row_in_its_bucket(spark, apache_spark, tmp_path, column):
    name = f"buckets_by_{column}"
    spark.sql(ROWS).write.bucketBy(8, column).sortBy(column).saveAsTable(name, "parquet", path=str(tmp_path))
    spark.sql(f"DROP TABLE {name}")
    apache_spark.sql(f"""
        CREATE TABLE {name} (id BIGINT, name STRING, price DECIMAL(9, 2)) USING parquet
        CLUSTERED BY ({column}) SORTED BY ({column}) INTO 8 BUCKETS LOCATION '{tmp_path}'""")
    # Spark shuffles only the other side, so a row in the wrong bucket would find no partner.
    query = f"SELECT /*+ MERGE(t) */ count(DISTINCT t.id) FROM {name} t JOIN ({ROWS}) r USING ({column})"
    assert "Bucketed: true" in apache_spark.sql(f"EXPLAIN FORMATTED {query}").first()[0]
    assert apache_spark.sql(query).first()[0] == 2000
