package dev.vonk.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// A database that has no dialect of its own, with its driver on the class path.
class GenericJdbcTest {
    private static final Properties NONE = new Properties();

    @AutoClose
    private final SparkSession spark = SparkSession.builder()
            .config("spark.default.parallelism", "2")
            .config("spark.vonk.exchange.forceDisk", "true")
            .create();

    @Test
    void rowsComeBackInPartitionsAndFilteredAndAFailedWriteLeavesThem(@TempDir Path folder) {
        String url = "jdbc:duckdb:" + folder.resolve("shop.db");
        Dataset<Row> rows = spark.sql("""
                SELECT id, nullif('n' || id, 'n2') AS `the "name"`, id % 2 = 0 AS even, CAST(id / 4 AS DECIMAL(9, 2)) AS part,
                    date'1500-01-02' AS day, timestamp'2024-03-31 02:30:00.123456' AS time FROM range(10)""");
        rows.write().option("numPartitions", 1).jdbc(url, "t", NONE);

        assertThat(spark.read()
                        .jdbc(url, "t", "id", 0, 10, 3, NONE)
                        .orderBy("id")
                        .collectAsList())
                .isEqualTo(rows.collectAsList());
        Dataset<Row> table = spark.read().jdbc(url, "t", NONE);
        assertThat(table.where("`the \"name\"` IN ('n3', 'n9') AND part < 1").count())
                .isEqualTo(1);
        assertThat(spark.read()
                        .jdbc(url, "t", new String[] {"id < 2", "id = 9"}, NONE)
                        .count())
                .isEqualTo(3);

        assertThatThrownBy(() -> spark.sql("SELECT coalesce(1 div (id - 5000), 0) AS id FROM range(6000)")
                        .crossJoin(rows.drop("id").limit(1))
                        .write()
                        .mode("overwrite")
                        .option("truncate", true)
                        .jdbc(url, "t", NONE))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(table.count()).isEqualTo(10);
        table.where("even").write().mode("overwrite").option("truncate", true).jdbc(url, "t", NONE);
        assertThat(table.count()).isEqualTo(5);
    }

    @Test
    void aManagedTableThatIsOverwrittenLeavesNoFolder(@TempDir Path folder) {
        try (SparkSession own = SparkSession.builder()
                .config("spark.sql.warehouse.dir", folder.toString())
                .create()) {
            for (String format : List.of("parquet", "delta")) {
                own.range(3).write().format(format).saveAsTable("was_" + format);
                assertThat(folder.resolve("was_" + format)).isNotEmptyDirectory();
                own.table("was_" + format)
                        .where("id > 0")
                        .write()
                        .format("jdbc")
                        .option("url", "jdbc:duckdb:" + folder.resolve("shop.db"))
                        .option("dbtable", format + "_rows")
                        .option("numPartitions", 1)
                        .mode("overwrite")
                        .saveAsTable("was_" + format);
                assertThat(folder.resolve("was_" + format)).doesNotExist();
                assertThat(own.table("was_" + format).count()).isEqualTo(2);
            }
        }
    }
}
