"""Fixtures that pytest finds once Vonk is installed. A run that uses none starts no server and imports no PySpark."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

import vonk

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

WAREHOUSE = "spark.sql.warehouse.dir"

# Collecting a session shuts down a thread pool that all share, and deadlocks if the collector runs inside that pool.
_stopped: list[object] = []


@pytest.fixture(scope="session")
def vonk_conf() -> dict[str, object]:
    """Spark settings for all tests. Override it in conftest.py."""
    return {}


@pytest.fixture(scope="session")
def spark(vonk_conf: dict[str, object], tmp_path_factory: pytest.TempPathFactory) -> SparkSession:
    """One SparkSession on Vonk for the whole run, which keeps its tables in a temporary folder."""
    quiet = {"spark.ui.enabled": False, "spark.eventLog.enabled": False}
    return vonk.session({WAREHOUSE: tmp_path_factory.mktemp("warehouse"), **quiet, **vonk_conf})


@pytest.fixture
def fresh_spark(spark: SparkSession, tmp_path_factory: pytest.TempPathFactory) -> Iterator[SparkSession]:
    """A SparkSession with settings, views, functions and tables that no other test sees. It is the active one."""
    from pyspark.sql.connect.session import SparkSession as Connected

    fresh = Connected.builder.remote(os.environ["SPARK_REMOTE"]).create()
    fresh.conf.set(WAREHOUSE, str(tmp_path_factory.mktemp("warehouse")))
    Connected._active_session.session = fresh
    yield fresh  # type: ignore[misc]
    fresh.stop()
    Connected._active_session.session = spark
    _stopped.append(fresh)
