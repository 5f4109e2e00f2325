"""Word count, PageRank and a sort by key as RDD jobs: one source file for each language, on Vonk and on Spark."""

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
SCRIPT = SOURCE.with_name("python_jobs.py")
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


def build_jar(source: str, class_path: str, work: Path) -> list[str]:
    """Returns the arguments that submit it."""
    (work / SOURCE.name).write_text(source)
    subprocess.run([tool("javac"), "--release", "17", "-proc:none", "-cp", class_path, work / SOURCE.name], check=True)
    with zipfile.ZipFile(work / "jobs.jar", "w") as jar:
        for file in work.glob("*.class"):
            jar.write(file, file.name)
    return ["--class", "RddJobs", str(work / "jobs.jar")]


def vonk_command(language: str, work: Path) -> list[str]:
    submit = [str(inputs.ROOT / "vonk"), "submit"]
    if language == "Python":
        return [*submit, str(SCRIPT)]
    class_path = (inputs.ROOT / "target/launcher/current").read_text().splitlines()[2]
    return submit + build_jar(SOURCE.read_text(), class_path, work)


def spark_command(language: str, work: Path) -> list[str]:
    """Spark has the parallel collector, and Kryo, which its tuning guide advises."""
    home = Path(pyspark.__file__).parent
    text = SOURCE.read_text()
    for ours, theirs in SPARK_IMPORTS.items():
        text = text.replace(ours, theirs)
    jars = os.pathsep.join(map(str, (home / "jars").glob("*.jar")))
    settings = {
        "spark.driver.memory": HEAP,
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
        "spark.serializer": "org.apache.spark.serializer.KryoSerializer",
        "spark.ui.enabled": "false",
    }
    return [
        *("env", "-u", "JAVA_HOME", f"SPARK_HOME={home}", "SPARK_LOCAL_IP=127.0.0.1", str(home / "bin/spark-submit")),
        *(word for key, value in settings.items() for word in ("--conf", f"{key}={value}")),
        *([str(SCRIPT)] if language == "Python" else build_jar(text, jars, work)),
    ]


def measure(engine: str, language: str, scale: float, runs: int, jobs: list[str]) -> Runs:
    folder = data(scale)
    measured: Runs = {name: ([], set()) for name in jobs}
    with tempfile.TemporaryDirectory(dir=inputs.CACHE) as work, (inputs.CACHE / f"{engine}.log").open("w") as log:
        command = (vonk_command if engine == "vonk" else spark_command)(language, Path(work))
        command += [f"local[{engines.CORES}]", str(folder), str(runs), *jobs]
        environment = os.environ | {"PYSPARK_PYTHON": sys.executable}
        printed = subprocess.check_output(command, stderr=log, text=True, env=environment, cwd=work)
    for line in printed.splitlines():
        if line.startswith("result\t"):
            _, name, seconds, digest = line.split("\t")
            measured[name][0].append(float(seconds))
            measured[name][1].add(digest)
    return measured
