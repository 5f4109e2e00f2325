"""OPTIMIZE, VACUUM, RESTORE and their kin. Other programs must find the same rows after each."""

import datetime
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pytest
from deltalake import DeltaTable, QueryBuilder
from pyspark.errors import PySparkException

GUARD = "spark.databricks.delta.retentionDurationCheck.enabled"
GRID = "SELECT id, int(id % 64) AS x, format_string('%02d', id DIV 64 % 64) AS y FROM range(16384)"


def rows(frame):
    return sorted(map(tuple, frame.collect()), key=repr)


def rows_in_delta_rs(path):
    found = pa.table(QueryBuilder().register("t", DeltaTable(path)).execute("SELECT * FROM t").read_all())
    return sorted((tuple(row.values()) for row in found.to_pylist()), key=repr)


class Table:
    def __init__(self, spark, path):
        self.spark, self.path, self.name = spark, path, f"delta.`{path}`"

    def sql(self, *statements):
        return [self.spark.sql(each.replace("$t", self.name)).collect() for each in statements][-1]

    def refuses(self, statement):
        with pytest.raises(PySparkException) as failure:
            self.sql(statement)
        return failure.value.getCondition()

    def rows(self):
        found = rows(self.spark.table(self.name))
        assert rows_in_delta_rs(self.path) == found
        return found

    def files(self):
        return self.sql("DESCRIBE DETAIL $t")[0].numFiles

    def added(self):
        last = max((self.path / "_delta_log").glob("*.json"))
        return [action["add"] for action in map(json.loads, last.read_text().splitlines()) if "add" in action]

    def share_with(self, column, value):
        """How many of the last commit's files may hold a value."""
        bounds = [json.loads(file["stats"]) for file in self.added()]
        return sum(each["minValues"][column] <= value <= each["maxValues"][column] for each in bounds) / len(bounds)


@pytest.fixture
def table(spark, tmp_path):
    return Table(spark, tmp_path / "a b%c")


def age(path, days):
    then = time.time() - days * 86400
    os.utime(path, (then, then))


def test_optimize_joins_the_files_of_the_chosen_partitions(table):
    table.sql("CREATE TABLE $t (id INT, p STRING) PARTITIONED BY (p)")
    table.sql(*(f"INSERT INTO $t VALUES ({i}, 'a'), ({i}, 'b/c'), ({i}, NULL)" for i in range(3)))
    before = table.rows()
    metrics = table.sql("OPTIMIZE $t WHERE p IS NULL")[0].metrics
    assert (metrics.numFilesRemoved, metrics.numFilesAdded, metrics.partitionsOptimized) == (3, 1, 1)
    assert table.sql("OPTIMIZE $t")[0].metrics.numFilesAdded == 2
    assert not any(file["dataChange"] for file in table.added())
    assert table.sql("OPTIMIZE $t")[0].metrics.numFilesAdded == 0
    assert [row.operation for row in table.sql("DESCRIBE HISTORY $t LIMIT 3")] == ["OPTIMIZE", "OPTIMIZE", "WRITE"]
    assert [table.sql("OPTIMIZE $t VORDER")[0].metrics.numFilesAdded for _ in range(2)] == [3, 0]
    assert (table.files(), table.rows()) == (3, before)
    assert table.refuses("OPTIMIZE $t WHERE id = 1") == "DELTA_NON_PARTITION_COLUMN_REFERENCE"
    assert table.refuses("OPTIMIZE $t ZORDER BY p") == "DELTA_ZORDERING_ON_PARTITION_COLUMN"
    assert table.refuses("OPTIMIZE $t ZORDER BY (nope)") == "DELTA_ZORDERING_COLUMN_DOES_NOT_EXIST"
    assert table.refuses("OPTIMIZE $t FULL") == "DELTA_OPTIMIZE_FULL_NOT_SUPPORTED"


def test_optimize_makes_one_file_of_each_bin(table):
    table.sql("CREATE TABLE $t AS SELECT id FROM range(0, 80, 1, 8)")
    size = max(file["size"] for file in table.added())
    table.spark.conf.set("spark.databricks.delta.optimize.maxFileSize", 2 * size)
    assert (table.files(), table.sql("OPTIMIZE $t")[0].metrics.numBins, table.files()) == (8, 4, 4)


def test_optimize_leaves_the_sessions_txn_version_to_its_next_write(table):
    table.sql("CREATE TABLE $t AS SELECT id FROM range(0, 2, 1, 2)")
    table.sql("SET spark.databricks.delta.write.txnAppId = a", "SET spark.databricks.delta.write.txnVersion = 1")
    table.sql("OPTIMIZE $t", "INSERT INTO $t VALUES (2)")
    assert len(table.rows()) == 3


@pytest.mark.parametrize(("layout", "order"), [("", "ZORDER BY (x, y)"), ("CLUSTER BY (x, y)", "")])
def test_ordered_files_are_narrow_in_each_column(table, layout, order):
    table.sql(f"CREATE TABLE $t {layout} AS {GRID}")
    before = table.rows()
    size = table.sql("DESCRIBE DETAIL $t")[0].sizeInBytes
    table.spark.conf.set("spark.databricks.delta.optimize.maxFileSize", size // 32)
    table.sql(f"OPTIMIZE $t {order}")
    assert table.rows() == before
    assert table.files() >= 32
    assert table.share_with("x", 9) < 0.4
    assert table.share_with("y", "50") < 0.4


def test_clustering_is_incremental_and_follows_its_columns(table):
    def rewritten(command):
        return table.sql(command)[0].metrics.numFilesRemoved

    mapped = "TBLPROPERTIES (delta.columnMapping.mode = 'name')"
    table.sql(f"CREATE TABLE $t (a INT, s STRUCT<x: INT>, b INT) CLUSTER BY (a, s.x) {mapped}")
    table.sql("INSERT INTO $t VALUES (1, struct(1), 1)", "INSERT INTO $t VALUES (NULL, NULL, 2)")
    assert [rewritten("OPTIMIZE $t"), rewritten("OPTIMIZE $t")] == [2, 0]
    table.sql("ALTER TABLE $t RENAME COLUMN a TO c")
    assert table.sql("DESCRIBE DETAIL $t")[0].clusteringColumns == ["c", "s.x"]
    assert dict(table.sql("SHOW TBLPROPERTIES $t"))["clusteringColumns"] == """[["c"],["s","x"]]"""
    assert table.refuses("ALTER TABLE $t DROP COLUMN c") == "DELTA_UNSUPPORTED_DROP_CLUSTERING_COLUMN"
    assert table.refuses("ALTER TABLE $t CLUSTER BY (s)") == "DELTA_CLUSTERING_COLUMNS_DATATYPE_NOT_SUPPORTED"
    assert table.refuses("OPTIMIZE $t ZORDER BY b") == "DELTA_CLUSTERING_WITH_ZORDER_BY"
    table.sql("ALTER TABLE $t CLUSTER BY (b)", "ALTER TABLE $t DROP COLUMN c")
    assert [rewritten("OPTIMIZE $t"), rewritten("REORG TABLE $t APPLY (PURGE)")] == [0, 1]
    assert [rewritten("REORG TABLE $t APPLY (PURGE)"), rewritten("OPTIMIZE $t FULL")] == [0, 1]
    table.sql("REPLACE TABLE $t (z INT)")
    assert table.sql("DESCRIBE DETAIL $t")[0].clusteringColumns == []


def test_a_writer_clusters_a_new_table(spark, table):
    spark.sql(GRID).write.clusterBy("x").save(str(table.path))
    assert table.sql("DESCRIBE DETAIL $t")[0].clusteringColumns == ["x"]
    with pytest.raises(PySparkException, match="DELTA_CLUSTERING_COLUMNS_MISMATCH"):
        spark.sql(GRID).write.clusterBy("y").mode("append").save(str(table.path))


def test_optimized_writes_and_auto_compaction(table):
    scattered = "SELECT id, id % 2 AS p FROM range(0, 40, 1, 5)"
    table.sql(
        f"CREATE TABLE $t PARTITIONED BY (p) TBLPROPERTIES (delta.autoOptimize.optimizeWrite = true) AS {scattered}"
    )
    assert table.files() == 2
    table.sql("SET spark.databricks.delta.optimizeWrite.enabled = false", f"INSERT INTO $t {scattered}")
    assert table.files() == 12
    table.sql("ALTER TABLE $t SET TBLPROPERTIES (delta.autoOptimize.autoCompact = true)")
    table.sql("SET spark.databricks.delta.autoCompact.minNumFiles = 8", "INSERT INTO $t VALUES (1, 1)")
    assert table.files() == 13
    table.sql("INSERT INTO $t VALUES (1, 1)")
    assert (table.files(), len(table.rows())) == (7, 82)
    assert table.sql("DESCRIBE HISTORY $t")[0].operationParameters["auto"] == "true"


def test_vacuum_deletes_only_what_nothing_can_need(table, tmp_path):
    table.sql("CREATE TABLE $t PARTITIONED BY (_p) AS SELECT 1 AS id, 'a:b' AS _p")
    [removed] = table.path.rglob("*.parquet")
    table.sql("INSERT OVERWRITE $t VALUES (2, 'a:b')")
    (tmp_path / "elsewhere").mkdir()
    (table.path / "link").symlink_to(tmp_path / "elsewhere")
    table.spark.range(1).write.save(str(table.path / "inner"))
    uncommitted, abandoned = removed.with_name("part-young.parquet"), removed.with_name("part-old.parquet")
    for path in (abandoned, table.path / "_notes", tmp_path / "elsewhere/file"):
        path.touch()
    for path in tmp_path.rglob("*"):
        if "_delta_log" not in path.parts:
            age(path, 30)
    uncommitted.touch()
    before = set(tmp_path.rglob("*"))

    assert table.refuses("VACUUM $t RETAIN 167.5 HOURS") == "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT"
    assert [Path(row.path).name for row in table.sql("VACUUM $t DRY RUN")] == [abandoned.name]
    assert table.sql("VACUUM $t LITE DRY RUN") == []
    assert before == set(tmp_path.rglob("*"))
    table.sql("VACUUM $t")
    assert before - set(tmp_path.rglob("*")) == {abandoned}
    table.sql(f"SET {GUARD} = false", "VACUUM $t RETAIN 0 HOURS")
    assert before - set(tmp_path.rglob("*")) == {abandoned, removed}
    assert table.rows() == [(2, "a:b")]
    assert table.refuses("RESTORE $t VERSION AS OF 0") == "DELTA_RESTORE_MISSING_FILES"


def test_deletion_vectors_are_kept_restored_cloned_and_purged(spark, table, tmp_path):
    table.sql("CREATE TABLE $t TBLPROPERTIES (delta.enableDeletionVectors = true) AS SELECT id FROM range(0, 6, 1, 1)")
    table.sql("DELETE FROM $t WHERE id = 0", "DELETE FROM $t WHERE id = 1", "RESTORE $t VERSION AS OF 1")
    table.sql(f"SET {GUARD} = false", "VACUUM $t RETAIN 0 HOURS")
    expected = [(i,) for i in range(1, 6)]
    assert (table.rows(), len(list(table.path.rglob("*.bin")))) == (expected, 1)
    clone = Table(spark, tmp_path / "clone")
    clone.sql(f"CREATE TABLE $t SHALLOW CLONE {table.name}")
    assert rows(spark.table(clone.name)) == expected
    clone.sql("DELETE FROM $t", "VACUUM $t RETAIN 0 HOURS")
    assert table.sql("OPTIMIZE $t")[0].metrics.deletionVectorStats == (1, 1)
    table.sql("VACUUM $t RETAIN 0 HOURS")
    assert (table.rows(), list(table.path.rglob("*.bin"))) == (expected, [])


def test_restore_brings_back_rows_and_columns(table):
    table.sql("CREATE TABLE $t AS SELECT 1 AS id", "REPLACE TABLE $t CLUSTER BY (name) AS SELECT 'x' AS name")
    [result] = table.sql("RESTORE TABLE $t TO VERSION AS OF 0")
    assert (result.num_of_files_after_restore, result.num_removed_files, result.num_restored_files) == (1, 1, 1)
    assert table.rows() == [(1,)]
    second = table.sql("DESCRIBE HISTORY $t")[1].timestamp
    table.sql(f"RESTORE $t TIMESTAMP AS OF timestamp_millis({round(second.timestamp() * 1000)})")
    assert (table.rows(), table.sql("DESCRIBE DETAIL $t")[0].clusteringColumns) == ([("x",)], ["name"])
    assert table.refuses("RESTORE $t VERSION AS OF 9") == "DELTA_CANNOT_RESTORE_TABLE_VERSION"
    assert table.refuses("RESTORE $t TIMESTAMP AS OF '1999-01-01'") == "DELTA_CANNOT_RESTORE_TIMESTAMP_EARLIER"
    assert table.refuses("RESTORE $t TIMESTAMP AS OF '2999-01-01'") == "DELTA_CANNOT_RESTORE_TIMESTAMP_GREATER"


def test_convert_a_folder(spark, table):
    spark.sql("SELECT 1 AS id, date'2024-05-01' AS day, 'a/b' AS p").write.parquet(str(table.path), None, ["day", "p"])
    wider = spark.sql("SELECT 2 AS id, 'n' AS note, date'2024-05-02' AS day, string(NULL) AS p")
    wider.write.parquet(str(table.path), "append", ["day", "p"])
    convert = f"CONVERT TO DELTA parquet.`{table.path}`"
    assert table.refuses(convert) == "DELTA_UNEXPECTED_NUM_PARTITION_COLUMNS_FROM_FILE_NAME"
    assert (
        table.refuses(f"{convert} PARTITIONED BY (p INT, q INT)") == "DELTA_UNEXPECTED_PARTITION_COLUMN_FROM_FILE_NAME"
    )
    table.sql(f"{convert} PARTITIONED BY (day DATE, p STRING)", convert)
    assert table.rows() == [(1, None, datetime.date(2024, 5, 1), "a/b"), (2, "n", datetime.date(2024, 5, 2), None)]
    assert table.share_with("id", 2) == 0.5
    table.sql("GENERATE symlink_format_manifest FOR TABLE $t")
    listed = {line for manifest in table.path.rglob("manifest") for line in manifest.read_text().splitlines()}
    assert listed == {f"file:{file}" for file in table.path.rglob("*.parquet")}


def test_convert_and_clone_in_the_catalog(spark, table):
    table.sql(f"CREATE TABLE plain USING parquet PARTITIONED BY (p) LOCATION '{table.path}' AS SELECT 1 AS id, 1 AS p")
    assert table.sql("DESCRIBE DETAIL plain")[0].format == "parquet"
    assert table.refuses("VACUUM plain") == "DELTA_NOT_A_DELTA_TABLE"
    shutil.copytree(table.path / "p=1", table.path / "p=2")
    assert table.refuses("CONVERT TO DELTA plain") == "DELTA_CONVERSION_NO_PARTITION_FOUND"
    table.sql("MSCK REPAIR TABLE plain", "CONVERT TO DELTA plain", "INSERT INTO plain VALUES (3, 3)")
    assert table.rows() == [(1, 1), (1, 2), (3, 3)]
    table.sql("CREATE TABLE twin SHALLOW CLONE plain VERSION AS OF 0")
    assert rows(spark.table("twin")) == [(1, 1), (1, 2)]
    assert table.refuses("CREATE TABLE twin CLONE plain") == "TABLE_OR_VIEW_ALREADY_EXISTS"
    table.sql("CREATE OR REPLACE TABLE twin DEEP CLONE plain", "DROP TABLE plain")
    shutil.rmtree(table.path)
    assert rows(spark.table("twin")) == [(1, 1), (1, 2), (3, 3)]
    table.sql("DROP TABLE twin")


def test_row_changes_under_optimized_writes_and_auto_compaction(table):
    features = "autoOptimize.optimizeWrite", "autoOptimize.autoCompact", "enableDeletionVectors", "enableChangeDataFeed"
    properties = ", ".join(f"delta.{feature} = true" for feature in features)
    table.sql("SET spark.databricks.delta.autoCompact.minNumFiles = 2")
    table.sql(
        f"CREATE TABLE $t PARTITIONED BY (p) TBLPROPERTIES ({properties}) AS SELECT id % 2 AS p, id FROM range(4)"
    )
    table.sql("""
        MERGE INTO $t t USING range(3, 5) s ON t.id = s.id
        WHEN MATCHED THEN UPDATE SET id = 30 WHEN NOT MATCHED THEN INSERT (p, id) VALUES (0, s.id)""")
    assert (table.files(), table.rows()) == (2, [(0, 0), (0, 2), (0, 4), (1, 1), (1, 30)])
    changes = table.spark.read.options(readChangeFeed=True, startingVersion=1).load(str(table.path))
    assert sorted(row.id for row in changes.collect()) == [3, 4, 30]


def test_convert_keeps_a_table_whose_log_is_behind(table):
    table.sql(f"CREATE TABLE behind USING parquet LOCATION '{table.path}' AS SELECT 1 AS id")
    table.sql(f"CONVERT TO DELTA parquet.`{table.path}`", "INSERT INTO behind VALUES (2)")
    assert table.refuses("CONVERT TO DELTA behind") == "DELTA_CONVERT_METASTORE_METADATA_MISMATCH"
    assert len(table.sql("TABLE behind")) == 2
    table.sql("DROP TABLE behind")


def test_values_of_every_kind_can_be_ordered(table):
    values = (
        "decimal(id) * 1e25BD, double(id) / nullif(id, 0), id > 2, date_from_unix_date(int(id)), binary(string(id))"
    )
    table.sql(f"""
        CREATE TABLE $t PARTITIONED BY (p) AS SELECT * FROM
        (SELECT {values}, array(id), struct(id), map(id, id), timestamp_seconds(id % 2) FROM range(0, 6, 1, 3))
        AS t(a, b, c, d, e, f, g, h, p)""")
    before = rows(table.spark.table(table.name))
    table.sql("EXPLAIN OPTIMIZE $t")
    assert table.files() == 6
    for command in ("OPTIMIZE $t", "OPTIMIZE $t ZORDER BY a, b, c, d, e, f, g.id", "OPTIMIZE $t ZORDER BY g"):
        assert table.sql(command)[0].metrics.numFilesAdded == 2
        assert rows(table.spark.table(table.name)) == before


def test_upkeep_beside_appends_loses_no_row(table):
    table.sql("CREATE TABLE $t (id LONG)", f"SET {GUARD} = false")
    with ThreadPoolExecutor(1) as writer:
        appends = writer.submit(table.sql, *(f"INSERT INTO $t VALUES ({i})" for i in range(20)))
        while not appends.done():
            table.sql("VACUUM $t RETAIN 0 HOURS", "OPTIMIZE $t")
        appends.result()
    assert sorted(table.rows()) == [(i,) for i in range(20)]


@pytest.mark.slow
def test_spark_reads_the_table_after_each_command(spark, apache_spark, tmp_path):
    def check(table, *commands):
        table.sql(*commands)
        assert rows(apache_spark.read.format("delta").load(str(table.path))) == table.rows(), commands

    table, clone, clustered = (Table(spark, tmp_path / name) for name in ("a table", "clone", "clustered"))
    spark.sql("SELECT id, -id AS x, id % 2 AS p FROM range(0, 20, 1, 2)").write.partitionBy("p").parquet(
        str(table.path)
    )
    check(table, f"CONVERT TO DELTA parquet.`{table.path}` PARTITIONED BY (p LONG)")
    table.sql("ALTER TABLE $t SET TBLPROPERTIES (delta.enableDeletionVectors = true)", "DELETE FROM $t WHERE id < 3")
    check(table, "REORG TABLE $t WHERE p = 0 APPLY (PURGE)")
    check(table, "OPTIMIZE $t")
    check(table, "OPTIMIZE $t ZORDER BY (id, x) VORDER")
    check(table, "RESTORE $t VERSION AS OF 2")
    check(table, f"SET {GUARD} = false", "VACUUM $t RETAIN 0 HOURS")
    check(clone, f"CREATE TABLE $t SHALLOW CLONE {table.name}")
    clustered.sql(f"CREATE TABLE $t CLUSTER BY (id, x) AS TABLE {table.name}", "INSERT INTO $t VALUES (0, 0, 0)")
    check(clustered, "OPTIMIZE $t")

    theirs = Table(apache_spark, clustered.path)
    for report in ("DESCRIBE DETAIL $t", "DESCRIBE HISTORY $t"):
        assert theirs.sql(report) == clustered.sql(report)
    assert theirs.sql("OPTIMIZE $t")[0].metrics.numFilesRemoved == 0
