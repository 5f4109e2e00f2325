"""Runs the job of `vonk submit`, or the shell of `vonk pyspark`. `PythonJob.java` starts it.

The Python that runs this may be too old for the client, so the modules that need PySpark are imported late.
"""

from __future__ import annotations

import os
import runpy
import sys
from pathlib import Path
from types import TracebackType

from vonk.environment import ensure_client


def add_attachments() -> None:
    """Those of `--py-files`, `--files` and `--archives`."""
    lists = [os.environ.pop(f"VONK_JOB_{kind}").splitlines() for kind in ("MODULES", "FILES", "ARCHIVES")]
    if any(lists):
        from vonk.rdd import shared

        shared.add_submitted(*lists)


def print_job_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Leaves out the frames that lead to the job's first one."""
    ours = vars(sys.modules["__main__"]), globals(), vars(runpy)
    while trace and any(trace.tb_frame.f_globals is each for each in ours):
        trace = trace.tb_next
    # What follows the job's call of an RDD's method only tells how that reached the server.
    last = trace
    while last and last.tb_next and hasattr(error, "getErrorClass"):
        if last.tb_next.tb_frame.f_globals.get("__name__", "").startswith(("vonk.rdd", "pyspark.core")):
            last.tb_next = None
        last = last.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def main() -> None:
    sys.excepthook = print_job_error
    script = sys.argv[1]
    # PySpark takes a main module with no file for a run of its own doctests, and then looks for a Spark installation.
    sys.modules["__main__"].__file__ = script
    ensure_client()
    from vonk import rdd

    rdd.install()
    del os.environ["VONK_JOB_PACKAGE"], sys.argv[0]
    sys.path.insert(0, str(Path(script).resolve().parent if script else Path.cwd()))
    # The server's workers run this Python too, and need the modules that the job's functions refer to.
    Path(os.environ.pop("VONK_JOB_REPORT")).write_text("\n".join([sys.executable, *sys.path]), "utf-8")
    add_attachments()
    if script:
        runpy.run_path(script, run_name="__main__")
    else:
        from vonk import shell

        shell.interact()
