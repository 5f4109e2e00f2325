"""Stands in for the JVM objects that PySpark's `RDD` calls, and builds a lineage for the server from those calls.

The methods in camel case are the ones that it calls. `Definitions.java` and `ClientRdds.java` are the other end.
"""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
import weakref
from collections import deque
from collections.abc import Iterable
from types import FrameType, SimpleNamespace
from typing import Any, NoReturn

from pyspark import StorageLevel
from pyspark.sql.connect.session import SparkSession

from vonk.rdd import calls
from vonk.rdd.calls import Call


def call_site() -> tuple[str, str]:
    """The method that the user's code called, and from where."""
    frame: FrameType | None = sys._getframe()
    method = ""
    while frame and frame.f_globals.get("__name__", "").startswith(("pyspark.", "vonk.rdd", "functools")):
        method, frame = frame.f_code.co_name, frame.f_back
    return method, f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""


class Server:
    """One session's end of its lineages."""

    def __init__(self, session: SparkSession) -> None:
        self.client = session.client
        self.unreachable: deque[int] = deque()

    @property
    def properties(self) -> dict[str, str]:
        """The local properties of this thread."""
        return vars(self.client.thread_local).setdefault("properties", {})

    def release_with(self, owner: object, number: int) -> None:
        weakref.finalize(owner, self.unreachable.append, number).atexit = False

    def ask(self, name: str, *arguments: Any) -> bytes:
        """The server hears of an RDD only now, when a call needs it."""
        if self.client.is_closed:
            raise RuntimeError("This SparkContext has been stopped.")
        new = undefined(arguments)
        released: list[int] = []
        with contextlib.suppress(IndexError):
            while True:
                released.append(self.unreachable.pop())
        requests = [("release", *released), *(definition for _, definition in new), (name, *arguments)]
        title = self.properties.get("spark.job.description") or " at ".join(call_site())
        answer = calls.send(self.client, [self.numbered(request) for request in requests], title)
        for node, _ in new:
            node.definition = None
        return answer

    def numbered(self, request: Iterable[Any]) -> Call:
        if any(isinstance(part, Node) and part.server is not self for part in request):
            raise calls.unsupported("combining the RDDs of different sessions")
        return [part.number if isinstance(part, Node) else part for part in request]


def undefined(arguments: Iterable[Any]) -> list[tuple[Node, tuple[Any, ...]]]:
    """The ancestors that the server does not know, with their definitions, oldest first."""
    found: dict[Node, tuple[Any, ...]] = {}
    unseen = list(arguments)
    while unseen:
        node = unseen.pop()
        if isinstance(node, Node) and node not in found and (definition := node.definition):
            found[node] = definition
            unseen += definition
    return sorted(found.items(), key=lambda item: item[0].number)


class Node:
    """A `JavaRDD`, and the `RDD` inside it."""

    def __init__(self, server: Server, kind: str, *arguments: Any, count: int | None = None) -> None:
        self.server = server
        self.number = next(calls.numbers)
        self.title = f"{'PythonRDD' if kind == 'python' else 'RDD'}[{self.number}] from {' at '.join(call_site())}"
        #: None once the server has it, which lets go of the parents and the data.
        self.definition: tuple[Any, ...] | None = ("define", self.number, self.title, kind, *arguments)
        self.count = count
        self.level = StorageLevel.NONE
        self.given_name: str | None = None
        self.local_checkpoint = False
        server.release_with(self, self.number)

    def collect(self, partitions: Iterable[int] | None = None) -> io.BytesIO:
        wanted = range(self.size()) if partitions is None else partitions
        return io.BytesIO(self.server.ask("collect", self, *wanted))

    def checkpoint_place(self) -> str:
        """A folder, `local` or `none`."""
        return self.server.ask("checkpointed", self).decode()

    def rdd(self) -> Node:
        return self

    asJavaRDD = partitions = rdd

    def size(self) -> int:
        if self.count is None:
            self.count = int(self.server.ask("partitions", self))
        return self.count

    def id(self) -> int:
        return self.number

    def name(self) -> str | None:
        return self.given_name

    def setName(self, name: str) -> None:
        self.server.ask("name", self, name)
        self.given_name = name

    def toString(self) -> str:
        return f"{self.given_name} {self.title}" if self.given_name else self.title

    def toDebugString(self) -> str:
        return self.server.ask("lineage", self).decode()

    def persist(self, level: StorageLevel) -> None:
        self.server.ask("persist", self, level.useDisk, level.useMemory, level.replication)
        self.level = level

    def unpersist(self, blocking: bool) -> None:
        self.server.ask("unpersist", self)
        self.level = StorageLevel.NONE

    def checkpoint(self) -> None:
        self.server.ask("checkpoint", self, False)

    def isCheckpointed(self) -> bool:
        return self.checkpoint_place() != "none"

    def localCheckpoint(self) -> None:
        self.server.ask("checkpoint", self, True)
        self.local_checkpoint = True

    def isLocallyCheckpointed(self) -> bool:
        return self.local_checkpoint

    def cleanShuffleDependencies(self, blocking: bool) -> None:
        """The server frees a shuffle's blocks once no RDD refers to them."""

    def isBarrier(self) -> bool:
        """The server knows which steps share a stage with a barrier."""
        return False

    def getResourceProfile(self) -> None:
        return None

    def union(self, *others: Node) -> Node:
        return Node(self.server, "union", self, *others)

    def cartesian(self, other: Node) -> Node:
        return Node(self.server, "cartesian", self, other)

    def zip(self, other: Node) -> Node:
        return Node(self.server, "zip", self, other, count=self.count)

    def coalesce(self, partitions: int, shuffle: bool) -> Node:
        return Node(self.server, "repartition" if shuffle else "coalesce", self, partitions)

    def map(self, bytes_to_string: None) -> Node:
        return self

    def saveAsTextFile(self, path: str, codec: str = "none") -> None:
        self.server.ask("saveText", self, os.fspath(path), codec)

    def saveAsObjectFile(self, path: str) -> None:
        self.server.ask("savePickles", self, os.fspath(path))


class Refusing(SimpleNamespace):
    """Has what PySpark's `RDD` needs. A job that reaches for more of the JVM is told so."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise calls.unsupported(f"calling into Spark's JVM through Py4J ({name})")


class PythonRDD:
    def __init__(self, parent: Node, function: tuple[bytes, dict[str, str]], keeps_keys: bool, barrier: bool) -> None:
        command, environment = function
        version = f"{sys.version_info[0]}.{sys.version_info[1]}"
        surroundings = json.dumps([parent.server.properties, environment])
        arguments = parent, " at ".join(call_site()), command, version, surroundings, bool(keeps_keys), barrier
        self.node = Node(parent.server, "python", *arguments, count=parent.count)

    def asJavaRDD(self) -> Node:
        return self.node


JVM = Refusing(
    PythonRDD=PythonRDD,
    SimplePythonFunction=lambda command, environment, *_: (bytes(command), environment),
    # A large function needs no broadcast: each executor gets it once.
    PythonUtils=Refusing(getBroadcastThreshold=lambda _: sys.maxsize),
    BytesToString=lambda: None,
    **{"java.lang.Class": Refusing(forName=lambda codec: codec)},
)
