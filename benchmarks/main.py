"""Measures Vonk and its peers one after another on the same files, and prints Markdown tables."""

import argparse
import importlib.metadata
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import psutil

import adaptive
import answers
import delta_changes
import delta_log
import driver_scale
import engines
import inputs
import one_test
import r_frames
import rdd_jobs
import recording
import scan_floor
import v_order
import wide
from comparison import Outcome, Work, compare, compare_queries, print_table

#: The table and the partition columns of each write.
WRITES = {
    "lineitem": ("lineitem", []),
    "lineitem by ship mode": ("lineitem", ["l_shipmode"]),
    "orders": ("orders", []),
}


def tpch(options: argparse.Namespace) -> bool:
    return compare_queries("TPC-H", inputs.tables(options.scale), inputs.tpch_queries(options.scale), options)


def tpch_delta(options: argparse.Namespace) -> bool:
    return tpch(argparse.Namespace(**{**vars(options), "engines": ["vonk-uncached", "vonk-delta"]}))


def tpcds(options: argparse.Namespace) -> bool:
    return compare_queries("TPC-DS", inputs.tables(options.scale, "tpcds"), inputs.tpcds_queries(), options)


def web_log(options: argparse.Namespace) -> bool:
    return compare_queries("The web log", wide.tables(options.scale), wide.queries(), options)


def scan(options: argparse.Namespace) -> bool:
    rows, right = scan_floor.measure(options.scale, options.runs)
    print_table(f"A scan of lineitem at scale {options.scale:g} against decompression", ["", *scan_floor.HEADER], rows)
    return right


def write(options: argparse.Namespace) -> bool:
    def run(table: str, partition_by: list[str], engine: engines.Engine, outcome: Outcome) -> None:
        with tempfile.TemporaryDirectory(dir=inputs.CACHE) as scratch:
            folder = Path(scratch, "written")
            began = time.perf_counter()
            engine.write(f"SELECT * FROM {table}", folder, partition_by)
            outcome.seconds.append(time.perf_counter() - began)
            outcome.megabytes = sum(file.stat().st_size for file in folder.rglob("*.parquet")) / 2**20
            outcome.results.append(answers.fingerprint(folder))

    def expected(label: str) -> answers.Rows:
        return answers.fingerprint(inputs.tables(options.scale)[WRITES[label][0]])

    work: dict[str, Work] = {label: partial(run, *what) for label, what in WRITES.items()}
    return compare("Writing Parquet", inputs.tables(options.scale), work, expected, options)


def run_vonk_once() -> float:
    began = time.perf_counter()
    subprocess.run([inputs.ROOT / "vonk", "sql", "SELECT 1"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def startup(options: argparse.Namespace) -> bool:
    def first_answer(name: str) -> float:
        with engines.start(name) as engine:
            engine.query("SELECT 1 + 1")
            return time.perf_counter() - engine.launched

    trials: dict[str, Callable[[], float]] = {
        f"{name}: launch to first answer": partial(first_answer, name)
        for name in options.engines
        if "duckdb" not in name
    }
    if "vonk" in options.engines:
        trials['the whole of `./vonk sql "SELECT 1"`'] = run_vonk_once
    rows = [[label, min(trial() for _ in range(options.runs))] for label, trial in trials.items()]
    print_table("Start-up", ["", f"seconds, best of {options.runs}"], rows)
    return True


def wheel(options: argparse.Namespace) -> bool:
    print_table("A pytest run of one test", ["seconds", "vonk", "spark", "gain"], one_test.measure(options.runs))
    return True


def adapt(options: argparse.Namespace) -> bool:
    rows, same = adaptive.measure(options.scale, options.runs)
    print_table("Vonk's adaptive execution", [f"seconds, best of {options.runs}", "off", "on", "gain"], rows)
    return same


def driver(_: argparse.Namespace) -> bool:
    rows, right = driver_scale.measure()
    print_table("A cluster's driver in 2 GB", driver_scale.HEADER, rows)
    return right


def events(options: argparse.Namespace) -> bool:
    queries = [query.spark for query in inputs.tpch_queries(options.scale).values()]
    workloads = {"TPC-H": queries, "50 small queries": recording.SMALL_QUERIES}
    rows = recording.measure(inputs.tables(options.scale), workloads, options.runs)
    print_table("The web UI and the event log", recording.HEADER, rows)
    return True


def vorder(options: argparse.Namespace) -> bool:
    rows, same = v_order.measure(options.scale, options.runs)
    print_table(f"V-Order at scale {options.scale:g}, best of {options.runs}", v_order.HEADER, rows)
    return same


def delta(options: argparse.Namespace) -> bool:
    rows, same = delta_log.measure(options.runs)
    print_table("The Delta log", delta_log.HEADER, rows)
    return same


def one_row(options: argparse.Namespace) -> bool:
    names = ["vonk", *(["spark-delta"] if "spark" in options.engines else [])]
    rows, same = delta_changes.one_row(options.runs, names)
    print_table("Changing one row of a Delta table, median", ["ms", *names], rows)
    return same


def merge(_: argparse.Namespace) -> bool:
    rows, same = delta_changes.large_merge()
    print_table("A MERGE of 1,000 rows into 60 million, with --memory 1g", ["by", "seconds"], rows)
    return same


def in_r(options: argparse.Namespace) -> bool:
    count = int(1_000_000 * options.scale)
    rows, same = r_frames.measure(count, options.runs)
    print_table(f"R on {count:,} rows", [f"seconds, best of {options.runs}", *r_frames.HEADER], rows)
    return same


def rdd(language: str, options: argparse.Namespace) -> bool:
    names = [name for name in options.engines if name in ("vonk", "spark")]
    jobs = [job for job in rdd_jobs.JOBS if job in (options.queries or ())] or list(rdd_jobs.JOBS)
    measured = [rdd_jobs.measure(name, language, options.scale, options.runs, jobs) for name in names]
    rows = [[rdd_jobs.JOBS[job], *(min(runs[job][0]) for runs in measured)] for job in jobs]
    title = f"RDD jobs in {language} at scale {options.scale:g}"
    print_table(title, [f"seconds, best of {options.runs}", *names], rows)
    return all(len({digest for runs in measured for digest in runs[job][1]}) <= 1 for job in jobs)


def micro(options: argparse.Namespace) -> bool:
    module = "benchmarks/micro"
    target = inputs.ROOT / module / "target"
    build = ["-Pmicro", "-pl", module, "-am", "compile", "dependency:build-classpath"]
    maven = ["mvn", "-q", "-B", *build, "-Dmdep.outputFile=target/micro.classpath", "-DincludeScope=runtime"]
    subprocess.run(maven, check=True, cwd=inputs.ROOT, stdout=sys.stderr)
    class_path = f"{target / 'classes'}{os.pathsep}{(target / 'micro.classpath').read_text()}"
    java = Path(os.environ["JAVA_HOME"], "bin/java") if "JAVA_HOME" in os.environ else "java"
    report = target / "results.json"
    jmh = ["org.openjdk.jmh.Main", "-foe", "true", "-rf", "json", "-rff", str(report)]
    subprocess.run([java, "-cp", class_path, *jmh], check=True, stdout=sys.stderr)
    rows = [
        [
            ".".join(result["benchmark"].split(".")[-2:]),
            ", ".join(f"{name}={value}" for name, value in result.get("params", {}).items()),
            *(result["primaryMetric"][key] for key in ("score", "scoreError", "scoreUnit")),
        ]
        for result in json.loads(report.read_text())
    ]
    print_table("Microbenchmarks", ["benchmark", "parameters", "score", "error", "unit"], rows)
    return True


STEPS: dict[str, Callable[[argparse.Namespace], bool]] = {
    "tpch": tpch,
    "tpch-delta": tpch_delta,
    "tpcds": tpcds,
    "wide": web_log,
    "scan": scan,
    "write": write,
    "startup": startup,
    "pytest": wheel,
    "adaptive": adapt,
    "driver": driver,
    "events": events,
    "vorder": vorder,
    "delta": delta,
    "onerow": one_row,
    "merge": merge,
    "r": in_r,
    "rdd": partial(rdd, "Java"),
    "rdd-python": partial(rdd, "Python"),
    "micro": micro,
}


def main() -> None:
    def names(known: Sequence[str], text: str) -> list[str]:
        if unknown := [name for name in text.split(",") if name not in known]:
            raise argparse.ArgumentTypeError(f"{unknown[0]} is not one of {', '.join(known)}")
        return text.split(",")

    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    steps = partial(names, list(STEPS))
    parser.add_argument("steps", nargs="?", type=steps, default=list(STEPS), help=f"some of {','.join(STEPS)}")
    parser.add_argument(
        "--engines", type=partial(names, engines.NAMES), default="vonk,duckdb,sail", help="%(default)s; also spark"
    )
    parser.add_argument("--scale", type=float, default=1, help="the data's scale factor (%(default)s)")
    parser.add_argument("--runs", type=int, default=3, help="passes over each step (%(default)s)")
    parser.add_argument("--queries", type=lambda text: text.split(","), help="only these, such as q1,q6")
    options = parser.parse_args()
    if options.scale <= 0 or options.runs <= 0:
        parser.error("--scale and --runs must be above zero")

    if "vonk" in options.engines:
        run_vonk_once()  # Builds Vonk if the build is stale, which no figure should include.
    versions = ", ".join(f"{peer} {importlib.metadata.version(peer)}" for peer in ("duckdb", "pysail", "pyspark"))
    memory = psutil.virtual_memory().total / 2**30
    print(f"{platform.system()} on {platform.machine()}, {engines.CORES} cores, {memory:.0f} GB; {versions}.")
    passed = [STEPS[step](options) for step in options.steps]
    sys.exit(0 if all(passed) else "Vonk failed or gave another answer: see above.")


if __name__ == "__main__":
    main()
