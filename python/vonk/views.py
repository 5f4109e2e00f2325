"""As in classic PySpark, a DataFrame looks its names up when it is made, and keeps the temporary views that it found.

A Connect client looks them up at each action, so that giving one name to each step in turn would apply a step twice.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyspark.sql.connect.readwriter import DataFrameReader
from pyspark.sql.connect.session import SparkSession

from vonk.rdd import around


def install() -> None:
    def look_up(old: Callable[..., Any], *values: Any, **named: Any) -> Any:
        frame = old(*values, **named)
        session = frame.sparkSession
        if not vars(session).get("_keeps_views"):
            session.conf.set("spark.vonk.connect.keepViews", "true")
            session._keeps_views = True
        _ = frame.schema
        return frame

    around(SparkSession, "sql")(look_up)
    around(DataFrameReader, "table")(look_up)
