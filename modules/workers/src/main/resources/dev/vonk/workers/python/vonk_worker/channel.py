"""The messages between Vonk and a worker, as `Frame.java` describes them."""

import os
import struct
from collections.abc import Iterator
from typing import BinaryIO

import pyarrow as pa

HEADER = struct.Struct(">cI")
DATA, END, ABANDON, ERROR = b"D", b"E", b"A", b"X"


class Abandoned(BaseException):
    """Unwinds user code whose results are no longer wanted, so that it does not take its input for complete."""


class Channel:
    def __init__(self, source: BinaryIO, out: BinaryIO) -> None:
        self.source = source
        self.out = out
        self.input_ended = False

    def batches(self) -> Iterator[pa.RecordBatch]:
        """The task's remaining input."""
        while not self.input_ended:
            tag, payload = self._receive()
            if tag == DATA:
                yield pa.ipc.open_stream(payload).read_next_batch()
            elif tag == ABANDON:
                raise Abandoned

    def send(self, batch: pa.RecordBatch) -> None:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, batch.schema) as writer:
            writer.write_batch(batch)
        self._send(DATA, sink.getvalue())

    def fail(self, text: str) -> None:
        self._send(ERROR, text.encode(errors="replace"))

    def end_task(self) -> None:
        while not self.input_ended:
            self._receive()
        self.input_ended = False
        self._send(END, b"")

    def _receive(self) -> tuple[bytes, bytes]:
        header = self.source.read(HEADER.size)
        if len(header) < HEADER.size:
            os._exit(0)
        tag, length = HEADER.unpack(header)
        self.input_ended = tag != DATA
        return tag, self.source.read(length)

    def _send(self, tag: bytes, payload: bytes) -> None:
        try:
            self.out.write(HEADER.pack(tag, len(payload)))
            self.out.write(payload)
            self.out.flush()
        except BrokenPipeError:
            os._exit(0)
