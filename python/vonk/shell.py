"""The shell of `vonk pyspark`."""

import code
import contextlib
import os
import sys
from pathlib import Path

from pyspark.sql import SparkSession


def edit_lines() -> None:
    """Completion and history, as in Python's own shell."""
    with contextlib.suppress(AttributeError):
        sys.__interactivehook__()


def interact() -> None:
    spark = SparkSession.builder.getOrCreate()
    names = vars(sys.modules["__main__"])
    names.update(spark=spark, sc=spark.sparkContext, sql=spark.sql, SparkSession=SparkSession)
    startup = os.environ.get("PYTHONSTARTUP")
    if startup and os.path.isfile(startup):
        exec(compile(Path(startup).read_bytes(), startup, "exec"), names)
    if sys.stdin.isatty():
        edit_lines()
        os.environ.setdefault("SPARK_CONNECT_PROGRESS_BAR_ENABLED", "1")
        python = sys.version.split()[0]
        banner = f"Vonk, as Spark {spark.version}, on Python {python}. The session is `spark` and its context is `sc`."
        code.InteractiveConsole(names).interact(banner, "")
    else:
        exec(compile(sys.stdin.buffer.read(), "<stdin>", "exec"), names)
