"""The life of worker processes, and what they find around them."""

import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from processes import PATIENCE, eventually, runs
from pyspark.errors import PySparkException
from pyspark.sql import functions as F


def run(spark, function, kind="long"):
    return spark.range(0, 1, 1, 1).select(F.udf(function, kind)()).first()[0]


def stuck(report):
    def function():
        report.write_text(str(os.getpid()))
        # This never gives the interpreter back, so no thread or signal handler of the worker's can run.
        re.match("(a+)+b", "a" * 100)

    return function


def test_workers_are_reused_after_errors_and_replaced_after_exits(spark):
    first = run(spark, lambda: os.getpid())
    with pytest.raises(PySparkException, match="SystemExit"):
        run(spark, lambda: exit(3))
    with pytest.raises(PySparkException, match="StopIteration"):
        run(spark, lambda: next(iter([])))
    assert runs(first)
    with pytest.raises(PySparkException, match="exited with code 3"):
        run(spark, lambda: os._exit(3))
    with pytest.raises(PySparkException, match="killed by signal 9"):
        run(spark, lambda: os.kill(os.getpid(), 9))
    assert run(spark, lambda: os.getpid()) == run(spark, lambda: os.getpid()) != first


def test_an_interrupt_or_a_timeout_stops_a_worker(spark, tmp_path):
    report = tmp_path / "pid"
    with ThreadPoolExecutor() as pool:
        query = pool.submit(run, spark, stuck(report))
        pid = eventually(lambda: report.exists() and report.read_text())
        spark.interruptAll()
        assert "CANCEL" in str(query.exception(PATIENCE))
    eventually(lambda: not runs(pid))
    spark.conf.set("spark.vonk.python.stallTimeout", "500ms")
    with pytest.raises(PySparkException, match="neither answered nor computed"):
        run(spark, lambda: time.sleep(PATIENCE))
    spark.conf.set("spark.sql.execution.pyspark.udf.idleTimeoutSeconds", "1")
    spark.conf.set("spark.sql.execution.pyspark.udf.killOnIdleTimeout", "true")
    with pytest.raises(PySparkException, match="gave no result for 1 seconds"):
        run(spark, stuck(report))


def test_no_worker_outlives_a_killed_server(start_server, tmp_path):
    server, report = start_server(), tmp_path / "pid"
    job = f"""
import os, re
from pyspark.sql import SparkSession, functions as F
def stuck():
    with open({str(report)!r}, "w") as report:
        report.write(str(os.getpid()))
    re.match("(a+)+b", "a" * 100)
SparkSession.builder.remote("sc://localhost:{server.port}").create().range(1).select(F.udf(stuck)()).collect()
"""
    (tmp_path / "job.py").write_text(job)
    with subprocess.Popen([sys.executable, tmp_path / "job.py"]) as client:
        try:
            pid = eventually(lambda: report.exists() and report.read_text())
            server.process.kill()
            eventually(lambda: not runs(pid))
        finally:
            client.kill()


def test_a_wrong_python_is_named(spark):
    function = F.udf(lambda: 1)()
    function._expr._function._python_ver = "3.1"
    with pytest.raises(PySparkException, match=r"PYTHON_VERSION_MISMATCH\] The job runs Python 3.1,"):
        spark.range(1).select(function).collect()
    spark.conf.set("spark.sql.execution.pyspark.python", "/no/such/python")
    with pytest.raises(PySparkException, match="cannot run /no/such/python"):
        run(spark, lambda: 1)


def test_artifacts_reach_their_own_session_alone(server, spark, tmp_path):
    (tmp_path / "source").mkdir()
    (tmp_path / "source/zipped.py").write_text("B = 'b'")
    (tmp_path / "single.py").write_text("A = 'a'")
    (tmp_path / "notes.txt").write_text("c")

    def read():
        import single
        import zipped

        return single.A + zipped.B + Path("notes.txt").read_text() + Path("unpacked/zipped.py").read_text()

    spark.udf.register("read", read)
    zipped, packed = (shutil.make_archive(tmp_path / "all", form, tmp_path / "source") for form in ("zip", "gztar"))
    spark.addArtifacts(str(tmp_path / "single.py"), zipped, pyfile=True)
    spark.addArtifact(str(tmp_path / "notes.txt"), file=True)
    spark.addArtifact(f"{packed}#unpacked", archive=True)
    assert spark.sql("SELECT read()").first()[0] == "abcB = 'b'"
    with pytest.raises(PySparkException, match="No module named 'single'"):
        run(server.session(), read, "string")
    (tmp_path / "notes.txt").write_text("d")
    with pytest.raises(Exception, match="ARTIFACT_ALREADY_EXISTS"):
        spark.addArtifact(str(tmp_path / "notes.txt"), file=True)
    folder = Path(run(spark, lambda: os.getcwd(), "string"))
    server.stop_sessions()
    eventually(lambda: not folder.exists())


def test_submit_shows_prints_and_finds_the_jobs_modules(tmp_path):
    (tmp_path / "job").mkdir()
    (tmp_path / "job/helper.py").write_text("def shout(i):\n    print('seen', i)\n    return i + 1\n")
    (tmp_path / "job/main.py").write_text(
        "import helper\nfrom pyspark.sql import SparkSession, functions as F\n"
        "print(SparkSession.builder.getOrCreate().range(1).select(F.udf(helper.shout)('id')).first()[0])\n"
    )
    environment = {name: value for name, value in os.environ.items() if name != "PYSPARK_PYTHON"}
    command = [Path(__file__).resolve().parents[2] / "vonk", "submit", "--python", sys.executable, "job/main.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout, "seen 0" in done.stderr) == ("1\n", True), done.stderr
