"""Runs each engine in a process of its own, behind one interface."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import psutil
import pyspark
from pyspark.sql.connect.session import SparkSession

from inputs import CACHE, ROOT, quoted

NAMES = ["vonk", "vonk-uncached", "vonk-cluster", "vonk-delta", "duckdb", "duckdb-loaded", "sail", "spark"]
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
LAUNCH_LIMIT_SECONDS = 300
COLLECTIONS = CACHE / "collections.log"

# The client's finaliser shuts down a thread pool that all sessions share, and can deadlock inside that pool.
del SparkSession.__del__


@dataclass(frozen=True)
class Engine:
    name: str
    process_id: int
    launched: float
    add_table: Callable[[str, Path], object]
    #: Runs a query and returns a PyArrow table.
    query: Callable[[str], Any]
    #: Writes a query's rows as Snappy Parquet into a new folder, partitioned by the given columns.
    write: Callable[[str, Path, list[str]], object]


def start(name: str) -> AbstractContextManager[Engine]:
    return start_duckdb(name) if name.startswith("duckdb") else start_server(name)


@cache
def duckdb_connection() -> Any:
    database = duckdb.connect(config={"threads": CORES})
    database.execute("SET enable_progress_bar = false; SET parquet_metadata_cache = true")
    # As in Spark.
    database.execute("SET default_null_order = 'nulls_first_on_asc_last_on_desc'")
    database.execute("CREATE MACRO strict_concat(a, b) AS a || b, (a, b, c) AS a || b || c")
    return database


def duckdb_execute(sql: str) -> None:
    duckdb_connection().execute(sql)


def duckdb_query(sql: str) -> Any:
    return duckdb_connection().sql(sql).to_arrow_table()


@contextmanager
def start_duckdb(name: str) -> Iterator[Engine]:
    launched = time.perf_counter()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:

        def add_table(table: str, folder: Path) -> None:
            kind = "TABLE" if name == "duckdb-loaded" else "VIEW"
            worker.submit(duckdb_execute, f"CREATE {kind} {table} AS FROM {quoted(folder / '*.parquet')}").result()

        def write(sql: str, folder: Path, partition_by: list[str]) -> None:
            layout = f"PARTITION_BY ({', '.join(partition_by)})" if partition_by else "PER_THREAD_OUTPUT"
            worker.submit(duckdb_execute, f"COPY ({sql}) TO {quoted(folder)} (FORMAT parquet, {layout})").result()

        process_id = worker.submit(os.getpid).result()
        yield Engine(
            name, process_id, launched, add_table, lambda sql: worker.submit(duckdb_query, sql).result(), write
        )


def with_delta(spark_home: Path) -> dict[str, str]:
    """The settings that give Spark the jars and the extensions of Delta Lake."""
    jars = CACHE / "spark-jars"
    copy = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={jars}"]
    # Outside the project, whose options for Maven need Java 25.
    pom = CACHE / "pom.xml"
    pom.write_bytes((ROOT / "tests/peers/pom.xml").read_bytes())
    subprocess.run(["mvn", "-q", "-B", *copy], check=True, cwd=pom.parent, stdout=sys.stderr)
    return {
        "spark.driver.extraClassPath": f"{spark_home}/jars/*{os.pathsep}{jars}/*",
        "spark.databricks.delta.snapshotPartitions": str(CORES),
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    }


def server_command(name: str, port: int) -> list[str]:
    if name == "vonk":
        return [str(ROOT / "vonk"), "serve", "--no-auth", "--port", str(port)]
    if name in ("vonk-uncached", "vonk-delta"):
        return [*server_command("vonk", port), "--conf", "spark.vonk.cache.enabled=false"]
    if name == "vonk-unrecorded":
        return [*server_command("vonk", port), "--no-ui", "--conf", "spark.eventLog.enabled=false"]
    if name == "vonk-cluster":
        return [*server_command("vonk-uncached", port), "--master", "local-cluster[2,1,6144]"]
    if name == "vonk-driver":  # With a task of Spark's for each partition, as a large cluster would have.
        apart = ["--memory", "2g", "--conf", "spark.vonk.cluster.bundleTasks=false"]
        return ["env", f"VONK_JAVA_OPTS=-Xlog:gc:file={COLLECTIONS}", *server_command("vonk-cluster", port), *apart]
    if name == "vonk-1g":
        return [*server_command("vonk", port), "--memory", "1g"]
    if name == "sail":  # With join reordering, as in Sail's own benchmark.
        sail = [str(Path(sys.executable).with_name("sail")), "spark", "server", "--ip", "127.0.0.1"]
        return ["env", "SAIL_OPTIMIZER__ENABLE_JOIN_REORDER=true", *sail, "--port", str(port)]
    home = Path(pyspark.__file__).parent
    tuned_for_one_machine = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.driver.memory": f"{psutil.virtual_memory().total // 2 >> 20}m",
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
        "spark.sql.shuffle.partitions": 2 * CORES,
        "spark.sql.autoBroadcastJoinThreshold": "64m",
        "spark.local.dir": "spill",
        "spark.ui.enabled": "false",
    } | (with_delta(home) if name == "spark-delta" else {})
    return [
        *("env", f"SPARK_HOME={home}", "SPARK_LOCAL_IP=127.0.0.1", str(home / "bin/spark-submit")),
        *("--master", f"local[{CORES}]"),
        *(word for key, value in tuned_for_one_machine.items() for word in ("--conf", f"{key}={value}")),
        *("--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "spark-internal"),
    ]


def is_listening(port: int) -> bool:
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def start_server(name: str) -> Iterator[Engine]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = CACHE / f"{name}.log"
    with tempfile.TemporaryDirectory(dir=CACHE) as folder, log.open("w") as output:
        command = server_command(name, port)
        launched = time.perf_counter()
        server = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, start_new_session=True)
        try:
            while not is_listening(port):
                if server.poll() is not None or time.perf_counter() > launched + LAUNCH_LIMIT_SECONDS:
                    sys.exit(f"{name} did not start: see {log}")
                time.sleep(0.005)
            spark = SparkSession(f"sc://127.0.0.1:{port}")
            spark.client.set_retry_policies([])

            def write(sql: str, target: Path, partition_by: list[str]) -> None:
                spark.sql(sql).write.parquet(str(target), partitionBy=partition_by or None, compression="snappy")

            def add_table(table: str, files: Path) -> None:
                rows = spark.read.parquet(str(files))
                if name == "vonk-delta":  # Into the warehouse, which goes with the server's folder.
                    rows.write.format("delta").saveAsTable(table)
                else:
                    rows.createOrReplaceTempView(table)

            yield Engine(
                name,
                server.pid,
                launched,
                add_table,
                lambda sql: spark.sql(sql).toArrow(),
                write,
            )
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()


@contextmanager
def watch_memory(engine: Engine, with_children: bool = True) -> Iterator[list[int]]:
    """Samples of the resident bytes of the engine's processes, twenty a second."""
    root = psutil.Process(engine.process_id)
    family = [root, *(root.children(recursive=True) if with_children else [])]
    samples: list[int] = []
    done = threading.Event()

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            while not samples or not done.wait(0.05):
                samples.append(sum(process.memory_info().rss for process in family))

    watcher = threading.Thread(target=sample)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()
