import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.remote(sys.argv[1]).getOrCreate()
# So that the rows are uploaded, as large data is.
spark.conf.set("spark.sql.session.localRelationCacheThreshold", "1")
names = spark.createDataFrame([(0, "even"), (1, "odd")], "parity long, name string")
totals = spark.range(10).withColumn("parity", F.col("id") % 2).join(names, "parity").groupBy("name").agg(F.sum("id"))
for name, total in totals.withColumnsRenamed({"sum(id)": "total"}).orderBy("total").collect():
    print(name, total)
try:
    spark.sql("SELECT missing").collect()
except Exception as error:
    print(type(error).__name__)
spark.conf.set("spark.sql.execution.pyspark.python", sys.executable)


class Twice:
    def eval(self, value):
        yield from [(value,), (value,)]


for arrow in (False, True):
    rows = F.udtf(Twice, returnType="n int", useArrow=arrow)(F.lit(3))
    rows = rows.select(F.udf(lambda n: [n + 1], "array<int>", useArrow=arrow)("n").alias("n"))
    rows = rows.select(F.pandas_udf(lambda n: n.map(sum), "long")("n").alias("n"))
    assert rows.groupBy("n").applyInPandas(lambda group: group.cumsum(), "n long").collect() == [(4,), (8,)]
spark.stop()
