import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

public class Job {
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().remote(arguments[0]).getOrCreate();
        Dataset<Row> names = spark.createDataFrame(
                List.of(RowFactory.create(0L, "even"), RowFactory.create(1L, "odd")),
                StructType.fromDDL("parity long, name string"));
        Dataset<Row> totals = spark.range(10)
                .withColumn("parity", col("id").mod(2))
                .join(names, "parity")
                .groupBy("name")
                .agg(sum("id").as("total"));
        for (Row row : totals.orderBy("total").collectAsList()) {
            System.out.println(row.getString(0) + " " + row.getLong(1));
        }
        try {
            spark.sql("SELECT missing").collectAsList();
        } catch (Exception error) {
            System.out.println(error.getClass().getSimpleName());
        }
        spark.stop();
    }
}
