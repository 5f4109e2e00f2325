"""Real servers, started with `./vonk serve`, and sessions of the stock PySpark client on them."""

import gc
import os
import re
import shutil
import signal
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
SPARK_VERSION = "4.1.2"
TOKEN_VARIABLE = "SPARK_CONNECT_AUTHENTICATE_TOKEN"
# The first start may have to build Vonk.
START_SECONDS = 600

# The event logs of the tests would push the developer's own out of the history.
os.environ["XDG_STATE_HOME"] = str(VONK.parent / "target/state")

# A shell's background job ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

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


def check_retail_report(report):
    """Takes what the main job prints for 10,000 sales."""
    sales = re.findall(r"\| *(?:Belgium|Germany|Netherlands)\| *\w+\| *(\d+)\| *([\d.]+)\|", report)
    assert len(sales) == 12 and sum(int(count) for count, _ in sales) == 10000
    mixed = [sale * 48271 % 2147483647 for sale in range(10000)]
    cents = sum((each % 101 % 4 + 1) * (each % 10007 % 500 * 7919 % 4900 + 99) for each in mixed)
    assert sum(int(revenue.replace(".", "")) for _, revenue in sales) == cents


@pytest.fixture(scope="session")
def jdk():
    """The one that the launcher finds."""
    script = 'source modules/app/src/main/bash/jdk.sh && find_jdk && printf %s "$jdk"'
    return Path(subprocess.check_output(["bash", "-c", script], cwd=VONK.parent, text=True))


@pytest.fixture(scope="session")
def client_jars(tmp_path_factory):
    """The class path of Spark's Connect client for the JVM, with Scala's compiler."""
    pom = Path(__file__).parent / "clients/pom.xml"
    listing = tmp_path_factory.mktemp("jars") / "classpath"
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath"
    subprocess.run(["mvn", "-q", "-B", "-f", pom, goal, f"-Dmdep.outputFile={listing}"], check=True)
    return listing.read_text()


def older_java():
    """Spark 4.1 runs on Java 17 and 21 only."""
    places = {
        "/usr/lib/jvm": "*",
        "/Library/Java/JavaVirtualMachines": "*/Contents/Home",
        os.environ.get("HOMEBREW_PREFIX", "/opt/homebrew"): "opt/openjdk@*/libexec/openjdk.jdk/Contents/Home",
    }
    for release in (found for folder, homes in places.items() for found in Path(folder).glob(f"{homes}/release")):
        if re.search(r'JAVA_VERSION="(17|21)\b', release.read_text()):
            return release.parent
    pytest.skip("Java 17 or 21 is not installed, and Apache Spark needs one")


def spark_home():
    """The full PySpark package, from $VONK_TEST_SPARK_HOME or else from PyPI. It is kept."""
    home = Path(os.environ.get("VONK_TEST_SPARK_HOME", VONK.parent / f"target/spark-{SPARK_VERSION}/pyspark"))
    if not home.exists():
        install = ["pip", "install", "--quiet", "--no-deps", "--target", home.parent, f"pyspark=={SPARK_VERSION}"]
        subprocess.run([sys.executable, "-m", *install], check=True)
    return home


@pytest.fixture(scope="session")
def apache_spark_server(tmp_path_factory):
    """Apache Spark with Delta and Avro."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SPARK_")}
    environment |= {"JAVA_HOME": str(older_java()), "SPARK_LOCAL_IP": "127.0.0.1"}
    folder = tmp_path_factory.mktemp("spark")
    home = spark_home()
    # Outside the project, whose options for Maven need Java 25.
    shutil.copy(Path(__file__).parent / "peers/pom.xml", folder)
    copy = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=jars"]
    subprocess.run(["mvn", "--quiet", "--batch-mode", *copy], cwd=folder, env=environment, check=True)
    port = free_port()
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.driver.extraClassPath": f"{home}/jars/*{os.pathsep}{folder}/jars/*",
        # On a few rows, compiling is most of Spark's work.
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.sql.codegen.wholeStage": "false",
        "spark.databricks.delta.snapshotPartitions": 1,
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.shuffle.partitions": 2,
        "spark.ui.enabled": "false",
    }
    command = [
        *(f"{home}/bin/spark-submit", "--master", "local[2]"),
        *(word for key, value in settings.items() for word in ("--conf", f"{key}={value}")),
        *("--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "spark-internal"),
    ]
    with running(command, port, folder, environment | {"SPARK_HOME": str(home)}) as real:
        yield real


@pytest.fixture
def apache_spark(apache_spark_server):
    """A session on Apache Spark itself, to read what Vonk wrote and to write what Vonk reads."""
    yield apache_spark_server.session()
    apache_spark_server.stop_sessions()
