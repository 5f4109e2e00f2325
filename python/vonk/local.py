"""The session that `vonk.session()` hands out, and its server."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from vonk.environment import activate
from vonk.launcher import launcher
from vonk.server import Server

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

#: Under `vonk submit` and `vonk pyspark`, which have a server already.
IN_JOB = "vonk.job" in sys.modules

_lock = threading.Lock()
_server: Server | None = None


def session(conf: Mapping[str, object], memory: str | None, runtime: str | None) -> SparkSession:
    settings = {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in conf.items()}
    options = [f"--{name}={value}" for name, value in (("memory", memory), ("runtime", runtime)) if value]
    with _lock:
        if IN_JOB:
            if options:
                raise ValueError(f"This job's server is running already. Pass {' '.join(options)} to the vonk command.")
        elif not has_live_session():
            start(settings, options, runtime)
        elif _server and not set(options) <= set(_server.options):
            raise ValueError(f"A session is running without {' '.join(options)}. Stop it first, with spark.stop().")
        from pyspark.sql import SparkSession

        spark = SparkSession.builder.getOrCreate()
        for key, value in settings.items():
            # One that the server started with may not be set again.
            if spark.conf.get(key, None) != value:
                spark.conf.set(key, value)
        return spark


def running_session() -> Any:
    module = sys.modules.get("pyspark.sql.connect.session")
    return module and (module.SparkSession.getActiveSession() or module.SparkSession._get_default_session())


def has_live_session() -> bool:
    """Refuses a session on another server, which PySpark's builder would hand out in place of ours."""
    spark = running_session()
    if spark and not (_server and spark.client.token and _server.address().endswith(spark.client.token)):
        raise RuntimeError("This Python has a session on another server. Stop it first, with spark.stop().")
    if spark and _server and not _server.is_running():
        spark.client.set_retry_policies([])
        spark.release_session_on_close = False
        spark.stop()
        return False
    return bool(spark)


def start(settings: Mapping[str, str], options: list[str], runtime: str | None) -> None:
    """Each session gets a new server, and so the workspace's runtime and libraries as they are now."""
    global _server
    if _server:
        _server.stop()
    activate([launcher()], runtime)
    _server = Server(settings, options)
    # Newer clients take a main module with no file, as a notebook's, for a run of their own doctests.
    main = vars(sys.modules["__main__"])
    has_file = "__file__" in main
    main.setdefault("__file__", "")
    try:
        import pyspark.sql.connect.session  # noqa: F401
    finally:
        if not has_file:
            del main["__file__"]
    from vonk import rdd

    rdd.install()
    os.environ["SPARK_REMOTE"] = _server.address()
    # gRPC would send even a call to this machine through the user's proxy.
    direct = os.environ.get("no_grpc_proxy", os.environ.get("no_proxy", ""))  # noqa: SIM112
    if "localhost" not in direct.split(","):
        os.environ["no_grpc_proxy"] = f"{direct},localhost".lstrip(",")  # noqa: SIM112
