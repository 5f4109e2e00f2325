"""Functions from the rows of a partition or a group to other rows. They are sent the keys, then a struct of each
input's row."""

import inspect
from collections.abc import Iterable
from itertools import chain
from typing import Any

import pyarrow as pa

from vonk_worker.frames import require
from vonk_worker.task import Call, Task, joined


def run_map(task: Task) -> None:
    [call] = task.calls
    add_all(task, call, call.function(call.data.frame(batch.column(0)) for batch in task.batches), True)


def run_groups(task: Task) -> None:
    [call] = task.calls
    function, data, row_type = call.function, call.data, task.row_type
    sides = 2 if call.kind.endswith("COGROUP") else 1
    keys = call.end - sides
    takes_key = len(inspect.getfullargspec(function).args) > sides
    for group in task.groups():
        first = next(group)
        key = [tuple(data.key(first.column(position)) for position in range(keys))] if takes_key else []
        if call.kind.endswith("ITERATOR"):
            frames = (data.frame(piece.column(keys)) for piece in chain([first], group))
            add_all(task, call, function(*key, frames), False)
        else:
            pieces = [first, *group]
            inputs = [present(joined(pieces, position)) for position in range(keys, call.end)]
            task.add_rows(data.from_frame(function(*key, *map(data.whole, inputs)), row_type, False))


def present(rows: pa.Array) -> pa.Array:
    """In a cogroup, the rows of the other input are null."""
    return rows.drop_null() if rows.null_count else rows


def add_all(task: Task, call: Call, results: Any, partition: bool) -> None:
    require(results, Iterable, "an iterator")
    row_type = task.row_type
    for result in results:
        task.add_rows(call.data.from_frame(result, row_type, partition))
