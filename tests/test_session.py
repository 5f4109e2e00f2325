"""`vonk.session()` and the pytest fixtures, each in a Python of its own, as a notebook or a test suite is."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from processes import eventually, runs

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("PYSPARK_PYTHON", raising=False)


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_notebook():
    Path("helpers.py").write_text("def double(x):\n    return 2 * x\n")
    notebook = r"""
import os, subprocess, helpers, pytest, vonk
os.environ["SPARK_REMOTE"] = "sc://localhost:1"
with pytest.raises(RuntimeError, match="not a valid value for spark.sql.ansi.enabled"):
    vonk.session({"spark.sql.ansi.enabled": "maybe"})

secret = "pass\\word = é\n#two"
spark = vonk.session({"spark.sql.ansi.enabled": False, "my.secret": secret}, memory="512m")
from pyspark.sql import SparkSession, functions as F
assert spark.sql("SELECT 1 / 0").first()[0] is None and spark.conf.get("my.secret") == secret
server = str(vonk.local._server._process.pid)
assert b"my.secret" not in subprocess.check_output(["ps", "-ww", "-o", "args", "-p", server])
assert spark is vonk.session() is SparkSession.builder.master("local[2]").getOrCreate()
assert spark.range(4).select(F.sum(F.udf(helpers.double, "long")("id"))).first()[0] == 12
assert spark.sparkContext.parallelize("abca").map(helpers.double).countByValue()["aa"] == 2
with pytest.raises(ValueError, match="Stop it first"):
    vonk.session(memory="1g")

spark.stop()
assert vonk.session().conf.get("spark.sql.ansi.enabled") == "true"
assert vonk.session().sparkContext.range(5).sum() == 10
print("done")
"""
    assert python("-c", notebook) == "done\n"


def test_the_server_outlives_ctrl_c_and_ends_with_a_killed_python():
    notebook = """
import os, signal, vonk
spark = vonk.session()
signal.signal(signal.SIGINT, lambda *_: None)
os.killpg(0, signal.SIGINT)
print(vonk.local._server._process.pid, spark.range(3).count(), flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""
    done = subprocess.run([sys.executable, "-c", notebook], capture_output=True, text=True, start_new_session=True)
    assert done.returncode == -signal.SIGKILL, done.stderr
    server, count = map(int, done.stdout.split())
    assert count == 3
    eventually(lambda: not runs(server))


def test_the_fixtures():
    Path("conftest.py").write_text("""
import pytest
@pytest.fixture(scope="session")
def vonk_conf():
    return {"spark.sql.session.timeZone": "Asia/Tokyo"}
""")
    Path("test_mine.py").write_text("""
import pytest
from pyspark.sql import SparkSession

@pytest.mark.parametrize("turn", [1, 2])
def test_fresh(fresh_spark, turn):
    assert SparkSession.builder.getOrCreate() is fresh_spark
    assert fresh_spark.conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"
    fresh_spark.conf.set("spark.sql.session.timeZone", "UTC")
    fresh_spark.range(turn).createTempView("v")
    fresh_spark.table("v").write.saveAsTable("t")
    assert fresh_spark.table("t").count() == turn

def test_shared(spark):
    assert SparkSession.builder.getOrCreate() is spark and spark.catalog.listTables() == []
    spark.range(1).write.saveAsTable("t")
""")
    assert "3 passed" in python("-m", "pytest", "-p", "vonk.pytest_plugin")
    assert "spark-warehouse" not in os.listdir()
