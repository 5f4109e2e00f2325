"""`spark.catalog`, and the DataFrame calls that read and write tables."""

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql.types import IntegerType, StructField, StructType


@pytest.fixture
def shop(spark):
    spark.sql("CREATE DATABASE shop COMMENT 'what we sell'")
    spark.catalog.setCurrentDatabase("shop")
    spark.conf.set("spark.sql.sources.default", "parquet")
    yield spark
    spark.sql("DROP DATABASE shop CASCADE")


def rows(frame):
    return sorted(tuple(row) for row in frame.collect())


def test_save_modes(shop):
    first = shop.createDataFrame([("a", 1)], "kind STRING, n INT")
    first.write.partitionBy("kind").saveAsTable("sales")
    with pytest.raises(AnalysisException, match="TABLE_OR_VIEW_ALREADY_EXISTS"):
        first.write.saveAsTable("sales")
    first.write.mode("ignore").saveAsTable("sales")
    # saveAsTable and writeTo pair columns by name, and insertInto by position.
    shop.createDataFrame([("b", 2)], "kind STRING, n INT").write.mode("append").saveAsTable("sales")
    shop.createDataFrame([(3, "c")], "x INT, y STRING").write.insertInto("sales")
    shop.createDataFrame([("a", 4)], "kind STRING, n INT").writeTo("sales").overwritePartitions()
    assert rows(shop.read.table("shop.sales")) == [(2, "b"), (3, "c"), (4, "a")]
    shop.range(2).write.mode("overwrite").saveAsTable("sales")
    assert rows(shop.table("sales")) == [(0,), (1,)]


def test_a_view_of_a_table_sees_what_other_sessions_write(shop, server):
    shop.range(1).write.saveAsTable("t")
    shop.table("t").where("id >= 0").createTempView("mine")
    shop.table("t").createGlobalTempView("ours")
    other = server.session()
    other.range(5, 6).write.insertInto("shop.t", overwrite=True)
    assert rows(shop.table("mine")) == rows(other.table("global_temp.ours")) == [(5,)]
    assert other.catalog.dropGlobalTempView("ours")
    assert not shop.catalog.dropGlobalTempView("ours")


def test_listings(shop):
    shop.sql("CREATE TABLE t (a VARCHAR(3) COMMENT 'first', k INT) PARTITIONED BY (k) COMMENT 'a table'")
    shop.sql("CREATE VIEW v AS SELECT a FROM t")
    catalog = shop.catalog
    assert [(each.name, each.description) for each in catalog.listDatabases("sh*")] == [("shop", "what we sell")]
    assert [(each.name, each.namespace, each.tableType, each.description) for each in catalog.listTables()] == [
        ("t", ["shop"], "MANAGED", "a table"),
        ("v", ["shop"], "VIEW", None),
    ]
    assert [(each.name, each.dataType, each.description, each.isPartition) for each in catalog.listColumns("t")] == [
        ("a", "varchar(3)", "first", False),
        ("k", "int", None, True),
    ]
    assert catalog.tableExists("spark_catalog.shop.v") and not catalog.tableExists("default.t")
    assert catalog.databaseExists("spark_catalog.shop") and not catalog.databaseExists("no.such")
    assert catalog.functionExists("SUM") and not catalog.functionExists("shop.sum")
    assert catalog.getFunction("abs").description.startswith("abs(")


def test_the_frame_of_create_table_can_be_used(shop):
    table = shop.catalog.createTable("t", schema=StructType([StructField("n", IntegerType())]), source="parquet")
    shop.sql("INSERT INTO t VALUES (1)")
    assert rows(table) == [(1,)]
