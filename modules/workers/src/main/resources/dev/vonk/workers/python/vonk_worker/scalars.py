"""Functions that give one value for each row that they are sent."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from vonk_worker.task import Call, Task, joined
from vonk_worker.values import from_python, to_python


def run(task: Task) -> None:
    for batch in task.batches:
        results: list[pa.Array] = []
        for call, field in zip(task.calls, task.fields, strict=True):
            results.append(evaluate(call, call.arguments(batch, results), batch.num_rows, field.type))
        task.answer(results)


def evaluate(call: Call, arguments: list[pa.Array], rows: int, kind: pa.DataType) -> pa.Array:
    if call.use != "GUARDED":
        return apply(call, arguments, rows, kind)
    guard = arguments.pop()
    if not guard.true_count:
        return pa.nulls(len(guard), kind)
    results = apply(call, [argument.filter(guard) for argument in arguments], guard.true_count, kind)
    reached = guard.to_numpy(zero_copy_only=False)
    return results.take(pa.array(np.cumsum(reached) - 1, mask=~reached))


def apply(call: Call, arguments: list[pa.Array], rows: int, kind: pa.DataType) -> pa.Array:
    function, data = call.function, call.data
    if call.kind.endswith("ROWS"):
        columns = [to_python(argument, call.as_bytes) for argument in arguments]
        if len(columns) == 1:
            results = [function(value) for value in columns[0]]
        else:
            results = [function(*row) for row in (zip(*columns, strict=True) if columns else [()] * rows)]
        return from_python(results, kind, call.casts)
    if call.kind.endswith("AGGREGATE"):
        # Each row holds a group, as an array of structs.
        members = arguments[0].values.flatten()
        groups = pairwise(arguments[0].offsets.to_numpy().tolist())
        return aggregate(call, members, groups, kind)
    result = data.from_column(function(*map(data.argument, arguments)), kind)
    require_length(call, len(result), rows)
    return result


def aggregate(call: Call, arguments: list[pa.Array], ranges: Iterable[tuple[int, int]], kind: pa.DataType) -> pa.Array:
    function, results = call.function, []
    for start, end in ranges:
        values = tuple(call.data.column(argument[start:end]) for argument in arguments)
        if "ITERATOR" in call.kind:
            results.append(call.code[0](iter([values[0] if len(values) == 1 else values])))
        else:
            results.append(function(*values))
    return call.data.from_scalars(results, kind)


def require_length(call: Call, returned: int, given: int) -> None:
    if returned != given:
        raise RuntimeError(
            f"[SCHEMA_MISMATCH_FOR_PANDAS_UDF] `{call.name}` must return a value for each row."
            f" It was given {given} and returned {returned}."
        )


def run_iterator(task: Task) -> None:
    [call], [field] = task.calls, task.fields
    given = returned = 0

    def inputs() -> Iterator[Any]:
        nonlocal given
        for batch in task.batches:
            given += batch.num_rows
            values = tuple(map(call.data.argument, call.arguments(batch)))
            yield values[0] if len(values) == 1 else values

    for result in call.code[0](inputs()):
        column = call.data.from_column(result, field.type)
        returned += len(column)
        if returned > given:
            require_length(call, returned, given)
        task.answer([column])
    require_length(call, returned, given + sum(batch.num_rows for batch in task.batches))


def run_windows(task: Task) -> None:
    for group in task.groups():
        pieces = list(group)
        columns = [over_frames(call, pieces, field.type) for call, field in zip(task.calls, task.fields, strict=True)]
        task.add_rows(pa.StructArray.from_arrays(columns, fields=task.fields))


def over_frames(call: Call, partition: list[pa.RecordBatch], kind: pa.DataType) -> pa.Array:
    *arguments, firsts, lasts = (joined(partition, position) for position in range(call.first, call.end))
    starts, ends = firsts.fill_null(1).to_numpy() - 1, lasts.fill_null(0).to_numpy()
    # Neighbours with the same frame share one call.
    changes = np.concatenate([[True], (starts[1:] != starts[:-1]) | (ends[1:] != ends[:-1])])
    frames = zip(starts[changes].tolist(), ends[changes].tolist(), strict=True)
    return aggregate(call, arguments, frames, kind).take(np.cumsum(changes) - 1)
