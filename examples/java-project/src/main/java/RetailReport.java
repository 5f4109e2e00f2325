import static dev.vonk.sql.functions.col;
import static dev.vonk.sql.functions.count;
import static dev.vonk.sql.functions.sum;

import dev.vonk.sql.Dataset;
import dev.vonk.sql.Encoders;
import dev.vonk.sql.Row;
import dev.vonk.sql.SparkSession;
import java.util.List;

/// The first report of `retail_report.py`, with the engine inside this JVM. Takes the number of sales.
public final class RetailReport {
    public record Store(long store, String country) {}

    private static final List<Store> STORES = List.of(
            new Store(0, "Netherlands"),
            new Store(1, "Netherlands"),
            new Store(2, "Belgium"),
            new Store(3, "Belgium"),
            new Store(4, "Germany"),
            new Store(5, "Germany"),
            new Store(6, "Germany"));

    private RetailReport() {}

    public static void main(String[] arguments) {
        long sales = arguments.length > 0 ? Long.parseLong(arguments[0]) : 2_000_000;
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            Dataset<Row> products = spark.sql("""
                    SELECT id AS product, CAST((id * 7919 % 4900 + 99) / 100 AS DECIMAL(8, 2)) AS price,
                        CASE WHEN id % 10 < 5 THEN 'Groceries' WHEN id % 10 < 8 THEN 'Clothing'
                            WHEN id % 10 < 9 THEN 'Books' ELSE 'Toys' END AS category
                    FROM range(500)""");
            spark.range(sales)
                    .selectExpr("id * 48271 % 2147483647 AS mixed")
                    .selectExpr(
                            "mixed % 1009 % 7 AS store",
                            "mixed % 10007 % 500 AS product", "mixed % 101 % 4 + 1 AS quantity")
                    .write()
                    .mode("overwrite")
                    .partitionBy("store")
                    .parquet("target/sales");

            spark.read()
                    .parquet("target/sales")
                    .join(products, "product")
                    .join(spark.createDataset(STORES, Encoders.record(Store.class)), "store")
                    .groupBy("country", "category")
                    .agg(
                            count("quantity").as("sales"),
                            sum(col("quantity").multiply(col("price"))).as("revenue"))
                    .orderBy(col("country"), col("revenue").desc())
                    .show();
        }
    }
}
