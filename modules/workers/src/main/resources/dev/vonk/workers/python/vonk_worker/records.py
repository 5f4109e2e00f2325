"""The functions of an RDD. They come with PySpark's serializers, which read and write streams of bytes."""

import gc
import inspect
import io
import json
import os
import threading
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyspark
from pyspark.sql.pandas.types import to_arrow_type
from pyspark.sql.types import StructType

from vonk_worker import shared
from vonk_worker.channel import DATA, ENOUGH, Channel
from vonk_worker.frames import require_values
from vonk_worker.task import Task
from vonk_worker.values import from_python, to_python

OUTPUT_BYTES = 1 << 17
#: Grouping and sorting make millions of tuples that all survive, and each collection would visit them again.
ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
ARROW_BYTES = 2 << 20


class Input(io.RawIOBase):
    """`RDD.pipe` reads on a thread of its own, which must not read on into the next task."""

    def __init__(self, channel: Channel) -> None:
        self.payloads = channel.payloads()
        self.unread = io.BytesIO()
        self.lock = threading.Lock()

    def readable(self) -> bool:
        return True

    def readinto(self, target: Any) -> int:
        with self.lock:
            while not (count := self.unread.readinto(target)) and (payload := next(self.payloads, None)) is not None:
                self.unread = io.BytesIO(payload)
            return count

    def cut_off(self) -> None:
        with self.lock:
            self.payloads = iter(())


class Output:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.unsent = bytearray()

    def write(self, data: bytes) -> None:
        self.unsent += data
        if len(self.unsent) >= OUTPUT_BYTES:
            self.flush()

    def flush(self) -> None:
        if self.unsent:
            self.channel.post(DATA, self.unsent)
            self.unsent = bytearray()


def run(task: Task) -> None:
    function, _, deserializer, serializer = task.calls[0].code
    context: Any = pyspark.TaskContext.get()
    context._localProperties, variables = json.loads(task.settings["surroundings"])
    os.environ.update(variables)
    # PySpark's own spills would go to a folder that all users share, and stay there if the worker is killed.
    os.environ.setdefault("SPARK_LOCAL_DIRS", shared.SparkFiles.get(".spills"))
    source, out, thresholds = Input(task.channel), Output(task.channel), gc.get_threshold()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        records = deserializer.load_stream(io.BufferedReader(source, 1 << 16))
        serializer.dump_stream(function(int(task.settings["split"]), records), out)
        out.flush()
        task.channel.post(ENOUGH, b"")
    finally:
        source.cut_off()
        gc.set_threshold(*thresholds)


def rows_of(as_bytes: bool, stream: bytes) -> Sequence[Any]:
    """The rows of `df.rdd`, from an Arrow stream of one struct."""
    return to_python(pa.ipc.open_stream(stream).read_next_batch().column(0), as_bytes)


def streams_of(schema: StructType, rows: Iterator[Any]) -> Iterator[bytes]:
    """The rows of `createDataFrame`, as Arrow streams. The first ones are short, as the size of a row is unknown."""
    # Newer versions of PySpark ask for a time zone.
    zone: dict[str, Any] = {"timezone": "UTC"} if "timezone" in inspect.signature(to_arrow_type).parameters else {}
    kind, count = to_arrow_type(schema, **zone), 16
    empty = (None,) * len(schema)
    while some := [empty if row is None else row for _, row in zip(range(count), rows, strict=False)]:
        column = from_python(some, kind, False)
        require_values(column, pa.field("row", kind))
        batch = pa.RecordBatch.from_struct_array(column)
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, batch.schema) as writer:
            writer.write_batch(batch)
        yield sink.getvalue().to_pybytes()
        count = max(1, min(4 * count, 10_000, count * ARROW_BYTES // max(1, batch.nbytes)))
