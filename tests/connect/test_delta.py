"""Delta tables through the DataFrame writer, with delta-rs as the other program."""

import datetime
import json
import os
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable, write_deltalake
from pyspark.errors import PySparkException
from pyspark.sql import functions as F


def rows(frame):
    return sorted(map(tuple, frame.collect()), key=repr)


def ids(spark, path, **options):
    return sorted(row.id for row in spark.read.options(**options).load(str(path)).collect())


def condition(action):
    with pytest.raises(PySparkException) as failure:
        action()
    return failure.value.getCondition()


def actions(path, version, kind):
    lines = (path / f"_delta_log/{version:020}.json").read_text().splitlines()
    return [action[kind] for action in map(json.loads, lines) if kind in action]


def test_save_modes(spark, tmp_path):
    path = str(tmp_path)
    spark.range(2).write.save(path)
    assert condition(lambda: spark.range(1).write.save(path)) == "DELTA_PATH_EXISTS"
    spark.range(9).write.mode("ignore").save(path)
    spark.range(2, 4).write.mode("append").save(path)
    assert ids(spark, path) == [0, 1, 2, 3]
    spark.read.load(path).where("id > 1").write.mode("overwrite").save(path)
    assert ids(spark, path) == [2, 3]
    assert ids(spark, path, versionAsOf=0) == ids(spark, f"{path}@v0") == [0, 1]
    history = DeltaTable(path).history()
    assert [entry["operationParameters"]["mode"] for entry in history] == ["Overwrite", "Append", "ErrorIfExists"]


def test_time_travel_by_timestamp(spark, tmp_path):
    for day in (1, 2, 3):
        spark.range(day).write.mode("overwrite").save(str(tmp_path))
        moment = datetime.datetime(2024, 1, day, tzinfo=datetime.timezone.utc).timestamp()
        os.utime(tmp_path / f"_delta_log/{day - 1:020}.json", (moment, moment))
    assert ids(spark, tmp_path, timestampAsOf="2024-01-02 12:00:00Z") == [0, 1]
    assert spark.sql(f"SELECT * FROM delta.`{tmp_path}` TIMESTAMP AS OF '2024-01-01 12:00:00Z'").count() == 1


def test_the_schema_changes_only_when_asked(spark, tmp_path):
    path = str(tmp_path)
    spark.sql("SELECT 1 AS id, array(named_struct('a', 1)) AS l").write.save(path)
    wider = spark.sql("SELECT array(named_struct('b', 'x')) AS L, 2S AS ID, 'new' AS note")
    assert condition(lambda: wider.write.mode("append").save(path)) == "DELTA_METADATA_MISMATCH"
    wider.write.mode("append").option("mergeSchema", True).save(path)
    assert rows(spark.read.load(path)) == [(1, [(1, None)], None), (2, [(None, "x")], "new")]
    other = spark.sql("SELECT 'one' AS id, 1 AS p").write.mode("overwrite")
    assert condition(lambda: other.save(path)) == "DELTA_FAILED_TO_MERGE_FIELDS"
    spark.read.load(path).createOrReplaceTempView("before_overwrite")
    other.partitionBy("p").option("overwriteSchema", True).save(path)
    assert rows(spark.read.load(path)) == [("one", 1)]
    assert condition(spark.table("before_overwrite").collect) == "DELTA_SCHEMA_CHANGE_SINCE_ANALYSIS"


def test_members_and_file_columns_under_column_mapping(spark, tmp_path):
    frame = spark.range(0, 3, 1, 1).selectExpr("id", "array(named_struct('a', id, 'b c', -id)) AS l")
    frame.write.option("delta.columnMapping.mode", "id").save(str(tmp_path))
    table = spark.read.load(str(tmp_path))
    assert rows(table.where("id > 0").selectExpr("l[0].`b c`", "_metadata.row_index")) == [(-1, 1), (-2, 2)]
    assert rows(table.selectExpr("count(*)", "min(id)", "max(id)")) == [(3, 0, 2)]


def test_an_idempotent_write_happens_once(spark, tmp_path):
    for version in (1, 1, 2, 1):
        frame = spark.range(version, version + 1)
        frame.write.mode("append").options(txnAppId="job", txnVersion=version).save(str(tmp_path))
    assert ids(spark, tmp_path) == [1, 2]
    assert DeltaTable(tmp_path).transaction_version("job") == 2


def test_replace_where_keeps_other_rows_and_feeds_only_its_changes(spark, tmp_path):
    path = str(tmp_path)
    spark.range(0, 6, 1, 1).write.option("delta.enableChangeDataFeed", True).save(path)
    spark.range(4, 5).write.mode("overwrite").option("replaceWhere", "id >= 4").save(path)
    assert ids(spark, path) == [0, 1, 2, 3, 4]
    changes = pa.table(DeltaTable(path).load_cdf(starting_version=1).read_all()).to_pylist()
    found = sorted((change["_change_type"], change["id"]) for change in changes)
    assert found == [("delete", 4), ("delete", 5), ("insert", 4)]


def test_a_failed_write_leaves_nothing(spark, tmp_path):
    spark.range(1).withColumn("p", F.lit(0)).write.partitionBy("p").save(str(tmp_path))
    before = sorted(tmp_path.rglob("*.*"))
    failing = spark.sql("SELECT if(id < 9000, id, raise_error('midway')) AS id, int(id % 3) AS p FROM range(9999)")
    write = failing.write.mode("overwrite").option("maxRecordsPerFile", 500)
    assert condition(lambda: write.save(str(tmp_path))) == "USER_RAISED_EXCEPTION"
    assert sorted(tmp_path.rglob("*.*")) == before
    assert condition(lambda: failing.write.saveAsTable("never_made")) == "USER_RAISED_EXCEPTION"
    spark.range(1).write.format("parquet").saveAsTable("never_made")
    spark.range(1).write.mode("append").saveAsTable("never_made")
    assert spark.table("never_made").count() == 2
    spark.sql("DROP TABLE never_made")


def test_tables_by_name(spark):
    frame = spark.range(4).withColumn("p", F.col("id") % 2)
    frame.writeTo("named").partitionedBy("p").tableProperty("k", "v").create()
    cached = spark.table("named").cache()
    assert cached.count() == 4
    frame.where("id = 1").writeTo("named").overwritePartitions()
    frame.where("id = 2").writeTo("named").overwrite(F.col("p") == 0)
    frame.where("id = 3").select("p", "id").write.mode("append").saveAsTable("named")
    assert rows(cached) == [(1, 1), (2, 0), (3, 1)]
    assert spark.read.option("versionAsOf", 0).table("named").count() == 4
    assert [(column.name, column.isPartition) for column in spark.catalog.listColumns("named")] == [
        ("id", False),
        ("p", True),
    ]
    spark.sql("ALTER TABLE named ADD CONSTRAINT shifted CHECK (id >> 1 < 5)")
    statement = spark.sql("SHOW CREATE TABLE named").first()[0]
    spark.range(1).writeTo("named").createOrReplace()
    assert spark.table("named").columns == ["id"]
    spark.sql("DROP TABLE named")
    spark.sql(statement)
    assert spark.sql("SHOW CREATE TABLE named").first()[0] == statement
    assert condition(lambda: spark.sql("INSERT INTO named VALUES (10, 0)")) == "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES"
    spark.sql("DROP TABLE named")


def test_turns_with_delta_rs_across_checkpoints(spark, tmp_path):
    parts = ["a b", "x/y=1", "100%", "é+:", None]
    expected = []
    for step in range(13):
        row = (step, parts[step % 5], Decimal(step) / 4, datetime.date(2024, 1, step + 1))
        expected.append(row)
        frame = spark.createDataFrame([row], "id LONG, part STRING, price DECIMAL(9, 2), day DATE")
        if step % 3 == 2:
            write_deltalake(tmp_path, frame.toArrow(), mode="append")
        else:
            frame.write.partitionBy("part").mode("append").save(str(tmp_path))
        if step == 5:
            DeltaTable(tmp_path).create_checkpoint()
    for version in range(10):
        (tmp_path / f"_delta_log/{version:020}.json").unlink()
    assert sorted(map(tuple, spark.read.load(str(tmp_path)).collect())) == expected
    assert (
        sorted(tuple(row.values()) for row in DeltaTable(tmp_path).to_pyarrow_dataset().to_table().to_pylist())
        == expected
    )
    assert DeltaTable(tmp_path).to_pyarrow_dataset().count_rows(pc.field("id") == 7) == 1


def test_statistics_skip_files_unopened(spark, tmp_path):
    for start in (0, 10):
        frame = spark.range(start, start + 3, 1, 1).selectExpr("id", "repeat('é', 40) || id AS s", "struct(id) AS n")
        frame.write.mode("append").save(str(tmp_path))
    (first,) = actions(tmp_path, 0, "add")
    statistics = json.loads(first["stats"])
    assert statistics["minValues"] == {"id": 0, "s": "é" * 32, "n": {"id": 0}}
    assert statistics["maxValues"]["s"] > "é" * 40 + "2"
    (tmp_path / first["path"]).unlink()
    table = spark.read.load(str(tmp_path))
    assert [row.id for row in table.where("id = 11").collect()] == [11]
    assert condition(table.collect).startswith("FAILED_READ_FILE")


def test_v_order_is_on_unless_the_table_says_no(spark, tmp_path):
    def encodings(name, **options):
        spark.range(0, 50000, 1, 1).write.options(**options).save(str(tmp_path / name))
        (file,) = (tmp_path / name).glob("*.parquet")
        return pq.read_metadata(file).row_group(0).column(0).encodings

    assert "DELTA_BINARY_PACKED" in encodings("default")
    assert "DELTA_BINARY_PACKED" not in encodings("off", **{"delta.parquet.vorder.enabled": "false"})


def test_merge_into(spark, tmp_path):
    table = f"delta.`{tmp_path}`"
    spark.sql(f"CREATE TABLE {table} AS SELECT id, 'old' AS note FROM range(5)")
    source = spark.createDataFrame([(0, "gone", 0), (1, "new", 1), (7, "added", 7)], "key long, text string, n int")
    merge = source.mergeInto(table, F.col("id") == source.key).withSchemaEvolution()
    assert condition(merge.merge) == "NO_MERGE_ACTION_SPECIFIED"
    merge.whenMatched(source.text == "gone").delete().whenMatched().update({"note": source.text, "n": source.n})
    merge.whenNotMatched().insert({"id": source.key, "note": F.upper("text")})
    merge.whenNotMatchedBySource(F.col("id") > 2).delete().merge()
    assert rows(spark.table(table)) == [(1, "new", 1), (2, "old", None), (7, "ADDED", None)]
    metrics = next(iter(DeltaTable(tmp_path).history(1)))["operationMetrics"]
    counted = [metrics[f"numTargetRows{kind}"] for kind in ("Updated", "Deleted", "Inserted", "Copied")]
    assert list(map(int, counted)) == [1, 3, 1, 1]


def test_rows_change_in_files_that_have_no_statistics(spark, tmp_path):
    table = f"delta.`{tmp_path}`"
    spark.sql(
        f"CREATE TABLE {table} TBLPROPERTIES (delta.enableDeletionVectors = true) AS SELECT * FROM range(0, 4, 1, 1)"
    )
    commit = tmp_path / f"_delta_log/{0:020}.json"
    lines = [json.loads(line) for line in commit.read_text().splitlines()]
    for line in lines:
        line.get("add", {}).pop("stats", None)
    commit.write_text("".join(json.dumps(line) + "\n" for line in lines))
    moved = tmp_path.rename(tmp_path.with_name(tmp_path.name + "-moved"))
    spark.sql(f"UPDATE delta.`{moved}` SET id = 9 WHERE id = 1")
    assert ids(spark, moved) == [0, 2, 3, 9]
    kept = next(add for add in actions(moved, 1, "add") if "deletionVector" in add)
    assert json.loads(kept["stats"]) == {"numRecords": 4, "tightBounds": False}
    assert spark.sql(f"DELETE FROM delta.`{moved}`").first().num_affected_rows == 4


def test_the_change_feed_between_two_times(spark, tmp_path):
    spark.range(1).write.option("delta.enableChangeDataFeed", True).save(str(tmp_path))
    for version in (1, 2):
        spark.range(version, version + 1).write.mode("append").save(str(tmp_path))
    for version in range(3):
        day = datetime.datetime(2020, 1, 1 + 2 * version, tzinfo=datetime.timezone.utc).timestamp()
        os.utime(tmp_path / f"_delta_log/{version:020}.json", (day, day))

    def between(start, **end):
        return ids(spark, tmp_path, readChangeFeed=True, startingTimestamp=start, **end)

    assert between("2020-01-02") == between("2020-01-03") == [1, 2]
    assert between("2019-01-01", endingTimestamp="2020-01-04") == [0, 1]
    assert condition(lambda: between("2020-01-06")) == "DELTA_TIMESTAMP_GREATER_THAN_COMMIT"
    spark.conf.set("spark.databricks.delta.changeDataFeed.timestampOutOfRange.enabled", True)
    assert between("2020-01-06") == []
    assert between("2020-01-05", endingTimestamp="2021-01-01") == [2]
