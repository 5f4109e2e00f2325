"""The work of frames.R, with PySpark and pandas. The arguments are the number of rows and of runs."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator

import pandas as pd
from pyspark.sql import DataFrame, SparkSession, functions

spark = SparkSession.builder.getOrCreate()
rows, runs = map(int, sys.argv[1:])

ids = pd.Series(range(rows), dtype="int32")
local = pd.DataFrame(
    {"id": ids, "key": ids % 1000, "value": ids % 977 / 4, "label": "label " + (ids % 50000).astype(str)}
)
frame = spark.createDataFrame(local)


def total(result: DataFrame) -> float:
    return result.agg(functions.sum(functions.abs("value"))).collect()[0][0]


def scaled(batches: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    for batch in batches:
        yield batch.assign(value=batch["value"] * 2 + batch["key"])


def centred(group: pd.DataFrame) -> pd.DataFrame:
    return group.assign(value=group["value"] - group["value"].mean())


work: dict[str, Callable[[], float]] = {
    "createDataFrame": lambda: total(spark.createDataFrame(local)),
    "collect": lambda: pd.DataFrame(frame.toPandas())["value"].sum(),
    "dapply": lambda: total(frame.mapInPandas(scaled, frame.schema)),
    "gapply": lambda: total(frame.groupBy("key").applyInPandas(centred, frame.schema)),
}
for _ in range(runs):
    for name, step in work.items():
        began = time.perf_counter()
        answer = step()
        print(f"result\t{name}\t{time.perf_counter() - began}\t{answer:.0f}")
