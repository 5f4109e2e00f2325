"""Real servers, started with `./vonk serve`, and sessions of the stock PySpark client on them."""

import gc
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from pyspark.sql.connect.client import SparkConnectClient
from pyspark.sql.connect.session import SparkSession

VONK = Path(__file__).resolve().parent.parent / "vonk"
TOKEN_VARIABLE = "SPARK_CONNECT_AUTHENTICATE_TOKEN"
# The first start may have to build Vonk.
START_SECONDS = 600

# A collected session shuts down a thread pool that all share, and deadlocks if the collector ran inside that pool.
if "__del__" in vars(SparkSession):
    del SparkSession.__del__


def pytest_sessionfinish():
    """Every client calls its server once more at exit. The servers are gone, so each would retry for minutes."""
    for each in gc.get_objects():
        if type(each) is SparkConnectClient:
            each.set_retry_policies([])


class Server:
    def __init__(self, port, process):
        self.port = port
        self.process = process
        self.sessions = []

    def session(self, parameters="", port=None):
        """A new session. `parameters` are those of the address, such as `;token=...`."""
        self.sessions.append(SparkSession(f"sc://localhost:{port or self.port}/{parameters}"))
        # As a builder would. The client looks for the active session when it receives a checkpoint.
        SparkSession._set_default_and_active_session(self.sessions[-1])
        return self.sessions[-1]

    def stop_sessions(self):
        """Clients release results in the background, and would go on trying for minutes once the server has gone."""
        while self.sessions:
            self.sessions.pop().stop()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        return placeholder.getsockname()[1]


def serving(folder, *arguments, token=None):
    port = free_port()
    environment = {name: value for name, value in os.environ.items() if name != TOKEN_VARIABLE}
    environment.setdefault("PYSPARK_PYTHON", sys.executable)
    if token:
        environment[TOKEN_VARIABLE] = token
    command = [VONK, "serve", "--port", str(port), "--memory", "1g", *arguments, *([] if token else ["--no-auth"])]
    return running(command, port, folder, environment)


@contextmanager
def running(command, port, folder, environment):
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
    server = Server(port, process)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not listens(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield server
        server.stop_sessions()
    finally:
        process.terminate()
        process.wait(30)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The server that most tests share."""
    with serving(tmp_path_factory.mktemp("server"), "--conf", "spark.sql.session.timeZone=UTC") as shared:
        yield shared


@pytest.fixture
def start_server(tmp_path):
    """Starts a server of the test's own, with further arguments for `serve`."""
    with ExitStack() as servers:
        yield lambda *arguments, token=None: servers.enter_context(serving(tmp_path, *arguments, token=token))


@pytest.fixture
def spark(server):
    yield server.session()
    server.stop_sessions()


@pytest.fixture(scope="session")
def apache_spark_server(tmp_path_factory):
    """Apache Spark, from $VONK_TEST_SPARK_HOME or else from its PyPI package. It needs the `java` of Java 17 or 21."""
    java = shutil.which("java")
    if not java or not re.search(r'version "(17|21)', subprocess.getoutput(f"{shlex.quote(java)} -version")):
        pytest.skip("Apache Spark needs Java 17 or 21 on the path")
    folder = tmp_path_factory.mktemp("spark")
    home = os.environ.get("VONK_TEST_SPARK_HOME")
    if not home:
        install = ["pip", "install", "--quiet", "--no-deps", "--target", folder / "packages", "pyspark==4.1.2"]
        subprocess.run([sys.executable, "-m", *install], check=True)
        home = str(folder / "packages/pyspark")
    port = free_port()
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.shuffle.partitions": 2,
        "spark.ui.enabled": "false",
    }
    command = [
        *(f"{home}/bin/spark-submit", "--master", "local[2]"),
        *(word for key, value in settings.items() for word in ("--conf", f"{key}={value}")),
        *("--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "spark-internal"),
    ]
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("SPARK_", "JAVA_HOME"))}
    with running(command, port, folder, environment | {"SPARK_HOME": home, "SPARK_LOCAL_IP": "127.0.0.1"}) as real:
        yield real


@pytest.fixture
def apache_spark(apache_spark_server):
    """A session on Apache Spark itself, to read what Vonk wrote and to write what Vonk reads. Mark its tests slow."""
    yield apache_spark_server.session()
    apache_spark_server.stop_sessions()
