"""Word count, PageRank and a sort by key as RDD jobs in Java: one source file, on Vonk and on Spark."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import duckdb
import psutil
import pyspark

import engines
import inputs

#: The title of each job, by the name of its input.
JOBS = {"words": "word count", "links": "PageRank, 10 rounds", "records": "sort by key"}
SOURCE = Path(__file__).with_name("rdd") / "RddJobs.java"
SPARK_IMPORTS = {
    "dev.vonk.rdd.Tuple2": "scala.Tuple2",
    "dev.vonk.rdd.": "org.apache.spark.api.java.",
    "dev.vonk.sql.function.": "org.apache.spark.api.java.function.",
}
HEAP = f"{psutil.virtual_memory().total // 2 >> 20}m"
#: For each job, the seconds of its runs and the digests of their answers.
Runs = dict[str, tuple[list[float], set[str]]]


def data(scale: float) -> Path:
    """At scale 1: 50 million words of 100,000 with Zipf's frequencies, 5 million links, and 2 GB of records."""
    pages = max(1, int(500_000 * scale))
    word = "substr(md5(floor(pow(100000, hash(i, {0}) / pow(2, 64)))::INT::TEXT), 1, 7)"
    lines = {
        "words": (5_000_000, f"concat_ws(' ', {', '.join(word.format(place) for place in range(10))})"),
        "links": (5_000_000, f"hash(i, 1) % {pages} || ' ' || floor({pages} * pow(hash(i, 2) / pow(2, 64), 2))::INT"),
        "records": (20_000_000, "substr(to_base64(unhex(md5(i::TEXT))), 1, 10) || lpad(i::TEXT, 89, 'x')"),
    }

    def generate(folder: Path) -> None:
        duckdb.execute("SET enable_progress_bar = false")
        for name, (count, line) in lines.items():
            target = inputs.quoted(folder / f"{name}.txt")
            duckdb.execute(f"COPY (SELECT {line} FROM range({int(count * scale)}) t(i)) TO {target} (HEADER false)")

    return inputs.cached(f"rdd-{scale:g}", generate)


def tool(name: str) -> str:
    return str(Path(os.environ["JAVA_HOME"], "bin", name)) if "JAVA_HOME" in os.environ else name


def vonk_command(work: Path) -> list[str]:
    build = ["-pl", "modules/engine", "-am", "compile", "dependency:build-classpath", "-DincludeScope=runtime"]
    maven = ["mvn", "-q", "-B", *build, "-Dmdep.outputFile=target/rdd.classpath"]
    subprocess.run(maven, check=True, cwd=inputs.ROOT, stdout=sys.stderr)
    target = inputs.ROOT / "modules/engine/target"
    class_path = os.pathsep.join([str(work), str(target / "classes"), (target / "rdd.classpath").read_text()])
    subprocess.run([tool("javac"), "-cp", class_path, "-d", work, SOURCE], check=True)
    return [tool("java"), f"-Xmx{HEAP}", "-XX:+UseParallelGC", "-cp", class_path, "RddJobs"]


def spark_command(work: Path) -> list[str]:
    """Spark has the same heap and collector, and Kryo, which its tuning guide advises."""
    home = Path(pyspark.__file__).parent
    text = SOURCE.read_text()
    for ours, theirs in SPARK_IMPORTS.items():
        text = text.replace(ours, theirs)
    (work / SOURCE.name).write_text(text)
    jars = os.pathsep.join(map(str, (home / "jars").glob("*.jar")))
    subprocess.run([tool("javac"), "--release", "17", "-proc:none", "-cp", jars, work / SOURCE.name], check=True)
    with zipfile.ZipFile(work / "jobs.jar", "w") as jar:
        for file in work.glob("*.class"):
            jar.write(file, file.name)
    settings = {
        "spark.driver.memory": HEAP,
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.ui.enabled": "false",
    }
    return [
        *("env", "-u", "JAVA_HOME", f"SPARK_HOME={home}", "SPARK_LOCAL_IP=127.0.0.1", str(home / "bin/spark-submit")),
        *(word for key, value in settings.items() for word in ("--conf", f"{key}={value}")),
        *("--class", "RddJobs", str(work / "jobs.jar")),
    ]


def measure(engine: str, scale: float, runs: int) -> Runs:
    folder = data(scale)
    measured: Runs = {name: ([], set()) for name in JOBS}
    with tempfile.TemporaryDirectory(dir=inputs.CACHE) as work, (inputs.CACHE / f"{engine}.log").open("w") as log:
        command = (vonk_command if engine == "vonk" else spark_command)(Path(work))
        arguments = [f"local[{engines.CORES}]", str(folder), str(runs), *JOBS]
        printed = subprocess.run(command + arguments, check=True, stdout=subprocess.PIPE, stderr=log, text=True).stdout
    for line in printed.splitlines():
        if line.startswith("result\t"):
            _, name, seconds, digest = line.split("\t")
            measured[name][0].append(float(seconds))
            measured[name][1].add(digest)
    return measured
