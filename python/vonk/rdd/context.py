"""`SparkContext`, on a Spark Connect session.

It is no subclass of PySpark's, which needs Py4J and the full package. So a DataFrame job that only sets a log level,
broadcasts a table or counts with an accumulator fetches nothing.
"""

from __future__ import annotations

import getpass
import io
import itertools
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NoReturn, TypeVar
from urllib.parse import quote

from pyspark import Accumulator, AccumulatorParam, SparkConf, StorageLevel, accumulators
from pyspark.errors import PySparkRuntimeError
from pyspark.serializers import AutoBatchedSerializer, BatchedSerializer, CPickleSerializer, NoOpSerializer, Serializer
from pyspark.sql.connect.session import SparkSession

from vonk.rdd import around, calls, late, shared
from vonk.rdd.lineage import JVM, Node, Refusing, Server

T = TypeVar("T")
LOG_LEVELS = "ALL", "DEBUG", "ERROR", "FATAL", "INFO", "OFF", "TRACE", "WARN"
ADDERS = {
    int: accumulators.INT_ACCUMULATOR_PARAM,
    float: accumulators.FLOAT_ACCUMULATOR_PARAM,
    complex: accumulators.COMPLEX_ACCUMULATOR_PARAM,
}
GROUP = "spark.jobGroup.id"
#: A job group is a tag, and so stops queries too.
GROUP_TAG = "group:"


class StatusTracker:
    __init__ = calls.refused("the status tracker")


SparkJobInfo = SparkStageInfo = StatusTracker


class SparkContext:
    """The methods are those of PySpark's class, where they are documented."""

    _active_spark_context: ClassVar[SparkContext | None] = None
    _lock = threading.RLock()
    _accumulators = itertools.count()
    _system_properties: ClassVar[dict[str, str]] = {}
    # What PySpark's `RDD` asks of its context.
    _gateway = _javaAccumulator = _python_includes = profiler_collector = pythonExec = pythonVer = None
    _jvm = JVM

    def __init__(
        self,
        master: str | None = None,
        appName: str | None = None,
        sparkHome: str | None = None,
        pyFiles: Sequence[str] | None = None,
        environment: dict[str, str] | None = None,
        batchSize: int = 0,
        serializer: Serializer | None = None,
        conf: SparkConf | None = None,
    ) -> None:
        given = {"spark.master": master, "spark.app.name": appName, "spark.remote": os.environ.get("SPARK_REMOTE")}
        options: dict[str, Any] = self._system_properties | dict(conf.getAll() if conf else ())
        options |= {key: value for key, value in given.items() if value}
        options |= {f"spark.executorEnv.{name}": value for name, value in (environment or {}).items()}
        with self._lock:
            if self._active_spark_context:
                raise ValueError("Cannot run multiple SparkContexts at once. Use SparkContext.getOrCreate().")
            os.environ["SPARK_CONNECT_MODE_ENABLED"] = "1"
            self._start(SparkSession.Builder().config(map=options).getOrCreate(), batchSize, serializer)
        for path in pyFiles or ():
            self.addPyFile(path)

    def _start(self, session: SparkSession, batch_size: int = 0, serializer: Serializer | None = None) -> None:
        self._session = session
        self._server = Server(session)
        self._batchSize = batch_size
        single = self._unbatched_serializer = serializer or CPickleSerializer()
        self.serializer = BatchedSerializer(single, batch_size) if batch_size else AutoBatchedSerializer(single)
        self._pickled_broadcast_vars: list[None] = []
        self._jsc = Refusing(setCallSite=lambda _: None, hadoopConfiguration=lambda: HadoopConfiguration(session))
        self._checkpoint_folder: str | None = None
        self.listFiles: list[str] = []
        self.listArchives: list[str] = []
        self.resources: dict[str, Any] = {}
        self.sparkHome = None
        self.startTime = int(time.time() * 1000)
        vars(session)["_context"] = self
        if not self._active_spark_context:
            SparkContext._active_spark_context = self
            shared.artifacts.endpoint = shared.endpoint_of(session.client)

    @classmethod
    def _of(cls, session: SparkSession) -> SparkContext:
        with cls._lock:
            if "_context" not in vars(session):
                object.__new__(cls)._start(session)
            return vars(session)["_context"]

    @classmethod
    def getOrCreate(cls, conf: SparkConf | None = None) -> SparkContext:
        with cls._lock:
            return cls._active_spark_context or cls(conf=conf)

    def stop(self) -> None:
        self._session.stop()

    def __enter__(self) -> SparkContext:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<SparkContext master={self.master} appName={self.appName}>"

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(errorClass="CONTEXT_ONLY_VALID_ON_DRIVER", messageParameters={})

    # Settings

    @cached_property
    def _conf(self) -> SparkConf:
        conf = SparkConf().setAll(list(self._session.conf.getAll.items()))
        conf.setIfMissing("spark.master", "local[*]").setIfMissing("spark.app.name", "pyspark-shell")
        return conf.setIfMissing("spark.app.id", f"local-{self.startTime}")

    def getConf(self) -> SparkConf:
        return SparkConf().setAll(self._conf.getAll())

    master = property(lambda self: self._conf.get("spark.master"))
    appName = property(lambda self: self._conf.get("spark.app.name"))
    applicationId = property(lambda self: self._conf.get("spark.app.id"))
    uiWebUrl = property(lambda self: os.environ.get("VONK_UI_URL"))
    version = property(lambda self: self._session.version)
    defaultMinPartitions = property(lambda self: min(2, self.defaultParallelism))

    @cached_property
    def defaultParallelism(self) -> int:
        return int(self._server.ask("parallelism"))

    @cached_property
    def environment(self) -> dict[str, str]:
        prefix = "spark.executorEnv."
        variables = {key.removeprefix(prefix): value for key, value in self._conf.getAll() if key.startswith(prefix)}
        spills = self._conf.get("spark.local.dir")
        return {"SPARK_LOCAL_DIRS": spills, **variables} if spills else variables

    def sparkUser(self) -> str:
        return os.environ.get("SPARK_USER") or getpass.getuser()

    def setLogLevel(self, logLevel: str) -> None:
        """Vonk prints no log, so every level is as quiet as `OFF`."""
        if logLevel.upper() not in LOG_LEVELS:
            raise ValueError(f"{logLevel} is no log level. Those are {', '.join(LOG_LEVELS)}.")

    @classmethod
    def setSystemProperty(cls, key: str, value: str) -> None:
        """A setting for the contexts that start later."""
        cls._system_properties[key] = value

    @classmethod
    def getSystemProperty(cls, key: str) -> str | None:
        return cls._system_properties.get(key)

    # RDDs

    def _source(self, kind: str, *arguments: Any) -> Any:
        return late("core").RDD(Node(self._server, kind, *arguments), self)

    def emptyRDD(self) -> Any:
        return late("core").RDD(Node(self._server, "parallelize", b"", 0, count=0), self, NoOpSerializer())

    def range(self, start: int, end: int | None = None, step: int = 1, numSlices: int | None = None) -> Any:
        return self.parallelize(range(0, start, step) if end is None else range(start, end, step), numSlices)

    def parallelize(self, c: Iterable[Any], numSlices: int | None = None) -> Any:
        """The elements fall into the same partitions as in Spark."""
        slices = self.defaultParallelism if numSlices is None else int(numSlices)
        if slices < 1:
            raise ValueError(f"The number of partitions must be above zero, and is {slices}.")
        if isinstance(c, range):
            numbers, size = c, len(c)
            return self.parallelize([], slices).mapPartitionsWithIndex(
                lambda at, _: iter(numbers[at * size // slices : (at + 1) * size // slices])
            )
        elements = c if isinstance(c, Sized) else list(c)
        batch = max(1, min(len(elements) // slices, self._batchSize or 1024))
        serializer, stream = BatchedSerializer(self._unbatched_serializer, batch), io.BytesIO()
        serializer.dump_stream(elements, stream)
        node = Node(self._server, "parallelize", stream.getvalue(), slices, count=slices)
        return late("core").RDD(node, self, serializer)

    def textFile(self, name: str, minPartitions: int | None = None, use_unicode: bool = True) -> Any:
        return self._source("textFile", os.fspath(name), minPartitions or self.defaultMinPartitions, bool(use_unicode))

    def wholeTextFiles(self, path: str, minPartitions: int | None = None, use_unicode: bool = True) -> Any:
        partitions = minPartitions or self.defaultMinPartitions
        return self._source("wholeTextFiles", os.fspath(path), partitions, bool(use_unicode))

    def binaryFiles(self, path: str, minPartitions: int | None = None) -> Any:
        return self._source("binaryFiles", os.fspath(path), minPartitions or self.defaultParallelism)

    def binaryRecords(self, path: str, recordLength: int) -> Any:
        def records(file: tuple[str, bytes]) -> Iterator[bytes]:
            name, content = file
            if recordLength < 1 or len(content) % recordLength:
                raise ValueError(f"The {len(content)} bytes of {name} are not records of {recordLength} bytes.")
            return (content[start : start + recordLength] for start in range(0, len(content), recordLength))

        return self.binaryFiles(path).flatMap(records)

    def pickleFile(self, name: str, minPartitions: int | None = None) -> Any:
        return self._source("pickleFile", os.fspath(name), minPartitions or self.defaultParallelism)

    def union(self, rdds: Sequence[Any]) -> Any:
        if not rdds:
            raise ValueError("A union needs at least one RDD.")
        if any(rdd._jrdd_deserializer != rdds[0]._jrdd_deserializer for rdd in rdds):
            rdds = [rdd._reserialize() for rdd in rdds]
        return late("core").RDD(Node.union(*(rdd._jrdd for rdd in rdds)), self, rdds[0]._jrdd_deserializer)

    def runJob(
        self, rdd: Any, partitionFunc: Any, partitions: Iterable[int] | None = None, allowLocal: bool = False
    ) -> list[Any]:
        return late("core").elements(rdd.mapPartitions(partitionFunc), partitions)

    def setCheckpointDir(self, dirName: str) -> None:
        self._checkpoint_folder = self._server.ask("checkpointFolder", os.fspath(dirName)).decode()

    def getCheckpointDir(self) -> str | None:
        return self._checkpoint_folder

    def _getJavaStorageLevel(self, level: StorageLevel) -> StorageLevel:
        if not isinstance(level, StorageLevel):
            raise TypeError(f"persist() takes a pyspark.StorageLevel, not a {type(level).__name__}.")
        return level

    sequenceFile = hadoopFile = hadoopRDD = newAPIHadoopFile = newAPIHadoopRDD = calls.refused("Hadoop's input formats")
    show_profiles = dump_profiles = calls.refused("Python profilers")
    statusTracker = calls.refused("the status tracker")

    # What functions share

    def broadcast(self, value: T) -> shared.Broadcast[T]:
        return shared.Broadcast(value)

    def accumulator(self, value: T, accum_param: AccumulatorParam[Any] | None = None) -> Accumulator[T]:
        adder: Any = accum_param or next((each for kind, each in ADDERS.items() if isinstance(value, kind)), None)
        if adder is None:
            raise TypeError(f"An accumulator of {type(value).__name__} needs an AccumulatorParam.")
        shared.artifacts.begin()
        return Accumulator(next(self._accumulators), value, adder)

    def addFile(self, path: str, recursive: bool = False) -> None:
        source = shared.local(path)
        if source.is_dir() and not recursive:
            raise ValueError(f"{path} is a folder. Add it with recursive=True.")
        shared.add_file(source, Path(path).name)
        self.listFiles.append(f"file:{source}")

    def addPyFile(self, path: str) -> None:
        source = shared.local(path)
        shared.add_module(source, Path(path).name)
        self.listFiles.append(f"file:{source}")

    def addArchive(self, path: str) -> None:
        location, _, name = os.fspath(path).partition("#")
        source = shared.local(location)
        shared.add_archive(source, name or Path(location).name)
        self.listArchives.append(f"file:{source}")

    # Jobs

    def setLocalProperty(self, key: str, value: str | None) -> None:
        properties = self._server.properties
        if key == GROUP and GROUP in properties:
            self._session.removeTag(GROUP_TAG + quote(properties[GROUP]))
        if value is None:
            properties.pop(key, None)
        else:
            properties[key] = value
            if key == GROUP:
                self._session.addTag(GROUP_TAG + quote(value))

    def getLocalProperty(self, key: str) -> str | None:
        return self._server.properties.get(key)

    def setJobDescription(self, value: str | None) -> None:
        self.setLocalProperty("spark.job.description", value)

    def setJobGroup(self, groupId: str | None, description: str | None, interruptOnCancel: bool = False) -> None:
        self.setLocalProperty(GROUP, groupId)
        self.setJobDescription(description)

    def setInterruptOnCancel(self, interruptOnCancel: bool) -> None:
        """Cancelling always stops the workers."""

    def addJobTag(self, tag: str) -> None:
        self._session.addTag(tag)

    def removeJobTag(self, tag: str) -> None:
        self._session.removeTag(tag)

    def getJobTags(self) -> set[str]:
        return {tag for tag in self._session.getTags() if not tag.startswith(GROUP_TAG)}

    def clearJobTags(self) -> None:
        for tag in self.getJobTags():
            self.removeJobTag(tag)

    def cancelJobGroup(self, groupId: str) -> None:
        self._session.interruptTag(GROUP_TAG + quote(groupId))

    def cancelJobsWithTag(self, tag: str) -> None:
        self._session.interruptTag(tag)

    def cancelAllJobs(self) -> None:
        self._session.interruptAll()


@around(SparkSession, "stop")
def stop(old: Callable[[SparkSession], None], session: SparkSession) -> None:
    old(session)
    with SparkContext._lock:
        if SparkContext._active_spark_context is vars(session).get("_context", False):
            SparkContext._active_spark_context = None
            shared.clear()


class HadoopConfiguration:
    """`sc._jsc.hadoopConfiguration()`, by which many jobs give the keys to their storage."""

    def __init__(self, session: SparkSession) -> None:
        self.conf = session.conf

    def set(self, key: str, value: str) -> None:
        self.conf.set(f"spark.hadoop.{key}", value)

    def get(self, key: str, default: str | None = None) -> str | None:
        return self.conf.get(f"spark.hadoop.{key}", default)


# A function that names this class gets the worker's own.
SparkContext.__module__ = "pyspark.context"
