"""One server on a standalone master with two workers. Functions kill their own executors at chosen moments."""

import os
import signal
import subprocess
import time
import uuid
from collections import Counter
from pathlib import Path

import pytest
from clusters import environment, settings, standalone
from conftest import VONK, free_port, running
from pyspark import cloudpickle
from pyspark.errors import ArithmeticException, PythonException
from pyspark.sql import functions as F

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster_server(tmp_path_factory):
    with standalone(tmp_path_factory.mktemp("cluster")) as master:
        port = free_port()
        command = [VONK, "serve", "--port", str(port), "--no-auth", "--no-ui", "--master", master, *settings({})]
        with running(command, port, tmp_path_factory.mktemp("server"), environment()) as server:
            yield server


@pytest.fixture
def spark(cluster_server):
    cloudpickle.register_pickle_by_value(__import__(__name__))
    yield cluster_server.session()
    cluster_server.stop_sessions()


def executor():
    """The process that started this worker's supervisor."""
    return int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(os.getppid())]))


def is_first(marker):
    try:
        Path(marker).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def kill_executor_once(marker):
    if is_first(marker):
        Path(marker).write_text(str(executor()))
        os.kill(executor(), signal.SIGKILL)
        time.sleep(60)


def noting(folder, partition_rows):
    """A function of ids that leaves a file for each partition that it is run on, named by its executor too."""
    folder.mkdir()

    def note(number):
        if number % partition_rows == 0:
            (folder / f"{number // partition_rows} {executor()} {uuid.uuid4()}").touch()
        return number

    return F.udf(note, "long")


def check_only_lost_work_was_redone(notes, marker):
    runs = [file.name.split()[:2] for file in notes.iterdir()]
    lost = {partition for partition, process in runs if process == marker.read_text()}
    counts = Counter(partition for partition, _ in runs)
    assert lost and lost != set(counts)
    assert counts == {partition: 2 if partition in lost else 1 for partition in counts}


def wait_for_both_executors(spark):
    where = F.udf(lambda _: time.sleep(0.5) or executor(), "long")
    deadline = time.monotonic() + 300
    while len(set(spark.range(0, 4, 1, 4).select(where("id")).collect())) < 2:
        assert time.monotonic() < deadline


def test_operators_run_in_the_workers_executors(spark, cluster_server):
    wait_for_both_executors(spark)
    pid = spark.range(1).select(F.udf(lambda _: executor(), "long")("id")).first()[0]
    assert pid != cluster_server.process.pid
    command = subprocess.run(["ps", "-ww", "-o", "args=", "-p", str(pid)], capture_output=True, text=True).stdout
    assert "CoarseGrainedExecutorBackend" in command


def test_a_large_result_arrives_in_order(spark):
    ids = spark.range(0, 3_000_000, 1, 40).withColumn("text", F.sha1(F.col("id").cast("string"))).toPandas()["id"]
    assert len(ids) == 3_000_000 and ids.is_monotonic_increasing
    assert next(spark.range(0, 10**11, 1, 10**5).toLocalIterator()).id == 0


def test_errors_keep_their_conditions(spark):
    with pytest.raises(ArithmeticException, match="DIVIDE_BY_ZERO"):
        spark.range(0, 100, 1, 4).groupBy("id").agg(F.sum(1 / (F.col("id") - 70))).collect()
    with pytest.raises(PythonException, match="ZeroDivisionError"):
        spark.range(3).select(F.udf(lambda number: 1 // number, "long")("id")).collect()


def test_workers_get_the_sessions_files(spark, tmp_path):
    for name, factor in (("double", 2), ("triple", 3)):
        (tmp_path / f"{name}.py").write_text(f"def apply(number): return {factor} * number")
        spark.addArtifact(str(tmp_path / f"{name}.py"), pyfile=True)
        (tmp_path / f"{name}.py").unlink()
        call = F.udf(lambda number, name=name: f"{(found := __import__(name)).apply(number)} {found.__file__}")
        results = [row[0].split() for row in spark.range(0, 4, 1, 4).select(call("id")).collect()]
        assert [int(value) for value, _ in results] == [0, factor, 2 * factor, 3 * factor]
        assert all("mirror" in file for _, file in results)


def test_an_executor_dies_in_a_shuffle(spark, tmp_path):
    wait_for_both_executors(spark)
    marker = tmp_path / "killed"
    rows = spark.range(0, 400_000, 1, 8).select(noting(tmp_path / "notes", 50_000)("id").alias("id"))
    killing = F.udf(lambda number: kill_executor_once(marker) or number if number == 123_456 else number, "long")
    shuffled = rows.withColumn("text", F.sha1(F.col("id").cast("string"))).repartition(4, "id")
    totals = shuffled.select(killing("id").alias("id"), "text").agg(F.count("text"), F.sum("id"))
    assert tuple(totals.first()) == (400_000, 399_999 * 200_000)
    check_only_lost_work_was_redone(tmp_path / "notes", marker)


def test_an_executor_dies_under_a_cached_table(spark, tmp_path):
    wait_for_both_executors(spark)
    rows = spark.range(0, 400_000, 1, 8).select(noting(tmp_path / "notes", 50_000)("id").alias("id"))
    cached = rows.withColumn("text", F.sha1(F.col("id").cast("string"))).cache()
    assert cached.count() == 400_000
    marker = tmp_path / "killed"
    spark.range(1).select(F.udf(lambda _: kill_executor_once(marker))("id")).collect()
    assert tuple(cached.agg(F.count_distinct("text"), F.sum("id")).first()) == (400_000, 399_999 * 200_000)
    check_only_lost_work_was_redone(tmp_path / "notes", marker)


def test_rows_that_come_out_differently_make_the_query_start_over(spark, tmp_path):
    wait_for_both_executors(spark)
    marker = tmp_path / "killed"
    tag = F.udf(lambda _: uuid.uuid4().hex).asNondeterministic()
    dealt = spark.range(0, 100_000, 1, 8).withColumn("tag", tag("id")).repartition(8, "tag")

    def kill_late(frames):
        from pyspark import TaskContext

        if TaskContext.get().partitionId() == 6:
            kill_executor_once(marker)
        yield from frames

    totals = dealt.mapInArrow(kill_late, dealt.schema).agg(F.count("*"), F.count_distinct("id"))
    assert tuple(totals.first()) == (100_000, 100_000)
    assert marker.exists()


def test_an_executor_dies_in_a_merge(spark, tmp_path):
    wait_for_both_executors(spark)
    table = tmp_path / "table"
    spark.range(0, 200_000, 1, 4).withColumn("visits", F.lit(1)).write.format("delta").save(str(table))
    source = spark.range(0, 200_000, 1, 8).select((noting(tmp_path / "notes", 25_000)("id") + 100_000).alias("id"))
    source.withColumn("text", F.sha1(F.col("id").cast("string"))).createOrReplaceTempView("source")
    marker = tmp_path / "killed"
    spark.udf.register("one", lambda number, _: kill_executor_once(marker) or 1 if number == 150_000 else 1, "int")
    spark.sql(f"""
        MERGE INTO delta.`{table}` t USING source s ON t.id = s.id
        WHEN MATCHED THEN UPDATE SET visits = t.visits + one(s.id, s.text)
        WHEN NOT MATCHED THEN INSERT (id, visits) VALUES (s.id, 1)""")
    merged = spark.read.format("delta").load(str(table))
    assert tuple(merged.agg(F.count("*"), F.count_distinct("id"), F.sum("visits")).first()) == (
        300_000,
        300_000,
        400_000,
    )
    assert spark.sql(f"DESCRIBE HISTORY delta.`{table}`").count() == 2
    check_only_lost_work_was_redone(tmp_path / "notes", marker)


@pytest.mark.parametrize("mishap", ["error", "death"])
@pytest.mark.parametrize("kind", ["parquet", "delta"])
def test_a_write_counts_one_attempt_at_each_task(spark, tmp_path, kind, mishap):
    marker = tmp_path / "met"

    def stumble(frames):
        for frame in frames:
            yield frame
            if frame["id"][0].as_py() == 90_000:
                # By now the writer has had rows, and has finished files of them.
                time.sleep(0 if marker.exists() else 1)
                if mishap == "death":
                    kill_executor_once(marker)
                assert not is_first(marker)

    rows = spark.range(0, 200_000, 1, 2).withColumn("part", F.col("id") % 2)
    writer = rows.mapInArrow(stumble, rows.schema).write.format(kind).partitionBy("part")
    writer.option("maxRecordsPerFile", 10_000).save(str(tmp_path / "out"))
    written = spark.read.format(kind).load(str(tmp_path / "out"))
    assert marker.exists()
    assert tuple(written.agg(F.count("*"), F.count_distinct("id")).first()) == (200_000, 200_000)
