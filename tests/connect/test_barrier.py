"""`mapInPandas` and `mapInArrow` with `barrier=True`."""

import runpy
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from pyspark import BarrierTaskContext
from pyspark.errors import PySparkException, PythonException

EXAMPLE = Path(__file__).parents[2] / "examples/data_parallel_training.py"


@pytest.fixture
def spark(spark):
    spark.conf.set("spark.master", "local[2]")
    return spark


def test_the_example_finds_the_weights_of_a_single_process(spark):
    example = runpy.run_path(str(EXAMPLE))
    sample = example["sample"](1000)
    points, labels = sample.to_numpy()[:, :-1], sample.label.to_numpy()
    expected = np.zeros(3)
    for _ in range(30):
        expected -= points.T @ (1 / (1 + np.exp(-points @ expected)) - labels) / len(labels)
    first, second = example["train"](spark.createDataFrame(sample), 2, 30)
    assert first == second == pytest.approx(expected.tolist(), abs=1e-12)


def test_tasks_meet_before_they_have_read_their_input(spark):
    def count(batches):
        context = BarrierTaskContext.get()
        context.barrier()
        counts = context.allGather(f"{sum(len(batch) for batch in batches)}\né")
        yield pa.record_batch({"counts": [counts], "tasks": [len(context.getTaskInfos())]})

    rows = spark.range(0, 2_000_001, 1, 2).mapInArrow(count, "counts ARRAY<STRING>, tasks LONG", barrier=True)
    assert [tuple(row) for row in rows.collect()] == [(["1000000\né", "1000001\né"], 2)] * 2


def test_all_start_again_when_one_fails(spark):
    def fail_once(batches):
        context = BarrierTaskContext.get()
        if (context.partitionId(), context.attemptNumber()) == (1, 0):
            raise ValueError("not yet")
        yield pa.record_batch({"attempts": context.allGather(str(context.attemptNumber()))})

    rows = spark.range(0, 2, 1, 2).mapInArrow(fail_once, "attempts STRING", barrier=True).collect()
    assert [row.attempts for row in rows] == ["1"] * 4


def test_a_lasting_failure_reads_like_python(spark):
    with pytest.raises(PythonException, match="ZeroDivisionError"):
        spark.range(0, 2, 1, 2).mapInArrow(lambda _: 1 / 0, "id LONG", barrier=True).collect()


def test_too_many_partitions_are_refused(spark):
    with pytest.raises(PySparkException, match="needs 3 slots"):
        spark.range(0, 3, 1, 3).mapInArrow(lambda rows: rows, "id LONG", barrier=True).collect()


def test_it_runs_for_each_action_unless_cached(spark):
    rows = spark.range(0, 1, 1, 1).mapInArrow(lambda _: [pa.record_batch({"at": [time.time()]})], "at DOUBLE", True)
    assert rows.collect() != rows.collect()
    assert rows.cache().collect() == rows.select("at").collect()
    assert rows.collect() != rows.unpersist().collect()
