"""Vonk for Python: `vonk.session()`, fixtures for pytest, and what runs in the process of a submitted job.

Every job imports this file first, perhaps with a Python as old as 3.8 and with no PySpark, so it imports nothing.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from pyspark.sql import SparkSession


def session(
    conf: Mapping[str, object] | None = None, *, memory: str | None = None, runtime: str | None = None
) -> SparkSession:
    """Returns a SparkSession on a Vonk server of this process's own, which ends when the process does.

    Until that session is stopped, further calls return it again, as does `SparkSession.builder.getOrCreate()`.

    :param conf: Spark settings.
    :param memory: The most memory that the server uses, such as "4g".
    :param runtime: The runtime, in place of the workspace's.
    """
    from vonk import local

    return local.session(conf or {}, memory, runtime)
