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
spark.stop()
