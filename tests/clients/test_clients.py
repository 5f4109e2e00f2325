"""One job from each of the clients that the other tests do not use. Each client is a large download."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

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


@pytest.fixture(scope="module")
def jars(tmp_path_factory):
    listing = tmp_path_factory.mktemp("jars") / "classpath"
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath"
    subprocess.run(["mvn", "-q", "-B", "-f", HERE / "pom.xml", goal, f"-Dmdep.outputFile={listing}"], check=True)
    return listing.read_text()


def java(class_path, *arguments):
    # What the client's Arrow needs.
    flags = ["--add-opens=java.base/java.nio=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow"]
    return run(JAVA, *flags, "-Dorg.sparkproject.io.netty.noUnsafe=false", "-cp", class_path, *arguments)


def test_pyspark_3_5(address, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", "--quiet", "-r", HERE / "requirements-oldest.txt")
    assert run(tmp_path / "bin/python", HERE / "job.py", address) == PRINTED


def test_java(address, jars):
    assert java(jars, HERE / "Job.java", address)[-3:] == PRINTED


def test_scala(address, jars, tmp_path):
    java(jars, "scala.tools.nsc.Main", "-usejavacp", "-d", tmp_path, HERE / "Job.scala")
    assert java(f"{tmp_path}{os.pathsep}{jars}", "Job", address)[-3:] == PRINTED
