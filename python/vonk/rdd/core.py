"""PySpark's own `RDD` class, with new bodies for the few methods that would talk to a JVM over sockets.

`pyspark-client` lacks that one file, so it is taken from the full package of the same version when first needed.
"""

from __future__ import annotations

import fcntl
import importlib.util
import math
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyspark
from pyspark.serializers import BatchedSerializer

from vonk.environment import cache_folder
from vonk.rdd import calls, loops, shared
from vonk.rdd.lineage import Node

FILE = "pyspark/core/rdd.py"
HADOOP = ["NewAPIHadoopDataset", "NewAPIHadoopFile", "HadoopDataset", "HadoopFile", "SequenceFile"]


def find_source() -> Path:
    installed = Path(pyspark.__path__[0]).parent / FILE
    if installed.exists():
        return installed
    folder = cache_folder() / "rdd" / pyspark.__version__
    (folder / FILE).parent.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / FILE).exists():
            fetch(f"pyspark=={pyspark.__version__}", folder)
    return folder / FILE


def fetch(requirement: str, folder: Path) -> None:
    print(f"Fetching {requirement} (450 MB), for its RDD class. This happens once.", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=folder) as work:
        python, steps = sys.executable, []
        if not importlib.util.find_spec("pip"):
            python, steps = f"{work}/bin/python", [[sys.executable, "-I", "-m", "venv", work]]
        pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        try:
            for step in [*steps, [*pip, "download", "--no-deps", "--no-binary=pyspark", requirement]]:
                subprocess.run(step, cwd=work, stdin=subprocess.DEVNULL, stdout=sys.__stderr__, check=True)
        except subprocess.CalledProcessError:
            raise RuntimeError(f"RDDs need {requirement}, which could not be fetched. Install it with pip.") from None
        with tarfile.open(next(Path(work).glob("*.tar.gz")), "r|gz") as archive:
            member = archive.extractfile(next(each for each in archive if each.name.partition("/")[2] == FILE))
            Path(work, "rdd.py").write_bytes(member.read() if member else b"")
        Path(work, "rdd.py").rename(folder / FILE)


def load() -> Any:
    source = find_source()
    # Pickles find its functions in this module.
    module = sys.modules["pyspark.core.rdd"]
    module.__name__ = "pyspark.core.rdd"
    exec(compile(source.read_bytes(), source, "exec", dont_inherit=True), vars(module))
    shared.artifacts.add("files/.pyspark-rdd", source)
    return module


original = load()
RDD, RDDBarrier = original.RDD, original.RDDBarrier


def method(body: Callable[..., Any]) -> None:
    body.__doc__ = getattr(RDD, body.__name__).__doc__
    setattr(RDD, body.__name__, body)


def elements(rdd: Any, partitions: Any = None) -> list[Any]:
    # Asking a pipelined RDD for its node may change its deserializer.
    stream = rdd._jrdd.collect(partitions)
    return list(rdd._jrdd_deserializer.load_stream(stream))


@method
def collect(self: Any) -> list[Any]:
    return elements(self)


@method
def collectWithJobGroup(self: Any, groupId: str, description: str, interruptOnCancel: bool = False) -> list[Any]:
    self.ctx.setJobGroup(groupId, description, interruptOnCancel)
    return elements(self)


@method
def toLocalIterator(self: Any, prefetchPartitions: bool = False) -> Iterator[Any]:
    return (element for partition in range(self.getNumPartitions()) for element in elements(self, [partition]))


@method
def toDF(self: Any, schema: Any = None, sampleRatio: float | None = None) -> Any:
    return self.ctx._session.createDataFrame(self, schema, sampleRatio)


@method
def getStorageLevel(self: Any) -> pyspark.StorageLevel:
    return self._jrdd.level


@method
def localCheckpoint(self: Any) -> None:
    # Otherwise later functions would be joined to this one's, and compute its records again.
    self.is_checkpointed = True
    self._jrdd.localCheckpoint()


@method
def getCheckpointFile(self: Any) -> str | None:
    place = self._jrdd.checkpoint_place()
    return None if place in ("none", "local") else place


@method
def partitionBy(self: Any, numPartitions: int | None, partitionFunc: Any = original.portable_hash) -> Any:
    """PySpark's own sends batches of up to ten megabytes for each partition, which a small heap cannot hold."""
    partitions = self._defaultReducePartitions() if numPartitions is None else numPartitions
    partitioner = original.Partitioner(partitions, partitionFunc)
    if self.partitioner == partitioner:
        return self
    single = self.ctx._unbatched_serializer
    dealing = loops.dealer(partitions, partitionFunc, partitionFunc is original.portable_hash, single.dumps)
    dealt = self.mapPartitions(dealing)
    dealt._bypass_serializer = True
    node = Node(self.ctx._server, "partitionBy", dealt._jrdd, partitions, id(partitionFunc), count=partitions)
    placed = RDD(node, self.ctx, BatchedSerializer(single))
    placed.partitioner = partitioner
    return placed


@method
def _memory_limit(self: Any) -> int:
    """PySpark spills by the size of the whole process, and a worker has pandas and Arrow loaded."""
    return original._parse_memory(self.ctx._conf.get("spark.python.worker.memory", "512m")) + 128


@method
def sumApprox(self: Any, timeout: int, confidence: float = 0.95) -> float:
    return exactly(self.mapPartitions(lambda numbers: [float(sum(numbers))]).sum())


@method
def meanApprox(self: Any, timeout: int, confidence: float = 0.95) -> float:
    totals = self.map(float).stats()
    return exactly(totals.mean() if totals.count() else math.nan)


@method
def countApproxDistinct(self: Any, relativeSD: float = 0.05) -> int:
    return self.distinct().count()


def exactly(value: float) -> float:
    return original.BoundedFloat(value, 1.0, value, value)


def refuse(name: str, feature: str) -> None:
    refusal = calls.refused(feature)
    refusal.__name__ = name
    method(refusal)


original.Aggregator = loops.aggregator
for faster in loops.map, loops.flatMap, loops.filter, loops.mapValues:
    method(faster)
refuse("withResources", "resource profiles")
for output in HADOOP:
    refuse(f"saveAs{output}", f"Hadoop's output formats (saveAs{output})")


def __getattr__(name: str) -> Any:
    return vars(original)[name] if name in vars(original) else object.__getattribute__(original, name)
