"""Whole applications: on YARN, through spark-submit, and on executors that must be refused."""

import shutil
import subprocess
import zipfile

import pytest
from clusters import PATIENCE, ROOT, environment, fetched, java, jdk, maven, settings, standalone, vonk, yarn
from conftest import older_java

pytestmark = pytest.mark.slow

JOB = """
import sys
import helper
from pyspark import SparkFiles
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
sc = spark.sparkContext
spark.range(0, 100_000, 1, 4).withColumn("key", F.udf(helper.key)("id")).write.format("delta").save(sys.argv[1])
print(sorted(map(tuple, spark.read.format("delta").load(sys.argv[1]).groupBy("key").count().collect())))
seen, offset = sc.accumulator(0), sc.broadcast(10)
def shift(number):
    seen.add(1)
    with open(SparkFiles.get("factor.txt")) as file:
        return number % 2, number * int(file.read()) + offset.value
print(sorted(sc.parallelize(range(4), 2).map(shift).reduceByKey(lambda a, b: a + b).collect()), seen.value)
"""
SPECULATING = """
import os, sys, time
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
for kind in ("parquet", "delta"):
    out = os.path.join(sys.argv[1], kind)
    def straggle(frames):
        for frame in frames:
            yield frame
            if frame["id"][0].as_py() == 90_000:
                with open(out + ".attempts", "a") as attempts:
                    attempts.write("x")
                time.sleep(300 if os.path.getsize(out + ".attempts") == 1 else 0)
    rows = spark.range(0, 200_000, 1, 2)
    rows.mapInArrow(straggle, rows.schema).write.format(kind).option("maxRecordsPerFile", 10_000).save(out)
    counts = spark.read.format(kind).load(out).agg(F.count("*"), F.count_distinct("id")).first()
    print(*counts, os.path.getsize(out + ".attempts"))
"""
PRINTED = "[('even', 50000), ('odd', 50000)]\n[(0, 26), (1, 32)] 4\n"


@pytest.fixture
def job(tmp_path):
    """The arguments of `submit`."""
    (tmp_path / "job.py").write_text(JOB)
    (tmp_path / "helper.py").write_text("def key(number): return 'odd' if number % 2 else 'even'")
    (tmp_path / "factor.txt").write_text("3")
    return ["--files", "factor.txt", "job.py", str(tmp_path / "table")]


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    with standalone(tmp_path_factory.mktemp("cluster")) as address:
        yield address


@pytest.fixture(scope="module")
def jar():
    maven("-Pspark-submit", "-Dmaven.test.skip=true", "package")
    return ROOT / "modules/app/target/vonk-spark-submit.jar"


def spark_submit(folder, master, jar, values, *arguments):
    home = fetched("spark")
    options = ["--master", master, *settings(values), "--class", "dev.vonk.app.Main", jar]
    command = java(home, "org.apache.spark.deploy.SparkSubmit", *options, *arguments)
    variables = environment(SPARK_HOME=home)
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, timeout=PATIENCE)


def test_a_job_runs_on_yarn(tmp_path, job):
    values = {
        "spark.executor.instances": 2,
        "spark.executor.memory": "600m",
        "spark.executorEnv.JAVA_HOME": jdk(),
        "spark.yarn.appMasterEnv.JAVA_HOME": jdk(),
        "spark.yarn.appMasterEnv.SPARK_LOCAL_IP": "127.0.0.1",
        "spark.executor.bindAddress": "127.0.0.1",
        "spark.yarn.stagingDir": tmp_path.as_uri(),
    }
    with yarn(tmp_path / "yarn") as folder:
        done = vonk(tmp_path, "submit", "--master", "yarn", *settings(values), *job, HADOOP_CONF_DIR=folder)
    assert (done.returncode, done.stdout) == (0, PRINTED), done.stderr


def test_the_jar_has_no_library_under_its_own_name(jar):
    with zipfile.ZipFile(jar) as entries:
        classes = [name for name in entries.namelist() if name.endswith(".class")]
    assert "dev/vonk/app/Main.class" in classes
    assert [name for name in classes if not name.startswith(("dev/vonk/", "META-INF/versions/"))] == []


def test_the_jar_is_an_application_for_spark_submit(tmp_path, master, jar, job):
    done = spark_submit(tmp_path, master, jar, {}, "submit", *job)
    assert (done.returncode, done.stdout) == (0, PRINTED), done.stderr


def test_a_speculated_write_counts_once(tmp_path, master):
    (tmp_path / "job.py").write_text(SPECULATING)
    values = {"spark.speculation": "true", "spark.speculation.quantile": 0.5, "spark.executor.instances": 2}
    done = vonk(tmp_path, "submit", "--master", master, *settings(values), "job.py", tmp_path)
    assert (done.returncode, done.stdout) == (0, "200000 200000 2\n" * 2), done.stderr


def test_another_build_is_refused(tmp_path, master, jar):
    other = shutil.copy(jar, tmp_path / "other.jar")
    with zipfile.ZipFile(other, "a") as entries:
        entries.writestr("dev/vonk/Later.class", "more")
    done = spark_submit(tmp_path, master, jar, {"spark.executor.extraClassPath": other}, "sql", "SELECT 1")
    assert done.returncode != 0
    assert "[EXECUTOR_BUILD_MISMATCH]" in done.stderr and "other.jar" in done.stderr


def test_an_older_java_is_refused(tmp_path, master):
    values = {"spark.executorEnv.JAVA_HOME": older_java()}
    done = vonk(tmp_path, "sql", "--master", master, *settings(values), "SELECT 1", SPARK_HOME=fetched("spark"))
    assert done.returncode != 0
    assert "[EXECUTOR_JAVA_TOO_OLD]" in done.stderr and "spark.executorEnv.JAVA_HOME" in done.stderr


def test_a_cluster_with_no_room_says_so(tmp_path, master):
    values = {"spark.executor.memory": "8g", "spark.vonk.cluster.startTimeout": "2s"}
    done = vonk(tmp_path, "sql", "--master", master, *settings(values), "SELECT 1")
    assert done.returncode != 0 and "no executor within 2 s" in done.stderr
