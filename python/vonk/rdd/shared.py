"""What a job shares with its functions: files, modules, broadcasts and accumulators.

These belong to the job, while a server keeps artifacts for each session. So they wait in a folder of this process, and
each session gets those that it lacks just before its next request. `vonk_worker/shared.py` is the other side.
"""

from __future__ import annotations

import atexit
import filecmp
import functools
import importlib
import os
import pickle
import pkgutil
import shutil
import sys
import tarfile
import tempfile
import threading
import weakref
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NoReturn, TypeVar
from urllib.parse import urlsplit

from pyspark import accumulators
from pyspark.sql.connect.client import SparkConnectClient

from vonk.rdd import around, calls

T = TypeVar("T")


@functools.cache
def root() -> Path:
    folder = tempfile.mkdtemp(prefix="vonk-files-")
    owner = os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    return Path(folder)


def endpoint_of(client: SparkConnectClient) -> str:
    """A client with a channel builder of its own has none."""
    return getattr(client._builder, "endpoint", "?")


class Artifacts:
    """The files that the sessions of our server should have, and those that each has."""

    def __init__(self) -> None:
        self.endpoint = urlsplit(os.environ.get("SPARK_REMOTE", "")).netloc
        self.wanted: dict[str, Path] = {}
        self.sent: weakref.WeakKeyDictionary[SparkConnectClient, dict[str, Path]] = weakref.WeakKeyDictionary()
        self.lock = threading.RLock()
        self.sending = False

    def add(self, name: str, file: Path) -> None:
        with self.lock:
            self.begin()
            self.wanted[name] = file

    def remove(self, name: str) -> None:
        with self.lock:
            self.wanted.pop(name, None)

    def begin(self) -> None:
        """A job that shares nothing has no hooks on its requests."""
        with self.lock:
            if not self.wanted:
                self.wanted["files/.keep-working-folder"] = Path(os.devnull)
                for name in "_execute_plan_request_with_metadata", "_analyze_plan_request_with_metadata":
                    around(SparkConnectClient, name)(self.before_request)
                around(SparkConnectClient, "_verify_response_integrity")(add_to_accumulators)

    def before_request(self, old: Callable[..., T], client: SparkConnectClient, *values: Any, **named: Any) -> T:
        with self.lock:
            if not self.sending and endpoint_of(client) == self.endpoint:
                self.sending = True
                try:
                    self.update(client, self.sent.setdefault(client, {}))
                finally:
                    self.sending = False
        return old(client, *values, **named)

    def update(self, client: SparkConnectClient, sent: dict[str, Path]) -> None:
        for name in sent.keys() - self.wanted.keys():
            calls.send(client, [("removeArtifact", name)])
            del sent[name]
        for name in self.wanted.keys() - sent.keys():
            calls.send(client, [("addArtifact", name, self.wanted[name].read_bytes())])
            sent[name] = self.wanted[name]


artifacts = Artifacts()


def add_to_accumulators(old: Callable[..., None], client: SparkConnectClient, response: Any) -> None:
    old(client, response)
    if endpoint_of(client) == artifacts.endpoint:
        for metrics in list(getattr(response, "observed_metrics", ())):
            if metrics.name == "vonk.rdd.Accumulators":
                with artifacts.lock:
                    for value in metrics.values:
                        number, update = pickle.loads(value.binary)
                        accumulators._accumulatorRegistry[number].add(update)
                response.observed_metrics.remove(metrics)


class InWorker:
    """Stands, in a pickle, for a function that only workers have."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (f"vonk_worker.{self.name}",)

    def __call__(self, *_: object) -> NoReturn:
        raise RuntimeError(f"Only a worker can call {self.name}.")


class Broadcast(Generic[T]):
    """A value that each worker reads once, and that is not pickled with every function that uses it."""

    def __init__(self, value: T) -> None:
        self._path = root() / f".broadcast-{next(calls.numbers)}"
        self._path.write_bytes(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
        artifacts.add(f"files/{self._path.name}", self._path)

    @functools.cached_property
    def value(self) -> T:
        self._require_alive()
        return pickle.loads(self._path.read_bytes())

    def unpersist(self, blocking: bool = False) -> None:
        """Workers keep their copies until `destroy`."""

    def destroy(self, blocking: bool = False) -> None:
        self._require_alive()
        artifacts.remove(f"files/{self._path.name}")
        self._path.unlink()
        vars(self).pop("value", None)

    def _require_alive(self) -> None:
        if not self._path.exists():
            raise RuntimeError("This broadcast variable has been destroyed.")

    def __reduce__(self) -> tuple[Any, ...]:
        self._require_alive()
        return InWorker("shared:broadcast"), (self._path.name,)


class SparkFiles:
    """Finds the files of `addFile` and `--files`."""

    @classmethod
    def getRootDirectory(cls) -> str:
        return str(root())

    @classmethod
    def get(cls, filename: str) -> str:
        return str(root() / filename)


# A function that names these classes gets the worker's own.
Broadcast.__module__ = SparkFiles.__module__ = "pyspark"


def local(location: str | os.PathLike[str]) -> Path:
    text = os.fspath(location)
    parts = urlsplit(text)
    if parts.scheme in ("file", "local"):
        text = text.split(":", 1)[1].removeprefix("//")
    elif "://" in text:
        raise calls.unsupported(f"adding a file by {parts.scheme}, which is not on this machine")
    return Path(text).resolve(strict=True)


def keep(source: Path, target: Path) -> None:
    """Later changes to the source do not reach the job."""
    target.parent.mkdir(exist_ok=True)
    if not target.exists():
        shutil.copy(source, target)
    elif not filecmp.cmp(source, target, shallow=False):
        raise ValueError(f"The job has another {target.name} already. Give the new one another name.")


def add_file(source: Path, name: str) -> None:
    if source.is_dir():
        with tempfile.TemporaryDirectory() as folder:
            add_archive(Path(shutil.make_archive(f"{folder}/{name}", "tar", source)), name)
    else:
        keep(source, root() / name)
        artifacts.add(f"files/{name}", root() / name)


def add_module(source: Path, name: str) -> None:
    if source.is_dir():
        with tempfile.TemporaryDirectory() as folder:
            return add_module(Path(shutil.make_archive(f"{folder}/{name}", "zip", source)), f"{name}.zip")
    add_file(source, name)
    if zipfile.is_zipfile(source):
        artifacts.add(f"pyfiles/{name}", root() / name)
    entry = str(root() / name if zipfile.is_zipfile(source) else root())
    if entry not in sys.path:
        sys.path.insert(1, entry)
    importlib.invalidate_caches()


def add_archive(source: Path, name: str) -> None:
    """It is unpacked into a folder of that name."""
    kept = root() / ".archives" / name
    keep(source, kept)
    if zipfile.is_zipfile(kept):
        shutil.unpack_archive(kept, root() / name, "zip")
    else:
        with tarfile.open(kept) as members:
            members.extractall(root() / name, filter="tar")
    artifacts.add(f"archives/{name}", kept)


def clear() -> None:
    """The next context may use the same names for other files."""
    with artifacts.lock:
        for name, file in list(artifacts.wanted.items()):
            if file.is_relative_to(root()) and name not in submitted:
                del artifacts.wanted[name]
                file.unlink(missing_ok=True)
                shutil.rmtree(root() / file.name, ignore_errors=True)


#: The artifacts of the command line's flags, which outlast a context.
submitted: set[str] = set()


def add_submitted(modules: list[str], files: list[str], archives: list[str]) -> None:
    """Each list has a path, and then its name, in turn."""
    for add, entries in (add_module, modules), (add_file, files), (add_archive, archives):
        for path, name in zip(entries[::2], entries[1::2], strict=True):
            add(Path(path), name)
    submitted.update(artifacts.wanted)
