"""Makes a year of sales for a chain of shops, stores it as Parquet, and reports on it.

Usage: retail_report.py [NUMBER_OF_SALES]
"""

import sys
import tempfile

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

STORES = [
    (0, "Amsterdam", "Netherlands"),
    (1, "Utrecht", "Netherlands"),
    (2, "Antwerp", "Belgium"),
    (3, "Ghent", "Belgium"),
    (4, "Berlin", "Germany"),
    (5, "Cologne", "Germany"),
    (6, "Hamburg", "Germany"),
]
PRODUCTS = 500


def make_products(spark: SparkSession) -> DataFrame:
    number = F.col("id")
    return spark.range(PRODUCTS).select(
        number.alias("product_id"),
        F.when(number % 10 < 5, "Groceries")
        .when(number % 10 < 8, "Clothing")
        .when(number % 10 < 9, "Books")
        .otherwise("Toys")
        .alias("category"),
        ((number * 7919 % 4900 + 99) / 100).cast("decimal(8,2)").alias("price"),
    )


def make_sales(spark: SparkSession, count: int) -> DataFrame:
    """The sales look random, but are the same on every run."""
    mixed = F.col("id") * 48271 % 2147483647
    return spark.range(count).select(
        F.col("id").alias("sale_id"),
        F.date_add(F.lit("2025-01-01").cast("date"), (mixed % 365).cast("int")).alias("day"),
        (mixed % 1009 % len(STORES)).alias("store_id"),
        (mixed % 10007 % PRODUCTS).alias("product_id"),
        (mixed % 101 % 4 + 1).cast("int").alias("quantity"),
    )


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000
    spark = SparkSession.builder.appName("Retail report").getOrCreate()
    stores = spark.createDataFrame(STORES, "store_id long, city string, country string")

    with tempfile.TemporaryDirectory() as folder:
        make_products(spark).write.parquet(f"{folder}/products")
        make_sales(spark, count).write.partitionBy("store_id").parquet(f"{folder}/sales")

        sales = (
            spark.read.parquet(f"{folder}/sales")
            .join(spark.read.parquet(f"{folder}/products"), "product_id")
            .join(stores, "store_id")
            .withColumn("amount", F.col("quantity") * F.col("price"))
        )

        print(f"Revenue by country and category, from {sales.count():,} sales")
        (
            sales.groupBy("country", "category")
            .agg(F.count("*").alias("sales"), F.sum("amount").alias("revenue"))
            .orderBy("country", F.desc("revenue"))
            .show()
        )

        print("The best five months of any store")
        sales.createOrReplaceTempView("sales")
        spark.sql("""
            SELECT city, month(day) AS month, sum(amount) AS revenue
            FROM sales
            GROUP BY city, month(day)
            ORDER BY revenue DESC, city, month
            LIMIT 5
        """).show()

    spark.stop()


if __name__ == "__main__":
    main()
