"""The messages between Vonk and a worker, as `Frame.java` describes them."""

import json
import os
import struct
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO

import pyarrow as pa

HEADER = struct.Struct(">cI")
DATA, END, ABANDON, ERROR = b"D", b"E", b"A", b"X"
ENOUGH, UPDATES, MEET = b"N", b"U", b"M"


class Abandoned(BaseException):
    """Unwinds user code whose results are no longer wanted, so that it does not take its input for complete."""


class Channel:
    def __init__(self, source: BinaryIO, out: BinaryIO) -> None:
        self.source = source
        self.out = out
        self.input_ended = False
        # Input that came while the task waited at a barrier.
        self.backlog: deque[tuple[bytes, bytes]] = deque()

    def payloads(self) -> Iterator[bytes]:
        """The task's remaining input."""
        while not self.input_ended:
            tag, payload = self._receive()
            if tag == DATA:
                yield payload
            elif tag == ABANDON:
                raise Abandoned

    def batches(self) -> Iterator[pa.RecordBatch]:
        return (pa.ipc.open_stream(payload).read_next_batch() for payload in self.payloads())

    def meet(self, call: str, message: str) -> list[str]:
        """Waits for all tasks of a barrier stage, and returns their messages."""
        self.post(MEET, f"{call}\n{json.dumps(message)}".encode())
        while (frame := self._read())[0] != MEET:
            self.backlog.append(frame)
            if frame[0] == ABANDON:
                raise Abandoned
        return [json.loads(line) for line in frame[1].split(b"\n")]

    def send(self, batch: pa.RecordBatch) -> None:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, batch.schema) as writer:
            writer.write_batch(batch)
        self.post(DATA, sink.getvalue())

    def fail(self, text: str) -> None:
        self.post(ERROR, text.encode(errors="replace"))

    def end_task(self) -> None:
        while not self.input_ended:
            self._receive()
        self.input_ended = False
        self.post(END, b"")

    def _receive(self) -> tuple[bytes, bytes]:
        tag, payload = self.backlog.popleft() if self.backlog else self._read()
        self.input_ended = tag != DATA
        return tag, payload

    def _read(self) -> tuple[bytes, bytes]:
        header = self.source.read(HEADER.size)
        if len(header) < HEADER.size:
            os._exit(0)
        tag, length = HEADER.unpack(header)
        return tag, self.source.read(length)

    def post(self, tag: bytes, payload: bytes | bytearray) -> None:
        try:
            self.out.write(HEADER.pack(tag, len(payload)))
            self.out.write(payload)
            self.out.flush()
        except BrokenPipeError:
            os._exit(0)
