"""Runs the job of `vonk submit`, or the shell of `vonk pyspark`. `PythonJob.java` starts it.

The Python that runs this may be too old for the client, so the modules that need PySpark are imported late.
"""

from __future__ import annotations

import os
import runpy
import sys
from pathlib import Path
from types import TracebackType
from typing import Any

from vonk.environment import ensure_client


def ignore_master() -> None:
    """Jobs often name a master, such as `local[*]`, which PySpark refuses to combine with a server."""
    from pyspark.sql import SparkSession

    builder: Any = SparkSession.Builder
    validate = builder._validate_startup_urls

    def validate_without_master(self: Any) -> None:
        self._options.pop("spark.master", None)
        validate(self)

    builder._validate_startup_urls = validate_without_master
    os.environ.pop("MASTER", None)


def print_job_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Leaves out the frames that lead to the job's first one."""
    ours = vars(sys.modules["__main__"]), globals(), vars(runpy)
    while trace and any(trace.tb_frame.f_globals is each for each in ours):
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def main() -> None:
    sys.excepthook = print_job_error
    script = sys.argv[1]
    # PySpark takes a main module with no file for a run of its own doctests, and then looks for a Spark installation.
    sys.modules["__main__"].__file__ = script
    ensure_client()
    ignore_master()
    del os.environ["VONK_JOB_PACKAGE"], sys.argv[0]
    sys.path.insert(0, str(Path(script).resolve().parent if script else Path.cwd()))
    # The server's workers run this Python too, and need the modules that the job's functions refer to.
    Path(os.environ.pop("VONK_JOB_REPORT")).write_text("\n".join([sys.executable, *sys.path]), "utf-8")
    runpy.run_path(script, run_name="__main__")
