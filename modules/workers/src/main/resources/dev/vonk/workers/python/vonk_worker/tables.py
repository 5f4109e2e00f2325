"""Table functions: classes with `eval`, and perhaps `terminate`, `cleanup` and `analyze`."""

import importlib
import inspect
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, islice
from typing import Any

import pyarrow as pa
from pyspark import cloudpickle
from pyspark.sql import types as spark

from vonk_worker.task import Call, Task
from vonk_worker.values import from_python, to_python

api = importlib.import_module("pyspark.sql.udtf")
# Older clients cannot raise it.
SKIP_REST: Any = getattr(api, "SkipRestOfInputTableException", ())


@contextmanager
def instance(call: Call) -> Iterator[Any]:
    """After `analyze`, the code is the class together with that method's result."""
    handler, *analysis = call.code if isinstance(call.code, tuple) else [call.code]
    takes_analysis = analysis and len(inspect.getfullargspec(handler.__init__).args) > 1
    table = handler(*analysis) if takes_analysis else handler()
    try:
        yield table
    finally:
        if hasattr(table, "cleanup"):
            table.cleanup()


def produced(result: Any) -> Iterable[Any]:
    if result is not None and not isinstance(result, Iterable):
        raise TypeError(f"[UDTF_RETURN_NOT_ITERABLE] A table function must yield rows, not a {type(result).__name__}.")
    return () if result is None else result


def last_rows(table: Any) -> Iterable[Any]:
    return produced(table.terminate()) if hasattr(table, "terminate") else ()


def rows_of(call: Call, batch: pa.RecordBatch) -> Iterable[tuple[Any, ...]]:
    columns = [to_python(argument, call.as_bytes) for argument in call.arguments(batch)]
    return zip(*columns, strict=True) if columns else [()] * batch.num_rows


def to_rows(call: Call, rows: list[Any], kind: pa.DataType) -> pa.Array:
    # A row that is None is a row of nulls.
    return from_python([(None,) * kind.num_fields if row is None else row for row in rows], kind, call.casts)


def run(task: Task) -> None:
    [call] = task.calls
    row_type = task.row_type
    for group in task.groups():
        with instance(call) as table:
            results = all_results(call, table, group)
            if call.kind == "ARROW_TABLE":
                for result in results:
                    task.add_rows(call.data.from_frame(result, row_type, False))
            else:
                while rows := list(islice(results, min(task.rows, 10_000))):
                    task.add_rows(to_rows(call, rows, row_type))


def all_results(call: Call, table: Any, batches: Iterator[pa.RecordBatch]) -> Iterator[Any]:
    evaluate = call.positional(table.eval)
    try:
        for batch in batches:
            if call.kind == "ARROW_TABLE":
                columns = enumerate(call.arguments(batch))
                arguments = [(call.data.frame if at == call.table else call.data.column)(each) for at, each in columns]
                yield from produced(evaluate(*arguments))
            else:
                for row in rows_of(call, batch):
                    yield from produced(evaluate(*row))
    except SKIP_REST:
        pass
    yield from last_rows(table)


def run_lateral(task: Task) -> None:
    """Gives each row an array. As in Spark, what `terminate` yields goes with the last row."""
    [call], [field] = task.calls, task.fields

    def answer(results: list[list[Any]]) -> None:
        rows = to_rows(call, [row for rows in results for row in rows], field.type.value_type)
        offsets = pa.array([0, *accumulate(map(len, results))], pa.int32())
        task.answer([pa.ListArray.from_arrays(offsets, rows, type=field.type)])

    with instance(call) as table:
        evaluate = call.positional(table.eval)
        results: list[list[Any]] = []
        skips = False
        for batch in task.batches:
            for row in rows_of(call, batch):
                results.append([])
                try:
                    results[-1].extend(() if skips else produced(evaluate(*row)))
                except SKIP_REST:
                    skips = True
            answer(results[:-1])
            del results[:-1]
        results[-1].extend(last_rows(table))
        answer(results)


def analyze(task: Task) -> None:
    """Answers with the row that `PythonWorkers.java` reads."""
    [call] = task.calls
    [values] = rows_of(call, next(task.batches))
    facts = zip(json.loads(task.settings["types"]), values, json.loads(task.settings["constant"]), strict=True)
    arguments = [
        api.AnalyzeArgument(spark._parse_datatype_json_value(kind), value, position == call.table, constant)
        for position, (kind, value, constant) in enumerate(facts)
    ]
    result = call.positional(call.code.analyze)(*arguments)
    if not isinstance(result, api.AnalyzeResult) or not isinstance(result.schema, spark.StructType):
        raise TypeError(
            f"`analyze` must return an AnalyzeResult whose schema is a StructType, and returned {result!r}."
        )
    order = [
        (key.name, key.ascending, key.ascending if key.overrideNullsFirst is None else key.overrideNullsFirst)
        for key in result.orderBy
    ]
    row = [
        cloudpickle.dumps((call.code, result)),
        result.schema.json(),
        result.withSinglePartition,
        [column.name for column in result.partitionBy],
        order,
        [(column.name, column.alias) for column in result.select],
    ]
    task.add_rows(from_python([row], task.row_type, True))
