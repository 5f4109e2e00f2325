"""Gives a Spark Connect client what only classic PySpark has: a `SparkContext`, and RDDs.

Every job calls `install`, so this file only sets hooks. The modules beside it load when one of those is touched.
"""

from __future__ import annotations

import functools
import importlib
import os
import sys
import types
from collections.abc import Callable
from typing import Any

import pyspark
import pyspark.sql
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.readwriter import DataFrameReader
from pyspark.sql.connect.session import SparkSession

#: PySpark's modules that need a JVM. For each, the module that takes its place, and the names that it has.
MODULES = {
    "context": ("vonk.rdd.context", ["SparkContext", "SparkConf"]),
    "broadcast": ("vonk.rdd.shared", ["Broadcast"]),
    "files": ("vonk.rdd.shared", ["SparkFiles"]),
    "status": ("vonk.rdd.context", ["StatusTracker", "SparkJobInfo", "SparkStageInfo"]),
    "rdd": ("vonk.rdd.core", ["RDD", "RDDBarrier", "PipelinedRDD", "Partitioner", "portable_hash", "PythonEvalType"]),
}


def late(module: str) -> Any:
    return importlib.import_module(f"vonk.rdd.{module}")


def around(owner: Any, name: str) -> Callable[[Callable[..., Any]], None]:
    """Replaces a method by a function that is given the old one first."""

    def replace(wrapper: Callable[..., Any]) -> None:
        old = getattr(owner, name)
        setattr(owner, name, functools.wraps(old)(lambda *values, **named: wrapper(old, *values, **named)))

    return replace


def is_rdd(value: object) -> bool:
    return "vonk.rdd.core" in sys.modules and isinstance(value, late("core").RDD)


@functools.cache
def install() -> None:
    # The full package would otherwise look for its JVM here and there.
    vars(pyspark.util)["_is_remote_only"] = True
    replace_modules()
    accept_masters()
    add_conversions()
    inherit_without_session()
    importlib.import_module("vonk.views").install()


def replace_modules() -> None:
    def finder(homes: dict[str, str], asked: str) -> Callable[[str], Any]:
        def find(name: str) -> Any:
            if name not in homes:
                raise AttributeError(f"module '{asked}' has no attribute '{name}'")
            return getattr(importlib.import_module(homes[name]), name)

        return find

    core = sys.modules["pyspark.core"] = types.ModuleType("pyspark.core")
    everything: dict[str, str] = {}
    for short, (home, names) in MODULES.items():
        module = types.ModuleType(f"pyspark.{short}")
        homes = dict.fromkeys(names, home)
        vars(module).update(__getattr__=finder(homes, module.__name__), __all__=names)
        sys.modules[f"pyspark.{short}"] = sys.modules[f"pyspark.core.{short}"] = module
        vars(pyspark)[short] = vars(core)[short] = module
        everything |= homes
    for name in everything.keys() - {"SparkConf"}:
        vars(pyspark).pop(name, None)
    vars(pyspark).update(__getattr__=finder(everything, "pyspark"), core=core)
    vars(pyspark).update(SQLContext=pyspark.sql.SQLContext, HiveContext=pyspark.sql.HiveContext)


def accept_masters() -> None:
    """PySpark refuses a master beside a server. `local[4]` gives RDDs four slots, unless Vonk runs on a cluster."""
    os.environ.pop("MASTER", None)

    @around(pyspark.sql.SparkSession.Builder, "_validate_startup_urls")
    def validate(old: Callable[..., None], builder: Any) -> None:
        master = builder._options.pop("spark.master", None)
        old(builder)
        if master:
            builder._options["spark.master"] = master

    @around(SparkSession.Builder, "_apply_options")
    def apply(old: Callable[..., None], builder: Any, session: SparkSession) -> None:
        old(builder, session)
        master = builder._options.get("spark.master") or ""
        if is_local(master) and is_local(session.conf.get("spark.master", "local") or ""):
            session.conf.set("spark.master", master)


def is_local(master: str) -> bool:
    return master.split("[")[0] == "local"


def add_conversions() -> None:
    def session_of(_: type, sparkContext: Any, *__: object, **___: object) -> SparkSession:
        return sparkContext._session

    session_class: Any = SparkSession
    frame_class: Any = DataFrame
    session_class.sparkContext = property(lambda session: late("context").SparkContext._of(session))
    frame_class.rdd = functools.cached_property(lambda frame: late("frames").to_rdd(frame))
    frame_class.rdd.__set_name__(DataFrame, "rdd")
    frame_class.toJSON = lambda frame, use_unicode=True: late("frames").to_json(frame, use_unicode)
    classic: Any
    for classic in pyspark.sql.SparkSession, pyspark.sql.SQLContext:
        classic.__new__ = session_of
    classic.getOrCreate = staticmethod(lambda sc: sc._session)

    @around(SparkSession, "createDataFrame")
    def create(old: Callable[..., Any], session: SparkSession, data: Any, *values: Any, **named: Any) -> Any:
        return (late("frames").from_rdd if is_rdd(data) else old)(session, data, *values, **named)

    @around(DataFrameReader, "load")
    def load(old: Callable[..., Any], reader: Any, path: Any = None, *values: Any, **named: Any) -> Any:
        return (late("frames").parse if is_rdd(path) else old)(reader, path, *values, **named)

    # Newer clients look at the type of the path before they load it, and take a DataFrame of strings.
    def read(old: Callable[..., Any], reader: Any, path: Any, *values: Any, **named: Any) -> Any:
        return old(reader, late("frames").strings(path) if is_rdd(path) else path, *values, **named)

    if "Parse" in vars(sys.modules[DataFrameReader.__module__]):
        for name in "csv", "json", "xml":
            around(DataFrameReader, name)(read)


def inherit_without_session() -> None:
    """A Connect client must be told the session whose job group and tags a thread inherits."""
    inheriting: Any = pyspark.inheritable_thread_target

    def target(f: Any = None) -> Any:
        return inheriting(SparkSession.active())(f) if callable(f) else inheriting(f)

    vars(pyspark)["inheritable_thread_target"] = vars(pyspark.util)["inheritable_thread_target"] = target

    @around(pyspark.InheritableThread, "__init__")
    def create(old: Callable[..., None], thread: Any, target: Any, *values: Any, **named: Any) -> None:
        named["session"] = named.get("session") or SparkSession.active()
        old(thread, inheriting(named["session"])(target), *values, **named)
