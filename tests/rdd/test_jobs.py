"""Whole jobs under `vonk submit` and `vonk pyspark`. Those that make RDDs are slow, as the first fetches PySpark."""

import os
import re
import subprocess
import sys
import tarfile
import zipfile
from collections import Counter
from pathlib import Path

import pexpect
import pytest
from conftest import VONK, older_java, spark_home

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("PYSPARK_DRIVER_PYTHON", sys.executable)


def vonk(*arguments, code=0, stdin=""):
    done = subprocess.run([VONK, *arguments], input=stdin, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


SHARING = """
import helper, zipped
from pyspark import SparkContext, SparkFiles
from pyspark.sql import SparkSession, functions as F

spark = SparkSession(SparkContext("local[3]"))
sc = spark.sparkContext
sc.setLogLevel("warn")
calls, table = sc.accumulator(0), sc.broadcast({0: "zero"})

@F.udf
def describe(number):
    calls.add(1)
    open("relative.txt", "w").close()
    files = [open(SparkFiles.get(name)).read() for name in ("renamed.txt", "unpacked/inner.txt")]
    return " ".join([table.value[number], helper.WORD, zipped.WORD, *files])

print(spark.range(1).select(describe("id")).first()[0], calls.value, open(SparkFiles.get("renamed.txt")).read())
print(sc.appName, sc.defaultParallelism, *(spark.conf.get(f"spark.mine.{key}") for key in "ab"))
"""


def test_flags_and_shared_variables_need_no_rdd_class(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write("lib/helper.py", "from pyspark import SparkContext\nWORD = 'module'")
    with zipfile.ZipFile("lib/more.zip", "w") as modules:
        modules.writestr("zipped.py", "WORD = 'zip'")
    with tarfile.open("lib/data.tar.gz", "w:gz") as archive:
        archive.add(write("lib/inner.txt", "archive"), "inner.txt")
    done = vonk(
        *("submit", "--name", "flags", "--deploy-mode", "client", "--driver-memory", "1g", "--num-executors", "9"),
        *("--py-files", "lib/helper.py,lib/more.zip", "--archives", "lib/data.tar.gz#unpacked"),
        *("--files", write("lib/note.txt", "file") + "#renamed.txt", "--conf", "spark.mine.b=flag"),
        *("--properties-file", write("lib/job.conf", "spark.mine.a  kept\nspark.mine.b=lost\nspark.app.name lost")),
        write("jobs/job.py", SHARING),
    )
    assert done.stdout == "zero module zip file archive 1 file\nflags 3 kept flag\n"
    assert Path("relative.txt").exists() and not Path("cache/vonk/rdd").exists()


def test_a_file_of_sql():
    assert "|42 " in vonk("submit", write("job.sql", "CREATE TEMP VIEW v AS SELECT 6 n; SELECT n * 7 FROM v")).stdout
    assert "deploy mode cluster" in vonk("submit", "--deploy-mode", "cluster", "job.sql", code=1).stderr


@pytest.mark.slow
def test_the_shell():
    shell = pexpect.spawn(str(VONK), ["pyspark", "--name", "mine"], encoding="utf-8", timeout=600)
    try:
        for line, shown in [
            ("sc.appName.upper(), spark.range(4).count()", "('MINE', 4)"),
            ("def square(x): return x * x\n", "... "),
            ("sc.range(100).map(square).sum()", "328350"),
            ("sc.range(1).map(lambda x: 1 / x).sum()", "ZeroDivisionError"),
            ("import time; sc.range(1).foreach(lambda _: print('ASLEEP'.lower()) or time.sleep(600))", "asleep"),
        ]:
            shell.expect_exact(">>> ")
            shell.sendline(line)
            shell.expect_exact(shown)
        shell.sendintr()
        shell.expect_exact("KeyboardInterrupt")
        shell.sendline("sc.range(77).count() + 700")
        shell.expect_exact("777")
        shell.sendline("exit(3)")
        shell.expect(pexpect.EOF)
        assert shell.wait() == 3
    finally:
        shell.close(force=True)


@pytest.mark.slow
def test_the_cases():
    vonk("submit", "--memory", "1g", HERE / "cases_job.py")


@pytest.mark.slow
def test_the_docstrings_of_pysparks_rdd():
    done = vonk("submit", HERE / "docstrings_job.py")
    outcomes = [line.split() for line in done.stdout.splitlines()]
    known = {line.split()[0] for line in (HERE / "known_failures.txt").read_text().splitlines() if line[0] != "#"}
    assert {name for name, _, failed in outcomes if failed != "0"} == known, done.stderr
    assert len(outcomes) >= 10 * len(known)


@pytest.mark.slow
def test_an_error_shows_only_the_jobs_own_lines():
    job = "from pyspark import SparkContext\nSparkContext().range(1).map(lambda x: (x, 1 / x)).groupByKey().collect()"
    printed = vonk("submit", write("job.py", job), code=1).stderr
    assert re.findall(r'File "(.*?)"', printed) == ["job.py", "job.py"]
    assert "ZeroDivisionError" in printed and "\tat " not in printed


@pytest.mark.slow
class TestSparksExamples:
    @staticmethod
    def run(name, *arguments):
        return vonk("submit", spark_home() / "examples/src/main/python" / name, *arguments).stdout

    def test_wordcount(self):
        text = "to be or not\nto be é"
        counts = dict(line.split(": ") for line in self.run("wordcount.py", write("words.txt", text)).splitlines())
        assert counts == {word: str(count) for word, count in Counter(text.split()).items()}

    def test_pagerank(self):
        links = [("a", "b"), ("a", "c"), ("b", "c"), ("c", "a")]
        ranks = dict.fromkeys("abc", 1.0)
        for _ in range(5):
            shares = [(to, ranks[page] / sum(page == other for other, _ in links)) for page, to in links]
            ranks = {page: 0.15 + 0.85 * sum(share for to, share in shares if to == page) for page in ranks}
        printed = self.run("pagerank.py", write("links.txt", "\n".join(map(" ".join, links))), "5")
        found = {page: float(rank) for page, rank in re.findall(r"(\w) has rank: (.*)\.", printed)}
        assert found == pytest.approx(ranks)

    def test_pi(self):
        assert float(self.run("pi.py", "4").split()[-1]) == pytest.approx(3.1416, abs=0.05)

    def test_sort(self):
        numbers = [number * 7919 % 1000 for number in range(3000)]
        printed = self.run("sort.py", write("numbers.txt", " ".join(map(str, numbers))))
        assert list(map(int, printed.split())) == sorted(numbers)

    def test_kmeans(self):
        printed = self.run("kmeans.py", spark_home() / "data/mllib/kmeans_data.txt", "2", "0.01")
        assert sorted(map(float, re.findall(r"\d+\.\d*", printed))) == pytest.approx([0.1] * 3 + [9.1] * 3)


PICKLES = """
import sys
from pyspark import SparkContext
sc = SparkContext("local[2]")
sc.parallelize([{"n": n} for n in range(30000)]).saveAsPickleFile(sys.argv[1])
print(*(sc.pickleFile(path, 7).map(lambda each: each["n"]).sum() for path in sys.argv[2:]))
"""


@pytest.mark.slow
def test_pickle_files_go_to_spark_and_come_back():
    vonk("submit", write("job.py", PICKLES), "ours")
    home = spark_home()
    environment = {"JAVA_HOME": str(older_java()), "SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1"}
    command = [home / "bin/spark-submit", "--conf", "spark.ui.enabled=false", "job.py", "theirs", "ours"]
    printed = subprocess.check_output(command, env=os.environ | environment | {"PYSPARK_PYTHON": sys.executable})
    assert int(printed) == int(vonk("submit", "job.py", "again", "theirs").stdout) == sum(range(30000))
