"""The worker's side of what a job shares with its functions: broadcasts, accumulators, files and the RDD class.

`python/vonk/rdd` is the other side. It sends all but the accumulators as artifacts.
"""

import base64
import os
import pickle
import sys
import types
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NoReturn, TypeVar

import pyspark
from pyspark.accumulators import _accumulatorRegistry

T = TypeVar("T")


class SparkFiles:
    root = ""

    @classmethod
    def getRootDirectory(cls) -> str:
        return cls.root or os.getcwd()

    @classmethod
    def get(cls, filename: str) -> str:
        return os.path.join(cls.getRootDirectory(), filename)


class Broadcast(Generic[T]):
    """Its value is read when it is first used, and then serves this worker's later tasks too."""

    known: ClassVar[dict[str, "Broadcast[Any]"]] = {}

    def __init__(self, path: str) -> None:
        self.path = path

    @cached_property
    def value(self) -> T:
        if not os.path.exists(self.path):
            raise RuntimeError("This broadcast variable has been destroyed.")
        with open(self.path, "rb") as file:
            return pickle.load(file)


class SparkContext:
    """A job's modules may import it, and so may a worker that imports them."""

    _active_spark_context = _jvm = _gateway = None

    def __init__(self, *_: object, **__: object) -> None:
        self.getOrCreate()

    @classmethod
    def getOrCreate(cls, conf: object = None) -> NoReturn:
        raise RuntimeError("[CONTEXT_ONLY_VALID_ON_DRIVER] A function that runs in a task cannot use a SparkContext.")


def broadcast(name: str) -> Broadcast[Any]:
    path = SparkFiles.get(name)
    return Broadcast.known.setdefault(path, Broadcast(path))


def publish(name: str, module: types.ModuleType) -> None:
    sys.modules[f"pyspark.{name}"] = sys.modules[f"pyspark.core.{name}"] = module
    setattr(pyspark, name, module)
    setattr(sys.modules["pyspark.core"], name, module)


def complete_pyspark() -> None:
    """`pyspark-client` lacks these classes, and those of the full package need a JVM."""
    vars(pyspark.util)["_is_remote_only"] = True
    core = sys.modules.setdefault("pyspark.core", types.ModuleType("pyspark.core"))
    vars(pyspark).update(core=core, SQLContext=pyspark.sql.SQLContext, HiveContext=pyspark.sql.HiveContext)
    for name, kind in {"files": SparkFiles, "broadcast": Broadcast, "context": SparkContext}.items():
        module = types.ModuleType(f"pyspark.core.{name}")
        setattr(module, kind.__name__, kind)
        setattr(pyspark, kind.__name__, kind)
        publish(name, module)


def use_folder(folder: Path) -> None:
    SparkFiles.root = str(folder)
    Broadcast.known = {path: kept for path, kept in Broadcast.known.items() if os.path.exists(path)}
    if "pyspark.core.rdd" not in sys.modules and (source := folder / ".pyspark-rdd").exists():
        module = types.ModuleType("pyspark.core.rdd")
        exec(compile(source.read_bytes(), "<vonk pyspark.rdd>", "exec"), vars(module))
        vars(pyspark).update(RDD=module.RDD, RDDBarrier=module.RDDBarrier)
        publish("rdd", module)


def forget_accumulators() -> None:
    """Unpickling a task's functions then makes each of theirs anew, at its zero."""
    _accumulatorRegistry.clear()


def accumulator_updates() -> bytes:
    updates = [(number, each._value) for number, each in _accumulatorRegistry.items() if each._deserialized]
    return b"\n".join(base64.b64encode(pickle.dumps(update)) for update in updates)
