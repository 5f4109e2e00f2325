"""Runs one task after another."""

import contextlib
import gc
import re
import sys
import traceback
from collections.abc import Callable
from typing import BinaryIO, NoReturn

from vonk_worker import groups, records, scalars, shared, tables
from vonk_worker.channel import UPDATES, Abandoned, Channel
from vonk_worker.task import Call, Task

#: The files of the worker, and of what stands between the functions of an RDD's lineage.
PLUMBING = re.compile(r"<vonk .*|.*/vonk/rdd/\w+\.py|.*/pyspark/(core/rdd|rddsampler|serializers|shuffle|util)\.py")


def runner(call: Call) -> Callable[[Task], None]:
    by_use = {"OVER_WINDOW": scalars.run_windows, "LATERAL": tables.run_lateral, "ANALYZE": tables.analyze}
    if call.use in by_use:
        return by_use[call.use]
    if "GROUP" in call.kind:
        return groups.run_groups
    by_ending = {"ITERATOR": scalars.run_iterator, "MAP": groups.run_map, "TABLE": tables.run, "RECORDS": records.run}
    return by_ending.get(call.kind.split("_")[-1], scalars.run)


def report(error: BaseException) -> str:
    """The traceback, without the worker's own frames."""
    whole = traceback.TracebackException.from_exception(error)
    part: traceback.TracebackException | None = whole
    while part:
        part.stack[:] = [frame for frame in part.stack if not PLUMBING.fullmatch(frame.filename)]
        part = part.__cause__ or part.__context__
    return "".join(whole.format())


def run_task(channel: Channel) -> None:
    shared.forget_accumulators()
    with contextlib.suppress(Abandoned):
        task = Task(channel)
        runner(task.calls[0])(task)
        task.flush()
    if updates := shared.accumulator_updates():
        channel.post(UPDATES, updates)


def serve(source: BinaryIO, out: BinaryIO) -> NoReturn:
    channel = Channel(source, out)
    shared.complete_pyspark()
    # The collector need not visit the imported libraries again.
    gc.freeze()
    while True:
        try:
            run_task(channel)
        except BaseException as error:
            channel.fail(report(error))
        sys.stderr.flush()
        channel.end_task()
