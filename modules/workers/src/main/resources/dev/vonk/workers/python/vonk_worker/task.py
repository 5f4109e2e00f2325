"""What a worker is told at the start of a task, and the surroundings that it then gives user code."""

import fcntl
import importlib
import os
import pickle
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyspark

from vonk_worker import shared
from vonk_worker.channel import Channel
from vonk_worker.frames import Arrow, Pandas, require_values


class Call:
    """One of `PythonCall.java`. The arguments that it is sent are the input's columns from `first` on."""

    def __init__(self, described: dict[str, Any], first: int, settings: dict[str, str]) -> None:
        self.name: str = described["name"]
        self.kind: str = described["kind"]
        self.use: str = described["use"]
        self.keywords: list[str] = described["keywords"]
        self.table: int = described["table"]
        self.code: Any = pickle.loads(described["command"])
        # For each argument, the earlier call whose result it is, or -1.
        self.sources: list[int] = described["sources"]
        self.first, self.end = first, first + self.sources.count(-1)
        self.data = (Pandas if "PANDAS" in self.kind else Arrow)(settings["zone"], settings["safe"] == "true")
        self.as_bytes = settings["bytes"] == "true"
        self.casts = self.kind.startswith("ARROW")

    @property
    def function(self) -> Callable[..., Any]:
        return self.positional(self.code[0])

    def positional(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Takes all the call's arguments by position, and passes the last ones on by name."""
        names = self.keywords
        if not names:
            return function
        return lambda *values: function(*values[: -len(names)], **dict(zip(names, values[-len(names) :], strict=True)))

    def arguments(self, batch: pa.RecordBatch, results: Sequence[pa.Array] = ()) -> list[pa.Array]:
        sent = map(batch.column, range(self.first, self.end))
        return [next(sent) if source < 0 else results[source] for source in self.sources]


class Task:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.batches = channel.batches()
        self.settings: dict[str, str] = {row["key"]: row["value"] for row in next(self.batches).to_pylist()}
        described = next(self.batches).to_pylist()
        self.fields: list[pa.Field] = list(next(self.batches).schema)
        self.rows = int(self.settings["rows"])
        if self.settings["folder"]:
            use_artifacts(Path(self.settings["folder"]))
        set_context(self.settings, channel)
        self.calls: list[Call] = []
        for call in described:
            self.calls.append(Call(call, self.calls[-1].end if self.calls else 0, self.settings))
        self.unsent: list[pa.Array] = []
        self.unsent_rows = 0

    @property
    def row_type(self) -> pa.DataType:
        return pa.struct(self.fields)

    def groups(self) -> Iterator[Iterator[pa.RecordBatch]]:
        """The pieces of each group, or of the one partition. A last column marks the first row of a group."""
        if self.settings["grouped"] != "true":
            return iter([self.batches])
        return ((piece for _, piece in pieces) for _, pieces in groupby(self._pieces(), lambda piece: piece[0]))

    def _pieces(self) -> Iterator[tuple[int, pa.RecordBatch]]:
        group = 0
        for batch in self.batches:
            marks = batch.column(batch.num_columns - 1).to_numpy(zero_copy_only=False)
            for start, end in pairwise([0, *(np.flatnonzero(marks[1:]) + 1).tolist(), len(marks)]):
                group += bool(marks[start])
                yield group, batch.slice(start, end - start)

    def answer(self, columns: Sequence[pa.Array]) -> None:
        self._send(pa.StructArray.from_arrays(columns, fields=self.fields))

    def add_rows(self, rows: pa.Array) -> None:
        """Gathers the results of small groups into batches."""
        self.unsent.append(rows)
        self.unsent_rows += len(rows)
        if self.unsent_rows >= min(self.rows, 10_000):
            self.flush()

    def flush(self) -> None:
        if self.unsent_rows:
            self._send(self.unsent[0] if len(self.unsent) == 1 else pa.concat_arrays(self.unsent))
        self.unsent, self.unsent_rows = [], 0

    def _send(self, rows: pa.Array) -> None:
        require_values(rows, pa.field("result", rows.type))
        for start in range(0, len(rows), 1 << 16):
            self.channel.send(pa.RecordBatch.from_struct_array(rows.slice(start, 1 << 16)))


def joined(pieces: list[pa.RecordBatch], position: int) -> pa.Array:
    columns = [piece.column(position) for piece in pieces]
    return columns[0] if len(columns) == 1 else pa.concat_arrays(columns)


class Barrier(pyspark.BarrierTaskContext):
    channel: Channel
    addresses: list[str]

    def barrier(self) -> None:
        self.channel.meet("barrier()", "")

    def allGather(self, message: str = "") -> list[str]:
        if not isinstance(message, str):
            raise TypeError(f"allGather() takes a str, not a {type(message).__name__}.")
        return self.channel.meet("allGather()", message)

    def getTaskInfos(self) -> list[pyspark.BarrierTaskInfo]:
        return [pyspark.BarrierTaskInfo(address) for address in self.addresses]


def set_context(settings: dict[str, str], channel: Channel) -> None:
    """As in Spark, `analyze` runs in no task."""
    pyspark.TaskContext._taskContext = None
    if "addresses" in settings:
        barrier = pyspark.TaskContext._taskContext = object.__new__(Barrier)
        barrier.channel, barrier.addresses = channel, settings["addresses"].split()
    if "partition" in settings:
        context = pyspark.TaskContext._getOrCreate()
        context._stageId, context._partitionId = int(settings["stage"]), int(settings["partition"])
        context._attemptNumber, context._taskAttemptId = int(settings.get("retry", 0)), int(settings["attempt"])
        context._cpus, context._resources, context._localProperties = 1, {}, {}


def use_artifacts(folder: Path) -> None:
    """`Artifacts.java` fills the folder, perhaps further between two tasks."""
    # As in a local Spark, what a job's functions write to a relative path must not end up in a temporary folder.
    if not (folder / ".keep-working-folder").exists():
        os.chdir(folder)
    shared.use_folder(folder)
    modules = folder / ".pyfiles"
    for entry in map(str, [folder, modules, *(path for path in modules.glob("*") if zipfile.is_zipfile(path))]):
        if entry not in sys.path:
            sys.path.insert(0, entry)
    importlib.invalidate_caches()
    for archive in folder.glob(".archives/*"):
        with archive.open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            unpack(archive, folder / archive.name.split("#")[-1])


def unpack(archive: Path, target: Path) -> None:
    if target.exists():
        return
    partial = target.with_name(f".{target.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    if zipfile.is_zipfile(archive):
        shutil.unpack_archive(archive, partial, "zip")
    else:
        with tarfile.open(archive) as members:
            members.extractall(partial, filter="tar")
    partial.rename(target)
