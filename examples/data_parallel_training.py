"""Logistic regression by gradient descent, in one barrier stage: `vonk submit examples/data_parallel_training.py`.

Each task holds a share of the points and a copy of the weights. At every step they add up their gradients with an
all-reduce, so all copies stay the same.
"""

import json
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from pyspark import BarrierTaskContext
from pyspark.sql import DataFrame, SparkSession


def all_reduce(own: np.ndarray) -> np.ndarray:
    """The sum of all tasks' vectors. Each adds them in the same order, and so gets the same bits."""
    messages = BarrierTaskContext.get().allGather(json.dumps(own.tolist()))
    return np.sum([json.loads(message) for message in messages], axis=0)


def fit(features: int, steps: int, batches: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    share = np.vstack([np.empty((0, features + 1)), *(batch.to_numpy() for batch in batches)])
    points, labels = share[:, :-1], share[:, -1]
    count = all_reduce(np.array([len(share)]))
    weights = np.zeros(features)
    for _ in range(steps):
        errors = 1 / (1 + np.exp(-points @ weights)) - labels
        weights -= all_reduce(points.T @ errors) / count
    yield pd.DataFrame({"weights": [weights]})


def train(points: DataFrame, tasks: int, steps: int) -> list[list[float]]:
    """The weights that each task ends with. A point is its features and then its label, 0 or 1."""
    function = partial(fit, len(points.columns) - 1, steps)
    fitted = points.repartition(tasks).mapInPandas(function, "weights ARRAY<DOUBLE>", barrier=True)
    return [row.weights for row in fitted.collect()]


def sample(count: int) -> pd.DataFrame:
    random = np.random.default_rng(1)
    points = pd.DataFrame({"x": random.normal(size=count), "y": random.normal(size=count), "bias": 1.0})
    return points.assign(label=(2 * points.x - 3 * points.y + 1 + random.logistic(size=count) > 0).astype(float))


if __name__ == "__main__":
    spark = SparkSession.builder.master("local[4]").getOrCreate()
    print("weights:", *train(spark.createDataFrame(sample(10_000)), tasks=4, steps=200)[0])
