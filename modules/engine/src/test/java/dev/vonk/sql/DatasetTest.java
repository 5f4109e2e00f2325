package dev.vonk.sql;

import static dev.vonk.sql.functions.aggregate;
import static dev.vonk.sql.functions.array;
import static dev.vonk.sql.functions.col;
import static dev.vonk.sql.functions.concat_ws;
import static dev.vonk.sql.functions.countDistinct;
import static dev.vonk.sql.functions.lag;
import static dev.vonk.sql.functions.lit;
import static dev.vonk.sql.functions.sum;
import static dev.vonk.sql.functions.transform;
import static dev.vonk.sql.functions.udf;
import static dev.vonk.sql.functions.upper;
import static dev.vonk.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vonk.rdd.Tuple2;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetTest {
    enum Size {
        SMALL,
        LARGE
    }

    record Sale(String shop, int units, LocalDate day, Size size, List<String> tags) {}

    record Total(String shop, long units) {}

    public static final class Price {
        private String item;
        private BigDecimal amount;

        public String getItem() {
            return item;
        }

        public void setItem(String item) {
            this.item = item;
        }

        public BigDecimal getAmount() {
            return amount;
        }

        public void setAmount(BigDecimal amount) {
            this.amount = amount;
        }
    }

    private static final LocalDate DAY = LocalDate.of(2024, 5, 1);
    private static final List<Sale> SALES = List.of(
            new Sale("north", 3, DAY, Size.SMALL, List.of("a", "b")),
            new Sale("south", 5, DAY, Size.LARGE, List.of()),
            new Sale("north", 4, DAY.plusDays(1), null, List.of("c")));

    @AutoClose
    private final SparkSession spark = SparkSession.builder()
            .appName("test")
            .master("local[*]")
            .config("spark.default.parallelism", "2")
            .create();

    private final Dataset<Sale> sales = spark.createDataset(SALES, Encoders.record(Sale.class));

    @Test
    void keepsTheTemporaryViewsThatItWasMadeFrom() {
        spark.range(1, 2).createOrReplaceTempView("step");
        Dataset<Row> first = spark.table("step");
        Dataset<Row> second = spark.sql("SELECT id * 10 AS id FROM step");
        second.createOrReplaceTempView("step");
        assertThat(first.union(second).union(spark.table("step")).collectAsList())
                .extracting(row -> row.getLong(0))
                .containsExactly(1L, 10L, 10L);
    }

    @Test
    void hasStatisticsAndFunctionsOfManyArguments() {
        Dataset<Row> numbers = spark.sql("SELECT id, 2 * id AS twice, id % 2 AS odd FROM range(1, 10)");
        assertThat(numbers.stat().cov("id", "twice")).isEqualTo(15);
        assertThat(numbers.stat().corr("id", "twice")).isCloseTo(1, within(1e-12));
        assertThat(numbers.stat().approxQuantile("id", new double[] {0, 0.5}, 0))
                .containsExactly(1, 5);
        assertThat(numbers.stat().crosstab("odd", "odd").columns()).containsExactly("odd_odd", "0", "1");
        assertThat(numbers.stat().sampleBy("odd", Map.of(1L, 1.0), 7).count()).isEqualTo(5);
        assertThat(numbers.randomSplitAsList(new double[] {1, 3}, 7).stream()
                        .mapToLong(Dataset::count)
                        .sum())
                .isEqualTo(9);
        Column id = functions.col("id");
        assertThat(numbers.unpivot(
                                new Column[] {id},
                                new Column[] {functions.col("twice"), functions.col("odd")},
                                "name",
                                "value")
                        .count())
                .isEqualTo(18);
        spark.udf().register("add4", (Long a, Long b, Long c, Long d) -> a + b + c + d, DataTypes.LongType);
        assertThat(spark.sql("SELECT add4(1L, 2L, 3L, 4L)").first().getLong(0)).isEqualTo(10);
    }

    @Test
    void verbsBuildOnEachOther() {
        Dataset<Row> report = sales.where(col("units").gt(2))
                .withColumn(
                        "label", when(col("units").geq(5), "many").otherwise(concat_ws("-", upper("shop"), lit("x"))))
                .groupBy("label")
                .agg(sum("units").as("total"), countDistinct("day"))
                .orderBy(col("total").desc());
        assertThat(report.columns()).containsExactly("label", "total", "count(DISTINCT day)");
        assertThat(report.collectAsList()).containsExactly(Row.of("NORTH-x", 7L, 2L), Row.of("many", 5L, 1L));
    }

    @Test
    void aMistakeShowsAtTheCallThatMakesIt() {
        assertThatThrownBy(() -> sales.select("unit"))
                .hasMessageContaining("UNRESOLVED_COLUMN")
                .hasMessageContaining("`units`");
    }

    @Test
    void joinsTellTheirSidesApartByDataset() {
        Dataset<Row> totals = sales.groupBy("shop").agg(sum("units").as("units"));
        Dataset<Sale> own = sales.alias("own");
        assertThat(own.join(totals, "shop", "left_outer")
                        .select(totals.col("units").minus(own.col("units"))))
                .containsExactlyInAnyOrder(Row.of(4L), Row.of(0L), Row.of(3L));
    }

    @Test
    void windowsPivotsAndLambdas() {
        WindowSpec history = Window.partitionBy("shop").orderBy("day");
        assertThat(sales.select(
                        col("units"),
                        lag("units", 1).over(history),
                        sum("units").over(history.rowsBetween(-1, Window.currentRow()))))
                .containsExactlyInAnyOrder(Row.of(3, null, 3L), Row.of(4, 3, 7L), Row.of(5, null, 5L));
        assertThat(sales.groupBy("day")
                        .pivot("shop")
                        .sum("units")
                        .na()
                        .fill(0)
                        .orderBy("day")
                        .drop("day"))
                .containsExactly(Row.of(3L, 5L), Row.of(4L, 0L));
        assertThat(sales.select(aggregate(
                                transform(array(col("units"), lit(1)), x -> x.multiply(2)), lit(0), Column::plus))
                        .first())
                .isEqualTo(Row.of(8));
    }

    @Test
    void recordsSurviveAFile(@TempDir Path folder) {
        sales.write().mode("overwrite").partitionBy("shop").parquet(folder.toString());
        assertThat(spark.read().parquet(folder.toString()).as(Encoders.record(Sale.class)))
                .containsExactlyInAnyOrderElementsOf(SALES);
    }

    @Test
    void beansFindTheirColumnsByName() {
        Price price = spark.sql("SELECT 'tea' AS item, 0 AS other, 1.25 AS amount")
                .as(Encoders.bean(Price.class))
                .first();
        assertThat(price.getAmount()).isEqualByComparingTo("1.25");
        assertThat(spark.createDataFrame(List.of(price), Price.class).columns()).containsExactly("amount", "item");
        assertThatThrownBy(() -> sales.as(Encoders.bean(Price.class))).hasMessageContaining("UNRESOLVED_COLUMN");
    }

    @Test
    void typedOperationsTakePlainLambdas() {
        assertThat(sales.filter(sale -> sale.units() > 3).map(Sale::shop, Encoders.STRING()))
                .containsExactly("south", "north");
        assertThat(sales.flatMap(sale -> sale.tags().iterator(), Encoders.STRING())
                        .reduce((a, b) -> a + b))
                .isEqualTo("abc");
        assertThat(spark.range(10)
                        .mapPartitions(numbers -> List.of(numbers.next()).iterator(), Encoders.LONG()))
                .containsExactly(0L, 5L);
        assertThat(sales.groupByKey(Sale::shop, Encoders.STRING())
                        .mapGroups(
                                (shop, group) -> {
                                    long[] units = {0};
                                    group.forEachRemaining(sale -> units[0] += sale.units());
                                    return new Total(shop, units[0]);
                                },
                                Encoders.record(Total.class)))
                .containsExactlyInAnyOrder(new Total("north", 7), new Total("south", 5));
    }

    @Test
    void mapPartitionsSeesEachPartitionAndMayStopEarly() {
        assertThat(spark.range(10)
                        .filter("id < 3")
                        .mapPartitions(numbers -> List.of(numbers.hasNext()).iterator(), Encoders.BOOLEAN()))
                .containsExactly(true, false);
        assertThat(spark.range(Long.MAX_VALUE / 2)
                        .mapPartitions(numbers -> numbers, Encoders.LONG())
                        .limit(2))
                .containsExactly(0L, 1L);
    }

    @Test
    void joinWithPairsWholeObjects() {
        Dataset<Total> totals =
                spark.createDataset(List.of(new Total("north", 1), new Total("west", 9)), Encoders.record(Total.class));
        Dataset<Long> numbers = spark.range(2);
        assertThat(numbers.joinWith(totals, numbers.col("id").equalTo(totals.col("units")), "full"))
                .containsExactlyInAnyOrder(
                        new Tuple2<>(0L, null),
                        new Tuple2<>(1L, new Total("north", 1)),
                        new Tuple2<>(null, new Total("west", 9)));
    }

    @Test
    void theInputsOfAUnionRunSideBySide() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        CountDownLatch arrivals = new CountDownLatch(2);
        UserDefinedFunction meets = udf(
                (Long _) -> {
                    arrivals.countDown();
                    return arrivals.await(1, TimeUnit.MINUTES);
                },
                DataTypes.BooleanType);
        assertThat(spark.range(0, 1).union(spark.range(1, 2)).select(meets.apply(col("id"))))
                .containsExactly(Row.of(true), Row.of(true));
    }

    @Test
    void functionsFromLambdasRunInBothLanguages() {
        spark.udf().register("Twice", (String text) -> text == null ? null : text.repeat(2), DataTypes.StringType);
        assertThat(spark.sql("SELECT twice(s) FROM VALUES ('ab'), (NULL) AS t(s)"))
                .containsExactly(Row.of("abab"), Row.of((Object) null));
        UserDefinedFunction failing = udf(
                (Integer units) -> {
                    throw new IOException("no " + units);
                },
                DataTypes.IntegerType);
        assertThatThrownBy(
                        () -> sales.limit(1).select(failing.apply(col("units"))).collectAsList())
                .hasMessageContaining("FAILED_EXECUTE_UDF")
                .hasRootCauseMessage("no 3");
    }

    @Test
    void aValueOfTheWrongTypeIsRefused() {
        assertThatThrownBy(() -> spark.createDataFrame(
                        List.of(RowFactory.create("1")),
                        DataTypes.createStructType(
                                List.of(DataTypes.createStructField("n", DataTypes.IntegerType, true)))))
                .hasMessageContaining("INVALID_EXTERNAL_TYPE");
    }
}
