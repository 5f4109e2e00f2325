"""Runs the same work on each engine in turn, checks the answers, and prints the times side by side."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import answers
import engines
from inputs import Query, Tables


@dataclass
class Outcome:
    """One engine's runs of one query or write."""

    seconds: list[float] = field(default_factory=list)
    results: list[answers.Rows] = field(default_factory=list)
    megabytes: float | None = None
    fault: str | None = None


#: Runs once on an engine, and adds what it measured to the outcome.
Work = Callable[[engines.Engine, Outcome], None]


def milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|---|{'---:|' * (len(header) - 1)}")
    for row in rows:
        print("| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    sys.stdout.flush()


def measure(
    name: str, tables: Tables, work: dict[str, Work], options: argparse.Namespace
) -> tuple[dict[str, Outcome], int]:
    """The outcome of each piece of work on a fresh engine, and its peak memory in MB."""
    print(f"Running {name}", file=sys.stderr)
    outcomes = {label: Outcome() for label in work}
    with engines.start(name) as engine, engines.watch_memory(engine) as memory:
        for table, folder in tables.items():
            engine.add_table(table, folder)
        for _ in range(options.runs):
            for label, outcome in outcomes.items():
                try:
                    if not outcome.fault:
                        work[label](engine, outcome)
                except Exception as error:
                    print(f"{name} failed on {label}: {str(error)[:300]}", file=sys.stderr)
                    outcome.fault = "failed"
    return outcomes, max(memory) >> 20


def compare(
    title: str,
    tables: Tables,
    work: dict[str, Work],
    expected: Callable[[str], answers.Rows],
    options: argparse.Namespace,
) -> bool:
    """Prints one table, and returns whether Vonk got everything right."""
    measured = [measure(name, tables, work, options) for name in options.engines]
    columns = [outcomes for outcomes, _ in measured]
    for label in work:
        right = expected(label)
        for outcomes in columns:
            if not all(answers.agree(result, right) for result in outcomes[label].results):
                outcomes[label].fault = "differs"

    def cell(outcome: Outcome) -> str:
        size = "" if outcome.megabytes is None else f" ({outcome.megabytes:.1f} MB)"
        return outcome.fault or f"{min(outcome.seconds):.3f}{size}"

    rows: list[list[object]] = [[label, *(cell(each[label]) for each in columns)] for label in work]
    rows.append([f"right, of {len(work)}", *(sum(not o.fault for o in each.values()) for each in columns)])
    if common := [label for label in work if not any(each[label].fault for each in columns)]:
        times = [[each[label].seconds for label in common] for each in columns]
        rows.append([f"total of the {len(common)} that all get right", *(sum(map(min, each)) for each in times)])
        rows.append(["their geometric mean", *(statistics.geometric_mean(map(min, each)) for each in times)])
        rows.append(["their total in the first run", *(sum(runs[0] for runs in each) for each in times)])
    rows.append(["peak memory, MB", *(peak for _, peak in measured)])
    print_table(f"{title} at scale {options.scale:g}", [f"seconds, best of {options.runs}", *options.engines], rows)
    ours = [each for name, each in zip(options.engines, columns, strict=True) if name.startswith("vonk")]
    return not any(outcome.fault for each in ours for outcome in each.values())


def compare_queries(title: str, tables: Tables, queries: dict[str, Query], options: argparse.Namespace) -> bool:
    """DuckDB's answers count as the right ones."""

    def run(query: Query, engine: engines.Engine, outcome: Outcome) -> None:
        began = time.perf_counter()
        result = engine.query(query.duckdb if engine.name.startswith("duckdb") else query.spark)
        outcome.seconds.append(time.perf_counter() - began)
        outcome.results.append(answers.rows(result))

    if unknown := [name for name in options.queries or [] if name not in queries]:
        sys.exit(f"{title} has no query {unknown[0]}.")
    chosen = {name: queries[name] for name in options.queries or queries}
    with engines.start("duckdb") as oracle:
        for table, folder in tables.items():
            oracle.add_table(table, folder)
        expected = {name: answers.rows(oracle.query(query.duckdb)) for name, query in chosen.items()}
    work: dict[str, Work] = {name: partial(run, query) for name, query in chosen.items()}
    return compare(title, tables, work, expected.__getitem__, options)
