"""What a job that was written for classic PySpark expects of temporary views."""

import subprocess
import sys

from conftest import VONK

JOB = """
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.range(1, 2).createOrReplaceTempView("step")
steps = [spark.table("step")]
for _ in range(2):
    steps.append(spark.sql("SELECT id * :factor AS id FROM Step", args={"factor": 10}))
    steps[-1].createOrReplaceTempView("step")
steps.append(spark.sql("SELECT a.id + step.id AS id FROM {a} a, step", a=steps[1]))
spark.catalog.dropTempView("step")
print([step.first().id for step in steps])
try:
    spark.table("step")
except AnalysisException as error:
    print(error.getCondition())
"""


def test_a_dataframe_keeps_the_views_that_it_was_made_from(tmp_path):
    (tmp_path / "job.py").write_text(JOB)
    command = [VONK, "submit", "--python", sys.executable, "job.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.stdout.splitlines() == ["[1, 10, 100, 110]", "TABLE_OR_VIEW_NOT_FOUND"], done.stderr
