package dev.vonk.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaApiTest {
    @AutoClose
    private final SparkSession spark =
            SparkSession.builder().config("spark.sql.session.timeZone", "UTC").create();

    @Test
    void valuesHaveJavaTypes() {
        Row row = spark.sql(
                        "SELECT 1 AS i, 2L, 1.50, 'é', DATE '2024-02-29', TIMESTAMP '2024-01-01 00:00:01', array(1, NULL), named_struct('a', true) AS s, NULL")
                .collectAsList()
                .getFirst();
        assertThat(row.getInt(0)).isOne();
        assertThat(row.getLong(1)).isEqualTo(2);
        assertThat(row.getDecimal(2)).isEqualTo(new BigDecimal("1.50"));
        assertThat(row.getString(3)).isEqualTo("é");
        assertThat(row.getLocalDate(4)).isEqualTo(LocalDate.of(2024, 2, 29));
        assertThat(row.getInstant(5)).isEqualTo(Instant.parse("2024-01-01T00:00:01Z"));
        assertThat(row.get(6)).isEqualTo(Arrays.asList(1, null));
        assertThat(row.<Row>getAs("s").getBoolean(0)).isTrue();
        assertThatThrownBy(() -> row.getInt(8)).hasMessageContaining("ROW_VALUE_IS_NULL");
    }

    @Test
    void viewsBelongToTheirSession() {
        spark.sql("SELECT id FROM range(5)").createOrReplaceTempView("numbers");
        assertThat(spark.table("numbers").count()).isEqualTo(5);
        try (SparkSession other = SparkSession.builder().create()) {
            assertThatThrownBy(() -> other.table("numbers"))
                    .isInstanceOf(VonkException.class)
                    .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
        }
    }

    @Test
    void aProgramNeedsNoFlagAndSeesNoWarning(@TempDir Path folder) throws Exception {
        try (Engine engine = new Engine(Settings.DEFAULTS)) {
            Relation rows = new Relation.Range(0, 1000, 1, 2);
            engine.newSession()
                    .run(
                            new Command.Write(
                                    rows, "parquet", folder + "/numbers", Command.SaveMode.APPEND, List.of(), Map.of()),
                            new Job());
        }
        Files.writeString(folder.resolve("Sum.java"), """
                void main() {
                    try (var spark = dev.vonk.sql.SparkSession.builder().getOrCreate()) {
                        for (var row : spark.sql("SELECT sum(id) FROM parquet.`numbers`")) {
                            IO.println(row.getLong(0));
                        }
                    }
                }
                """);
        String classPath = System.getProperty("java.class.path");
        Process process = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java", "-cp", classPath, "Sum.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEqualTo("499500\n");
        assertThat(classPath).doesNotContain("org/apache/spark", "org/scala-lang", "org/apache/hadoop");
    }

    @Test
    void jsonGoesToRowsAndBack() {
        Dataset<Row> texts = spark.sql("SELECT '{a: 1, v: {\"b\": [2]}}' AS text");
        DataType schema =
                DataTypes.createStructType(List.of(DataTypes.createStructField("v", DataTypes.VariantType, true)));
        Dataset<Row> parsed = texts.select(functions
                        .from_json(functions.col("text"), schema, Map.of("allowUnquotedFieldNames", "true"))
                        .as("r"))
                .select("r.v");
        assertThat(parsed.first().get(0)).isInstanceOf(VariantVal.class).hasToString("{\"b\":[2]}");
        assertThat(parsed.toJSON().first()).isEqualTo("{\"v\":{\"b\":[2]}}");
    }

    @ParameterizedTest
    @CsvSource({"true, , false", "false, , ", "true, true, ", "false, false, false"})
    void nullInAnEmptyListFollowsItsSettingBeforeAnsi(String ansi, String legacy, Boolean expected) {
        try (SparkSession own =
                SparkSession.builder().config("spark.sql.ansi.enabled", ansi).create()) {
            if (legacy != null) {
                own.sql("SET spark.sql.legacy.nullInEmptyListBehavior=" + legacy);
            }
            Dataset<Row> rows = own.sql("SELECT nullif(id, 0) AS a FROM range(1)");
            assertThat(rows.select(rows.col("a").isin()).first().get(0)).isEqualTo(expected);
        }
    }
}
