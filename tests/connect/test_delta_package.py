"""The stock `delta-spark` package, over Delta's extension of Spark Connect."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from pyspark.errors import PySparkException
from pyspark.sql import functions as F
from pyspark.sql.types import LongType

DeltaTable = pytest.importorskip("delta.tables").DeltaTable


@pytest.fixture(autouse=True)
def remote(monkeypatch):
    """The package looks at this, which `SparkSession.builder.remote` sets."""
    monkeypatch.setenv("SPARK_CONNECT_MODE_ENABLED", "1")


def rows(table):
    return sorted(map(tuple, table.toDF().collect()))


def test_changing_rows(spark, tmp_path):
    spark.sql("SELECT id, 'old' AS v FROM range(5)").write.save(str(tmp_path))
    table = DeltaTable.forPath(spark, str(tmp_path))
    table.delete("id = 0")
    table.update(table.toDF().id == 1, {"v": F.upper("v")})
    source = spark.sql("SELECT id, 'new' AS v FROM VALUES (1L), (2), (3), (8), (9) AS t(id)")
    merge = table.alias("t").merge(source.alias("s"), "t.id = s.id")
    merge = merge.whenMatchedDelete("s.id = 3").whenMatchedUpdate("s.id = 1", {"v": "concat(t.v, s.v)"})
    merge = merge.whenMatchedUpdateAll().whenNotMatchedInsert("s.id = 8", {"id": "s.id", "v": "'eight'"})
    result = merge.whenNotMatchedInsertAll().whenNotMatchedBySourceUpdate(set={"v": "'left'"}).execute()
    assert result.first().num_inserted_rows == 2
    assert rows(table) == [(1, "OLDnew"), (2, "new"), (4, "left"), (8, "eight"), (9, "new")]
    wider = spark.sql("SELECT 1L AS id, 'w' AS v, 5 AS extra")
    merge = table.merge(wider, table.toDF().id == wider.id).withSchemaEvolution()
    merge.whenMatchedUpdateAll().whenNotMatchedBySourceDelete().execute()
    assert rows(table) == [(1, "w", 5)]
    assert [row.operation for row in table.history().collect()] == ["MERGE", "MERGE", "UPDATE", "DELETE", "WRITE"]


def test_upkeep(spark, tmp_path):
    path = str(tmp_path / "t")
    spark.range(0, 8, 1, 2).withColumn("p", F.col("id") % 2).write.parquet(path, partitionBy="p")
    assert not DeltaTable.isDeltaTable(spark, path)
    with pytest.raises(PySparkException, match="DELTA_MISSING_DELTA_TABLE"):
        DeltaTable.forPath(spark, path).toDF().collect()
    table = DeltaTable.convertToDelta(spark, f"parquet.`{path}`", "p LONG")
    assert DeltaTable.isDeltaTable(spark, path)
    assert table.optimize().where("p = 1").executeCompaction().first().metrics.numFilesRemoved == 2
    assert table.optimize().executeZOrderBy("id").first().metrics.numFilesRemoved == 3
    assert table.restoreToVersion(0).first().num_restored_files == 4
    assert table.restoreToTimestamp(table.history(1).selectExpr("string(timestamp)").first()[0]).first()[3] == 0
    with pytest.raises(PySparkException, match="DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT"):
        table.vacuum(0)
    spark.conf.set("spark.databricks.delta.retentionDurationCheck.enabled", "false")
    table.vacuum(0)
    assert len(list(tmp_path.rglob("*.parquet"))) == 4
    table.generate("symlink_format_manifest")
    assert len(list(tmp_path.rglob("manifest"))) == 2
    assert rows(table.cloneAtVersion(0, f"delta.`{tmp_path}/twin`", isShallow=True)) == [(i, i % 2) for i in range(8)]


def test_builders_and_the_protocol(spark):
    builder = DeltaTable.createIfNotExists(spark).tableName("built").comment("note").property("k", "v")
    builder = builder.addColumn("id", LongType(), nullable=False).addColumn("code", "VARCHAR(2)", comment="short")
    table = builder.addColumn("twice", "BIGINT", generatedAlwaysAs="id * 2").partitionedBy("code").execute()
    spark.sql("INSERT INTO built (id, code) VALUES (2, 'ab')")
    assert rows(builder.execute()) == [(2, "ab", 4)]
    with pytest.raises(PySparkException, match="EXCEED"):
        spark.sql("INSERT INTO built (id, code) VALUES (2, 'abc')")
    table.upgradeTableProtocol(2, 5)
    table.upgradeTableProtocol(1, 2)
    detail = table.detail().first()
    assert (detail.description, detail.partitionColumns, detail.properties) == ("note", ["code"], {"k": "v"})
    assert (detail.name, detail.minReaderVersion, detail.minWriterVersion) == ("spark_catalog.default.built", 2, 7)
    table.addFeatureSupport("deletionVectors")
    DeltaTable.replace(spark).tableName("built").addColumn("x", "INT").clusterBy("x").execute()
    detail = DeltaTable.forName(spark, "built").detail().first()
    assert (detail.clusteringColumns, "deletionVectors" in detail.tableFeatures) == (["x"], True)
    with pytest.raises(PySparkException, match="DROP FEATURE"):
        table.dropFeatureSupport("deletionVectors")
    spark.sql("DROP TABLE built")


def test_a_conflict_raises_deltas_class(spark, tmp_path):
    from delta.exceptions import ConcurrentAppendException

    spark.sql("SELECT 0 AS n").write.save(str(tmp_path))
    table = DeltaTable.forPath(spark, str(tmp_path))
    failures = []
    with ThreadPoolExecutor(4) as rivals:
        while not any(failures):
            assert len(failures) < 400
            updates = [rivals.submit(table.update, set={"n": "n + 1"}) for _ in range(4)]
            failures += [update.exception() for update in updates]
    assert not [each for each in failures if each and not isinstance(each, ConcurrentAppendException)]
    assert rows(table) == [(failures.count(None),)]
