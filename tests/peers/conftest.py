"""Apache Spark itself, for reading what Vonk wrote. It is a large download, so mark the tests that use it as slow."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.ipc
import pytest

HERE = Path(__file__).parent
# Spark ships without it.
AVRO = "org.apache.spark:spark-avro_2.13:4.1.1"


def older_java():
    """Spark 4.1 runs on Java 17 and 21 only."""
    homes = [*Path("/usr/lib/jvm").glob("*"), *Path("/Library/Java/JavaVirtualMachines").glob("*/Contents/Home")]
    for home in homes:
        release = home / "release"
        if release.exists() and re.search(r'JAVA_VERSION="(17|21)\b', release.read_text()):
            return home
    pytest.skip("Java 17 or 21 is not installed, and Apache Spark needs one")


@pytest.fixture(scope="session")
def apache_spark(tmp_path_factory):
    """Gives a function that reads a path as an Arrow table. SPARK_PEER_PYTHON may name a Python that has `pyspark`."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SPARK_")}
    environment |= {"JAVA_HOME": str(older_java()), "SPARK_LOCAL_IP": "127.0.0.1"}
    folder = tmp_path_factory.mktemp("spark")
    python = os.environ.get("SPARK_PEER_PYTHON")
    if not python:
        python = folder / "venv/bin/python"
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", HERE / "requirements-spark.txt"], check=True)
    copy = ["org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy", f"-Dartifact={AVRO}", "-DoutputDirectory=."]
    subprocess.run(["mvn", "--quiet", "--batch-mode", *copy], cwd=folder, env=environment, check=True)
    environment["PYSPARK_SUBMIT_ARGS"] = f"--jars {next(folder.glob('spark-avro*.jar'))} pyspark-shell"
    command = [python, HERE / "spark_reader.py"]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as reader:

        def read(kind, path, schema=None, **options):
            print(json.dumps([kind, str(path), schema, options]), file=reader.stdin, flush=True)
            answer = next(line for line in reader.stdout if line.startswith("answer: "))
            assert answer.strip() == "answer: done", answer
            return pyarrow.ipc.open_stream((folder / "rows.arrow").read_bytes()).read_all()

        yield read
    shutil.rmtree(folder)
