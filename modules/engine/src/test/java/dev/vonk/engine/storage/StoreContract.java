package dev.vonk.engine.storage;

import static dev.vonk.sql.functions.bucket;
import static dev.vonk.sql.functions.col;
import static dev.vonk.sql.functions.lit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.vonk.data.Settings;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import dev.vonk.sql.DataFrameWriter;
import dev.vonk.sql.Dataset;
import dev.vonk.sql.SparkSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What holds for folders of files in every store.
abstract class StoreContract {
    @TempDir
    Path temporary;

    Map<String, String> settings;
    SparkSession spark;
    String folder;

    /// A folder that tests may fill.
    abstract String root();

    abstract Map<String, String> access();

    @BeforeEach
    void start() {
        settings = new HashMap<>(access());
        settings.put("spark.sql.warehouse.dir", temporary.resolve("warehouse").toString());
        settings.put("spark.vonk.cache.directory", temporary.resolve("cache").toString());
        settings.put("spark.sql.sources.default", "parquet");
        spark = session(Map.of());
        folder = root() + "/" + UUID.randomUUID();
    }

    @AfterEach
    void stop() {
        spark.close();
    }

    SparkSession session(Map<String, String> more) {
        SparkSession.Builder builder = SparkSession.builder();
        settings.forEach(builder::config);
        more.forEach(builder::config);
        return builder.create();
    }

    Location location(String relative) {
        return Location.of(folder, Map.of(), new Settings(settings)).resolve(relative);
    }

    static List<String> rows(Dataset<?> rows) {
        return rows.toDF().collectAsList().stream()
                .map(Object::toString)
                .sorted()
                .toList();
    }

    List<String> rows(String sql) {
        return rows(spark.sql(sql));
    }

    /// The ids, each with its half as `p`.
    DataFrameWriter writer(int from, int to) {
        return spark.range(from, to).selectExpr("id", "id div 2 AS p").write();
    }

    /// At any depth, hidden ones too, with write ids left out.
    List<String> files(String relative) throws IOException {
        List<String> files = new ArrayList<>();
        for (FileStatus child : location(relative).status() == null
                ? List.<FileStatus>of()
                : location(relative).list()) {
            String path = child.location().relativeTo(location(""));
            files.addAll(child.isFolder() ? files(path) : List.of(path.replaceAll("part-.*", "part")));
        }
        return files;
    }

    private void assumeAtomicCommits() throws IOException {
        assumeThat(location("x").canPutIfAbsent())
                .as("the store can put if absent")
                .isTrue();
    }

    List<String> ids() {
        return rows("SELECT id FROM parquet.`" + folder + "`");
    }

    /// With 40 files, only tasks look into them.
    @ParameterizedTest
    @CsvSource({"1, true", "1, false", "40, true"})
    void aViewNeverAnswersFromWhatAFileNoLongerHolds(int files, boolean replaced) throws IOException {
        spark.sql("FROM range(80)").repartition(files).write().parquet(folder + "/old");
        spark.range(1000, 1002).repartition(1).write().parquet(folder + "/new");
        Dataset<?> frame = spark.read().parquet(folder + "/old");
        frame.createOrReplaceTempView("v");
        // From cached columns, from footers alone, and with every file ruled out.
        Map<String, String> answers = Map.of(
                "SELECT sum(id) FROM v", "[3160]",
                "SELECT count(*) FROM v", "[80]",
                "SELECT max(id) FROM v", "[79]",
                "SELECT sum(id) FROM v WHERE id >= 1000", "[null]");
        for (int run = 0; run < (files == 1 ? 3 : 1); run++) {
            answers.forEach((query, answer) -> assertThat(rows(query)).containsExactly(answer));
        }
        Location file = firstParquetFile("old");
        if (replaced) {
            file.put(firstParquetFile("new").readAll());
        } else {
            file.delete();
        }
        String cause = replaced ? "changed after it was listed" : "removed after it was listed";
        for (String query : answers.keySet()) {
            assertThatThrownBy(() -> rows(query), query).hasMessageContainingAll(file.name(), cause);
        }
        if (replaced) {
            // A DataFrame lists its files for each action.
            assertThat(rows(frame.selectExpr("max(id)"))).containsExactly("[1001]");
        }
    }

    private Location firstParquetFile(String relative) throws IOException {
        return location(relative).list().stream()
                .filter(file -> file.name().endsWith(".parquet"))
                .findFirst()
                .orElseThrow()
                .location();
    }

    /// The files are large enough for their schemas to be remembered, and the new one is as long as the old.
    @ParameterizedTest
    @CsvSource({"csv, 1, x", "json, {\"_c0\":123}, {\"_c0\":\"x\"}"})
    void aReplacedTextFileHasItsSchemaInferredAgain(String format, String number, String word) throws IOException {
        String padding =
                " ".repeat(format.equals("csv") ? 0 : 500) + (format.equals("csv") ? "," + "y".repeat(500) : "");
        for (String line : List.of(number, word)) {
            location("data").put((line + padding + "\n").repeat(2200).getBytes(UTF_8));
            Dataset<?> read =
                    spark.read().format(format).option("inferSchema", true).load(folder + "/data");
            assertThat(rows(read.selectExpr("typeof(_c0) = 'string'").limit(1)))
                    .containsExactly("[" + line.equals(word) + "]");
        }
    }

    @Test
    void rivalsAppendToADeltaTable() throws IOException {
        assumeAtomicCommits();
        String table = "delta.`" + folder + "`";
        writer(0, 2)
                .format("delta")
                .partitionBy("p")
                .option("delta.checkpointInterval", 3)
                .save(folder);
        // Other settings give a remote table a log of its own in this process, as another process would have.
        try (SparkSession rival = session(Map.of("fs.rival", "true"))) {
            IntStream.range(2, 6)
                    .parallel()
                    .forEach(id ->
                            (id % 2 == 0 ? spark : rival).sql("INSERT INTO " + table + " VALUES (" + id + ", 7)"));
        }
        try (SparkSession reader = session(Map.of("fs.reader", "true"))) {
            assertThat(rows(reader.sql("SELECT count(*), sum(id), sum(p) FROM " + table)))
                    .containsExactly("[6,15,28]");
        }
        assertThat(rows("SELECT id FROM " + table + " VERSION AS OF 0")).containsExactly("[0]", "[1]");
    }

    @Test
    void everySaveModeDoesAsItSays() throws IOException {
        writer(0, 3).partitionBy("p").parquet(folder);
        assertThatThrownBy(() -> writer(7, 8).parquet(folder)).hasMessageContaining("PATH_ALREADY_EXISTS");
        writer(7, 8).mode("ignore").parquet(folder);
        writer(4, 5).mode("append").partitionBy("p").parquet(folder);
        assertThat(ids()).containsExactly("[0]", "[1]", "[2]", "[4]");
        writer(3, 4)
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .partitionBy("p")
                .parquet(folder);
        assertThat(ids()).containsExactly("[0]", "[1]", "[3]", "[4]");
        writer(8, 9).mode("overwrite").partitionBy("p").parquet(folder);
        assertThat(ids()).containsExactly("[8]");
        assertThat(files("")).containsOnly("_SUCCESS", "p=4/part");
    }

    @Test
    void aFailedOverwriteLeavesTheOldRows() throws IOException {
        writer(0, 2).parquet(folder);
        List<String> before = files("");
        assertThatThrownBy(() -> spark.sql(
                                "SELECT if(id < 9000, id, raise_error('midway')) AS id FROM range(0, 10000, 1, 4)")
                        .write()
                        .mode("overwrite")
                        .option("maxRecordsPerFile", 2000)
                        .parquet(folder))
                .hasMessageContaining("midway");
        assertThat(ids()).containsExactly("[0]", "[1]");
        assertThat(files("")).filteredOn(file -> !file.startsWith(".")).isEqualTo(before);
    }

    @Test
    void awkwardValuesNameFoldersAndGlobsFindThem() {
        String values = "SELECT * FROM VALUES (1, 'a b:c'), (2, '50%/x+y'), (3, '[*]'), (4, NULL) AS t(id, p)";
        for (String format : List.of("parquet", "json")) {
            spark.sql(values).write().format(format).partitionBy("p").save(folder + "/" + format);
            assertThat(rows(spark.read().format(format).load(folder + "/" + format)))
                    .isEqualTo(rows(values));
        }
        assertThat(rows(spark.read().option("basePath", folder + "/parquet").parquet(folder + "/par*/p={a,5}*")))
                .containsExactly("[1,a b:c]", "[2,50%/x+y]");
        assertThatThrownBy(() -> spark.read().parquet(folder + "/none*").count())
                .hasMessageContaining("PATH_NOT_FOUND");
    }

    @Test
    void largeFilesReadBackWhole() {
        String query = "SELECT id, xxhash64(id) AS a, md5(string(id)) AS b FROM range(0, 200000, 1, 1)";
        String[] summary = {"count(*)", "bit_xor(a)", "bit_xor(xxhash64(id, b))"};
        for (String format : List.of("parquet", "json")) {
            spark.sql(query).write().format(format).save(folder + "/" + format);
            assertThat(rows(spark.read()
                            .format(format)
                            .load(folder + "/" + format)
                            .selectExpr(summary)))
                    .isEqualTo(rows(spark.sql(query).selectExpr(summary)));
        }
    }

    @Test
    void aTableSeesWhatOthersAddReplaceAndRemove() throws IOException {
        location("a.csv").put("1\n".getBytes(UTF_8));
        spark.sql("CREATE TABLE t (n INT) USING csv LOCATION '" + folder + "'");
        assertThat(rows("FROM t")).containsExactly("[1]");
        location("a.csv").put("2\n".getBytes(UTF_8));
        assertThat(rows("FROM t")).containsExactly("[2]");
        location("b.csv").put("3\n".getBytes(UTF_8));
        assertThat(rows("FROM t")).containsExactly("[2]", "[3]");
        location("a.csv").delete();
        assertThat(rows("FROM t")).containsExactly("[3]");
    }

    @Test
    void managedTablesLiveInTheirDatabasesFolder() throws IOException {
        spark.sql("CREATE DATABASE far LOCATION '" + folder + "'");
        writer(0, 4).partitionBy("p").saveAsTable("far.t");
        spark.sql("INSERT OVERWRITE far.t PARTITION (p = 1) VALUES (9)");
        try (SparkSession later = session(Map.of())) {
            assertThat(rows(later.table("far.t"))).containsExactly("[0,0]", "[1,0]", "[9,1]");
        }
        writer(6, 7).mode("overwrite").saveAsTable("far.t");
        assertThat(rows("FROM far.t")).containsExactly("[6,3]");
        spark.sql("DROP TABLE far.t");
        assertThat(files("t")).isEmpty();
        writer(0, 1).saveAsTable("far.t");
    }

    @Test
    void oneOfManyPutsWins() throws IOException {
        Location file = location("log/0.json");
        assumeAtomicCommits();
        List<Boolean> won = Parallel.map(
                false,
                IntStream.range(0, 8).boxed().toList(),
                racer -> file.putIfAbsent(new byte[] {racer.byteValue()}));
        assertThat(won).containsOnlyOnce(true);
        assertThat(file.readAll()).containsExactly(won.indexOf(true));
        assertThat(file.parent().list()).hasSize(1);
    }

    @Test
    void ofRacingWritesOneCreatesAndOneOverwrites() throws IOException {
        assumeAtomicCommits();
        for (String mode : List.of("ignore", "overwrite")) {
            Parallel.forEach(
                    false,
                    List.of(0, 4, 8),
                    from -> writer(from, from + 4).mode(mode).partitionBy("p").parquet(folder));
            assertThat(rows("SELECT count(*), max(id) - min(id) FROM parquet.`" + folder + "`"))
                    .containsExactly("[4,3]");
        }
    }

    @Test
    void aDeltaTableTakesRacingAppendsOrIsRefused() throws IOException {
        if (!location("x").canPutIfAbsent()) {
            assertThatThrownBy(() -> writer(0, 1).format("delta").save(folder)).hasMessageContaining("atomic");
            return;
        }
        writer(0, 1).format("delta").partitionBy("p").save(folder);
        Parallel.forEach(
                false,
                List.of(1, 2, 3),
                id -> writer(id, id + 1).format("delta").mode("append").save(folder));
        assertThat(rows(spark.read().format("delta").load(folder))).containsExactly("[0,0]", "[1,0]", "[2,1]", "[3,1]");
    }

    @Test
    void writeToCreatesAppendsAndOverwrites() {
        spark.sql("SELECT 1 AS id, 1 AS p")
                .writeTo("t")
                .option("path", folder)
                .partitionedBy(col("p"), bucket(4, col("id")))
                .create();
        spark.sql("SELECT 2 AS p, 2 AS id").writeTo("t").append();
        spark.sql("SELECT 3 AS id, 2 AS p").writeTo("t").overwritePartitions();
        assertThat(rows("FROM t")).containsExactly("[1,1]", "[3,2]");
        spark.sql("SELECT 4 AS id, 4 AS p").writeTo("t").overwrite(lit(true));
        assertThat(rows("SELECT *, input_file_name() LIKE '%\\_00002.c000.%' FROM t"))
                .containsExactly("[4,4,true]");
    }
}
