"""Runs under the full `pyspark`: for each request on standard input, reads files into rows.arrow."""

import json
import sys

import pyarrow.ipc
from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", "false")
    .config("spark.sql.session.timeZone", "UTC")
    .getOrCreate()
)
for request in sys.stdin:
    kind, path, schema, options = json.loads(request)
    try:
        rows = spark.read.load(path, kind, schema, **options).toArrow()
        with pyarrow.ipc.new_stream("rows.arrow", rows.schema) as out:
            out.write_table(rows)
        print("answer: done", flush=True)
    except Exception as error:
        print(f"answer: {str(error)!r}", flush=True)
spark.stop()
