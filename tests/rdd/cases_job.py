"""Tests that run inside one job, since RDDs change the PySpark of their process. `test_jobs.py` submits this file."""

import datetime
import decimal
import gzip
import os
import sys
import time
from operator import add
from pathlib import Path

import pytest
from pyspark import (
    AccumulatorParam,
    BarrierTaskContext,
    InheritableThread,
    SparkConf,
    SparkContext,
    SparkFiles,
    StorageLevel,
    TaskContext,
    cloudpickle,
)
from pyspark.errors import PySparkException, PythonException
from pyspark.sql import Row, SparkSession
from pyspark.sql import functions as F

if __name__ == "__main__":
    sys.exit(pytest.main([__file__, "-q", "--tb=short", "--noconftest", "-p", "no:cacheprovider"]))
cloudpickle.register_pickle_by_value(sys.modules[__name__])


@pytest.fixture
def sc():
    return SparkContext.getOrCreate(SparkConf().setMaster("local[3]").setExecutorEnv("MINE", "set"))


@pytest.fixture
def spark(sc):
    return SparkSession.builder.getOrCreate()


def test_partitions_hold_what_sparks_do(sc):
    assert sc.range(10, numSlices=4).glom().collect() == [[0, 1], [2, 3, 4], [5, 6], [7, 8, 9]]
    assert sc.parallelize("abc", 5).glom().collect() == [[], ["a"], [], ["b"], ["c"]]
    placed = [sc.parallelize([(1, value)]).partitionBy(2) for value in "ab"]
    assert placed[0].union(placed[1]).glom().collect() == [[], [(1, "a"), (1, "b")]]
    numbers = sc.range(1, numSlices=1).mapPartitionsWithIndex(lambda at, _: [(at, TaskContext.get().partitionId())])
    assert sc.union([sc.parallelize("x", 1), numbers]).collect() == ["x", (0, 1)]


def test_text_files_as_people_save_them(sc, tmp_path):
    (tmp_path / "a b.txt").write_bytes(b"\xef\xbb\xbf\xc3\xa9\r\n\nb\xff\rlast")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "z.gz").write_bytes(gzip.compress(b"zz\n"))
    assert sc.textFile(str(tmp_path)).collect() == ["é", "", "b\ufffd", "last", "zz"]
    assert sc.textFile(f"{tmp_path}/z.gz", use_unicode=False).collect() == [b"zz"]
    assert sc.wholeTextFiles(f"{tmp_path}/[ez]*").collect() == [
        (f"file:{tmp_path}/empty.txt", ""),
        (f"file:{tmp_path}/z.gz", "zz\n"),
    ]
    assert sc.binaryFiles(str(tmp_path)).collectAsMap() == {f"file:{f}": f.read_bytes() for f in tmp_path.iterdir()}


def test_records_of_one_length(sc, tmp_path):
    (tmp_path / "records").write_bytes(b"aabbcc")
    assert sc.binaryRecords(str(tmp_path), 2).collect() == [b"aa", b"bb", b"cc"]
    with pytest.raises(PythonException, match="not records of 4 bytes"):
        sc.binaryRecords(str(tmp_path), 4).collect()


def test_saved_files_keep_their_order_and_are_never_replaced(sc, tmp_path):
    lines = [f"{number:06}" for number in range(50_000)]
    path = str(tmp_path / "sorted")
    sc.parallelize(lines[::-1]).sortBy(str, True, 12).saveAsTextFile(path, "org.apache.hadoop.io.compress.GzipCodec")
    with pytest.raises(PySparkException, match="PATH_ALREADY_EXISTS"):
        sc.range(1).saveAsTextFile(path)
    assert sc.textFile(path).collect() == lines and Path(path, "part-00011.gz").exists()
    sc.emptyRDD().saveAsTextFile(f"{path}2")
    assert sc.textFile(f"{path}2").isEmpty()


def test_unreadable_files_are_named(sc, tmp_path):
    sc.range(1000, numSlices=1).saveAsPickleFile(f"{tmp_path}/cut")
    os.truncate(tmp_path / "cut/part-00000", 1000)
    (tmp_path / "_hidden").write_text("text")
    (tmp_path / "plain").write_text("text")
    for read, name, reason in [
        (sc.pickleFile, "cut", "damaged"),
        (sc.pickleFile, "plain", "not written by saveAsPickleFile"),
        (sc.textFile, "_hidden", "are hidden"),
        (sc.textFile, "absent", "PATH_NOT_FOUND"),
    ]:
        with pytest.raises(PySparkException, match=reason):
            read(f"{tmp_path}/{name}").count()


def test_every_type_goes_to_an_rdd_and_back(spark):
    frame = spark.sql("""SELECT 1Y y, 2L l, 1.5F f, 1.25 d, 'é' s, x'00ff' b, DATE'2020-01-02' day, NULL n,
        TIMESTAMP'2020-01-02 03:04:05.6' t, TIMESTAMP_NTZ'2020-01-02 03:04:05' ntz, INTERVAL 1 DAY i,
        array(1, NULL) a, map('a', array(1)) m, named_struct('x', 1, 'y', array(named_struct('z', true))) r""")
    assert frame.rdd.collect() == frame.collect() == spark.createDataFrame(frame.rdd, frame.schema).collect()


def test_schemas_are_inferred_and_verified(sc):
    frame = sc.parallelize([Row(a=None, b=decimal.Decimal(1)), Row(a=datetime.date(2020, 1, 2), b=None)]).toDF(["x"])
    assert frame.dtypes == [("x", "date"), ("b", "decimal(38,18)")]
    assert sc.parallelize([{"b": 1}]).toDF("a INT, b INT").collect() == [Row(a=None, b=1)]
    assert sc.range(50_000).toDF("long").agg(F.count("*"), F.sum("value")).first() == (50_000, sum(range(50_000)))
    assert sc.emptyRDD().toDF("a INT").count() == 0
    with pytest.raises(PythonException, match="can not accept"):
        sc.parallelize([("x",)]).toDF("a INT").collect()


def test_frames_keep_their_partitions_and_order(spark):
    assert spark.range(0, 10, 1, 4).rdd.glom().map(len).collect() == [2, 3, 2, 3]
    assert spark.range(2).repartition(5).rdd.getNumPartitions() == 5
    assert spark.range(30_000).orderBy(F.desc("id")).rdd.map(lambda row: row.id).collect() == [*range(30_000)][::-1]
    assert spark.range(1).toJSON().collect() == ['{"id":0}']


def test_an_rdd_keeps_the_view_that_it_was_made_from(spark):
    spark.range(2).createOrReplaceTempView("changing")
    rdd = spark.table("changing").rdd
    rdd.toDF().selectExpr("'other' AS text").createOrReplaceTempView("changing")
    assert rdd.collect() == [Row(id=0), Row(id=1)]
    assert spark.table("changing").rdd.collect() == [Row(text="other")] * 2


def test_strings_are_read_as_json_and_csv(sc, spark):
    assert spark.read.json(sc.parallelize(['{"a":1}', '{"a":2.5}'])).collect() == [Row(a=1.0), Row(a=2.5)]
    assert spark.read.json(sc.parallelize(['{"a":1}', "oops"]), "a INT", mode="DROPMALFORMED").collect() == [Row(a=1)]
    lines = sc.parallelize(["x;y", "1;é"])
    assert spark.read.csv(lines, header=True, sep=";", inferSchema=True).collect() == [Row(x=1, y="é")]


class Sets(AccumulatorParam):
    def zero(self, value):
        return set()

    def addInPlace(self, first, second):
        return first | second


def test_accumulators_count_once_under_retries(sc):
    count, attempts = sc.accumulator(0), sc.accumulator(set(), Sets())

    def fail_once(number):
        count.add(1)
        attempts.add({TaskContext.get().attemptNumber()})
        if number % 10 == 9 and TaskContext.get().attemptNumber() == 0:
            raise ValueError("not yet")
        return number % 2, 1

    sums = sc.range(30, numSlices=3).map(fail_once).reduceByKey(add)
    assert sums.collectAsMap() == sums.collectAsMap() == {0: 15, 1: 15}
    assert (count.value, attempts.value) == (30, {1})


def test_accumulators_in_the_functions_of_dataframes(sc, spark, tmp_path):
    count = sc.accumulator(0)
    spark.range(7).foreach(lambda _: count.add(1))
    spark.range(7).foreachPartition(lambda rows: count.add(10 * len(list(rows))))
    spark.range(7).select(F.udf(lambda _: count.add(100))("id")).write.parquet(f"{tmp_path}/out")
    assert count.value == 777


def test_persisted_and_checkpointed_records_are_computed_once(sc, tmp_path):
    sc.setCheckpointDir(str(tmp_path))
    for keep in (lambda rdd: rdd.persist(StorageLevel.DISK_ONLY), lambda rdd: rdd.localCheckpoint()):
        count = sc.accumulator(0)
        rdd = sc.range(9).map(count.add)
        keep(rdd)
        assert (rdd.count(), rdd.map(str).count(), count.value) == (9, 9, sum(range(9)))
    rdd = sc.range(9).repartition(2).setName("mine")
    assert b"repartition at cases_job.py" in rdd.toDebugString() and b"+-(3)" in rdd.toDebugString()
    rdd.checkpoint()
    assert rdd.sum() == 36 and Path(rdd.getCheckpointFile().removeprefix("file:")).is_dir()
    assert rdd.toDebugString().startswith(b"(2) mine") and b"\n" not in rdd.toDebugString()


def test_values_larger_than_a_request(sc):
    table, captured = sc.broadcast(b"b" * 20_000_000), b"c" * 20_000_000
    joined = sc.parallelize([b"a" * 20_000_000], 1).map(lambda value: value + table.value + captured).collect()
    assert joined == [b"a" * 20_000_000 + table.value + captured]
    used = sc.range(1).map(lambda _: len(table.value))
    assert used.collect() == [20_000_000]
    table.destroy()
    with pytest.raises(PythonException, match="destroyed"):
        used.collect()


def test_groups_and_sorts_spill(sc, monkeypatch):
    monkeypatch.setattr(type(sc.emptyRDD()), "_memory_limit", lambda _: 1)
    pairs = sc.range(30_000).map(lambda n: (n * 7919 % 10_000, n))
    assert pairs.groupByKey().mapValues(len).values().countByValue() == {3: 10_000}
    assert pairs.sortByKey().keys().collect() == sorted(list(range(10_000)) * 3)


def test_take_stops_early_and_leaves_its_worker_sound(sc):
    endless = sc.range(10**12, numSlices=1).map(str)
    assert endless.coalesce(1).take(2) == ["0", "1"]
    assert sc.range(200_000, numSlices=1).coalesce(1).pipe("cat").first() == "0"
    assert sc.range(1000).map(lambda n: (n % 2, n)).groupByKey().mapValues(len).collectAsMap() == {0: 500, 1: 500}


def test_a_stop_iteration_never_ends_a_partition_unnoticed(sc):
    def stop(*_):
        raise StopIteration

    pairs = sc.parallelize([(1, 1), (1, 2)], 1)
    for name in "map", "flatMap", "filter", "mapValues", "reduceByKey":
        with pytest.raises(PythonException, match="StopIteration"):
            getattr(pairs, name)(stop).take(1)


def test_a_worker_that_dies_is_replaced(sc):
    assert sc.range(3).map(lambda n: n if TaskContext.get().attemptNumber() else os._exit(1)).sum() == 3


def test_files_properties_and_environment_reach_tasks(sc, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/late.py").write_text("from pyspark.rdd import RDD\nWORD = RDD.__name__")
    sc.addFile(str(tmp_path / "folder"), recursive=True)
    sc.addPyFile(str(tmp_path / "folder/late.py"))
    sc.setLocalProperty("mine", "local")

    def look(_):
        found = os.listdir(SparkFiles.get("folder"))
        return found, __import__("late").WORD, os.environ["MINE"], TaskContext.get().getLocalProperty("mine")

    assert sc.range(1).map(look).collect() == [(["late.py"], "RDD", "set", "local")]


def test_a_barrier_stage(sc):
    gathered = sc.range(3).barrier().mapPartitions(lambda own: [BarrierTaskContext.get().allGather(str(sum(own)))])
    assert gathered.collect() == [["0", "1", "2"]] * 3
    with pytest.raises(PySparkException, match="needs 4 slots"):
        sc.range(4, numSlices=4).barrier().mapPartitions(iter).count()


@pytest.mark.parametrize("action", [lambda rdd: rdd.count(), lambda rdd: rdd.toDF("a INT").count()])
def test_a_job_group_is_cancelled(sc, tmp_path, action):
    started, errors = tmp_path / "started", []

    def run():
        try:
            action(sc.range(1).map(lambda _: started.touch() or time.sleep(600)))
        except PySparkException as error:
            errors.append(str(error))

    sc.setJobGroup("slow, really", "sleeps")
    thread = InheritableThread(run)
    thread.start()
    sc.setJobGroup(None, None)
    while thread.is_alive() and not started.exists():
        time.sleep(0.05)
    sc.cancelJobGroup("slow, really")
    thread.join(60)
    assert len(errors) == 1 and "OPERATION_CANCELED" in errors[0]


def test_the_jvm_is_refused_by_name(sc, spark):
    sc._jsc.hadoopConfiguration().set("fs.s3a.endpoint.region", "eu-west-1")
    assert spark.conf.get("spark.hadoop.fs.s3a.endpoint.region") == "eu-west-1"
    with pytest.raises(PySparkException, match="Py4J"):
        sc._jvm.org.apache.hadoop.fs.Path("/")


def test_a_new_context_follows_a_stopped_one(sc, spark, tmp_path):
    with pytest.raises(ValueError, match="multiple SparkContexts"):
        SparkContext()
    old = sc.range(1)
    spark.stop()
    with pytest.raises(RuntimeError, match="stopped"):
        old.count()
    for text in "first", "second":
        (tmp_path / "note").write_text(text)
        with SparkContext("local", "again") as context:
            context.addFile(str(tmp_path / "note"))
            assert context.range(1).map(lambda _: Path(SparkFiles.get("note")).read_text()).collect() == [text]
