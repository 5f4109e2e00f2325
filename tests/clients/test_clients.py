"""The clients that the other tests do not use, with Java and Scala functions and jars. Each is a large download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import VONK
from pyspark.errors import AnalysisException

HERE = Path(__file__).parent
PRINTED = ["even 20", "odd 25", "AnalysisException"]
JAVA = Path(os.environ["JAVA_HOME"], "bin", "java") if "JAVA_HOME" in os.environ else "java"

pytestmark = pytest.mark.slow


def run(*command):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SPARK_")}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


@pytest.fixture
def address(server):
    return f"sc://localhost:{server.port}"


def java(class_path, *arguments):
    # What the client's Arrow needs.
    flags = ["--add-opens=java.base/java.nio=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow"]
    return run(JAVA, *flags, "-Dorg.sparkproject.io.netty.noUnsafe=false", "-cp", class_path, *arguments)


def test_pyspark_3_5(address, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", "--quiet", "-r", HERE / "requirements-oldest.txt")
    assert run(tmp_path / "bin/python", HERE / "job.py", address) == PRINTED


def test_java(address, client_jars):
    assert java(client_jars, HERE / "Job.java", address)[-3:] == PRINTED


def test_scala(address, client_jars, tmp_path):
    java(client_jars, "scala.tools.nsc.Main", "-usejavacp", "-d", tmp_path, HERE / "Job.scala")
    assert java(f"{tmp_path}{os.pathsep}{client_jars}", "Job", address)[-3:] == PRINTED


@pytest.fixture(scope="module")
def classes(client_jars, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    java(client_jars, "scala.tools.nsc.Main", "-usejavacp", "-d", folder, HERE / "Typed.scala", HERE / "Repl.scala")
    run(JAVA, "-m", "jdk.compiler/com.sun.tools.javac.Main", "-cp", client_jars, "-d", folder, HERE / "Beans.java")
    return folder


@pytest.fixture(scope="module")
def jar(classes, tmp_path_factory):
    packed = tmp_path_factory.mktemp("jar") / "job.jar"
    return shutil.move(shutil.make_archive(packed, "zip", classes), packed)


@pytest.mark.parametrize(
    "settings",
    [
        ["spark.sql.ansi.enabled=true"],
        ["spark.vonk.batchSize=3", "spark.vonk.exchange.forceDisk=true"],
        ["spark.vonk.memory.forceSpill=true"],
    ],
    ids=["defaults", "tiny batches and serialised stages", "spilling"],
)
def test_scala_functions_give_the_answers_of_spark(address, client_jars, jar, settings):
    printed = java(f"{jar}{os.pathsep}{client_jars}", "-Dstdout.encoding=UTF-8", "Typed", address, jar, *settings)
    assert printed == (HERE / "Typed.txt").read_text(encoding="utf-8").splitlines()


def test_class_files_serve_only_the_session_that_sent_them(address, client_jars, classes):
    missing = "[CANNOT_LOAD_FUNCTION_CLASS]"
    assert java(f"{classes}{os.pathsep}{client_jars}", "Repl", address, classes) == [missing, "0 2 4", missing]


def test_pyspark_registers_java_classes_from_an_added_jar(spark, jar):
    with pytest.raises(AnalysisException, match="Beans.Length.*ADD JAR"):
        spark.udf.registerJavaFunction("size_of", "Beans$Length")
    spark.sql(f"ADD JAR '{jar}'")
    spark.udf.registerJavaFunction("size_of", "Beans$Length")
    spark.udf.registerJavaFunction("declared", "Beans$Length", "int")
    spark.udf.registerJavaUDAF("product_of", "Beans$Product")
    rows = spark.sql("SELECT size_of('abc'), declared('ab'), product_of(id) FROM range(1, 6)")
    assert rows.dtypes == [("size_of(abc)", "int"), ("declared(ab)", "int"), ("product_of(id)", "bigint")]
    assert tuple(rows.first()) == (3, 2, 120)


def submit(jar, argument):
    command = [VONK, "submit", "--class", "Beans", "--conf", "spark.greeting=hello", jar, argument]
    return subprocess.run(command, cwd=jar.parent, capture_output=True, text=True, timeout=900)


def test_a_jar_for_spark_submit_runs_unchanged(jar):
    done = submit(jar, "plain")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == ["plain hello", "[p2]{n=2}[p3]{n=3}", "0 2024-02-29 [p0]"]


def test_a_jar_that_needs_a_spark_context_is_told_what_to_do(jar):
    done = submit(jar, "classic")
    assert done.returncode == 1
    assert "SparkContext" in done.stderr.splitlines()[-1]
    assert "dev.vonk.rdd" in done.stderr.splitlines()[-1]
