"""A whole pytest run of one test with a join: on Vonk as its wheel installs it, and on PySpark in local mode."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engines import CORES
from inputs import CACHE, ROOT

PYTEST = "pytest==9.2.0"
TEST = """
from pyspark.sql import functions as F

def test_revenue_by_shop(spark):
    sales = spark.createDataFrame([("a", 1, 2), ("a", 2, 1), ("b", 1, 5)], "shop string, product int, units int")
    prices = spark.createDataFrame([(1, 10), (2, 25)], "product int, price int")
    revenue = sales.join(prices, "product").groupBy("shop").agg(F.sum(F.col("units") * F.col("price")))
    assert sorted(map(tuple, revenue.collect())) == [("a", 45), ("b", 50)]
"""
#: Tuned as test suites tune it.
SPARK_FIXTURE = f"""
import pytest
from pyspark.sql import SparkSession

@pytest.fixture(scope="session")
def spark():
    settings = {{"spark.sql.shuffle.partitions": {CORES}, "spark.ui.enabled": "false"}}
    return SparkSession.builder.master("local[{CORES}]").config(map=settings).getOrCreate()
"""


def pip(python: Path | str, *arguments: Path | str) -> None:
    subprocess.run(
        [python, "-m", "pip", "-q", "--disable-pip-version-check", *arguments], check=True, stdout=sys.stderr
    )


def install(folder: Path) -> None:
    """Vonk gets an environment of its own. PySpark is in this one, which lacks only pytest."""
    subprocess.run([sys.executable, "-m", "venv", folder / "vonk"], check=True)
    pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    pip(folder / "vonk/bin/python", "install", *folder.glob("*.whl"), PYTEST)
    pip(sys.executable, "install", "--target", folder / "pytest", PYTEST)


def run_once(name: str, folder: Path) -> float:
    environment = dict(os.environ)
    with tempfile.TemporaryDirectory(dir=folder) as project:
        Path(project, "test_revenue.py").write_text(TEST)
        python = str(folder / "vonk/bin/python")
        if name == "spark":
            Path(project, "conftest.py").write_text(SPARK_FIXTURE)
            python = sys.executable
            environment |= {
                "PYTHONPATH": str(folder / "pytest"),
                "PYSPARK_PYTHON": python,
                "SPARK_LOCAL_IP": "127.0.0.1",
            }
        began = time.perf_counter()
        subprocess.run([python, "-m", "pytest", "-q"], cwd=project, env=environment, check=True, stdout=sys.stderr)
        return time.perf_counter() - began


def measure(runs: int) -> list[list[object]]:
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        install(Path(folder))
        os.sync()  # Or the first run would wait while the disk takes what pip wrote.
        times = {name: [run_once(name, Path(folder)) for _ in range(runs)] for name in ("vonk", "spark")}
    vonk, spark = times.values()
    return [
        [label, pick(vonk), pick(spark), f"{pick(spark) / pick(vonk):.1f}x"]
        for label, pick in (("the first run after installing", lambda each: each[0]), (f"best of {runs}", min))
    ]
