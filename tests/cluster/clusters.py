"""Real clusters on loopback: Spark's standalone master with two workers, and Hadoop's mini cluster."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from conftest import VONK, free_port, listens

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SPARK = os.environ.get("VONK_TEST_CLUSTER_SPARK", "4.3.0")
PATIENCE = 600
# These JVMs do too little for the optimising compiler to pay.
LIGHT = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


@cache
def jdk():
    script = f'source "{ROOT}/modules/app/src/main/bash/jdk.sh"; find_jdk; echo "$jdk"'
    return Path(subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout.strip())


def maven(*arguments):
    environment = os.environ | {"JAVA_HOME": str(jdk())}
    subprocess.run(["mvn", "--quiet", "--batch-mode", *arguments], cwd=ROOT, env=environment, check=True)


def fetched(profile):
    """A folder that holds the folder `jars`, and is kept."""
    home = ROOT / f"target/cluster-{profile}-{SPARK}"
    if not (home / "jars").exists():
        copy = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={home}/draft"]
        maven("--file", HERE / "pom.xml", f"-P{profile}", f"-Dspark={SPARK}", *copy)
        (home / "draft").rename(home / "jars")
    return home


def environment(**more):
    """With no Spark or Hadoop of the machine's."""
    own = {name: value for name, value in os.environ.items() if not name.startswith(("SPARK_", "HADOOP_", "YARN_"))}
    fixed = {"JAVA_HOME": str(jdk()), "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    return own | fixed | {name: str(value) for name, value in more.items()}


def java(home, *arguments):
    return [jdk() / "bin/java", *LIGHT, "-cp", f"{home}/jars/*", *arguments]


@contextmanager
def process(command, folder, variables, is_up):
    folder.mkdir(exist_ok=True)
    log = folder / "log"
    with log.open("w") as output:
        started = subprocess.Popen(
            command, cwd=folder, env=variables, stdin=subprocess.PIPE, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not is_up(log):
            assert started.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        started.stdin.close()
        started.terminate()
        started.wait(60)


@contextmanager
def standalone(folder):
    """Gives the master's address. Each worker has one core."""
    home = fetched("spark")
    variables = environment(SPARK_HOME=home, SPARK_SCALA_VERSION="2.13")
    port = free_port()
    master = f"spark://127.0.0.1:{port}"
    pages = ["--webui-port", "0"]
    with ExitStack() as stack:
        command = java(home, "-Dspark.master.rest.enabled=false", "org.apache.spark.deploy.master.Master", *pages)
        stack.enter_context(
            process(
                [*command, "--host", "127.0.0.1", "--port", str(port)],
                folder / "master",
                variables,
                lambda _: listens(port),
            )
        )
        # Spark speculates only on another host, which it tells by name.
        for name, host in (("first", "127.0.0.1"), ("second", "localhost")):
            size = ["--cores", "1", "--memory", "1g", "--work-dir", folder / name]
            command = java(home, "org.apache.spark.deploy.worker.Worker", "--host", host, *pages, *size, master)
            stack.enter_context(
                process(command, folder / name, variables, lambda log: "Successfully registered" in log.read_text())
            )
        yield master
    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def yarn(folder):
    """Gives the folder for HADOOP_CONF_DIR."""
    ports = [str(free_port()) for _ in range(5)]
    command = java(fetched("yarn"), "--add-opens=java.base/java.lang=ALL-UNNAMED", HERE / "MiniYarn.java", *ports)
    with process(command, folder, environment(), lambda _: (folder / "yarn-site.xml").exists()):
        yield folder


def settings(values):
    light = {"spark.executor.extraJavaOptions": LIGHT[0], "spark.eventLog.enabled": "false"}
    return [word for key, value in (light | values).items() for word in ("--conf", f"{key}={value}")]


def vonk(folder, *arguments, **variables):
    command = [VONK, *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment(**variables), capture_output=True, text=True, timeout=PATIENCE
    )
