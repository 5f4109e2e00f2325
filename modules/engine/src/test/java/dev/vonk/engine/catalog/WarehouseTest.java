package dev.vonk.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.type.Names;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What the catalog does to the folders around it.
class WarehouseTest {
    @TempDir
    Path outside;

    private Path folder;
    private Warehouse warehouse;

    @BeforeEach
    void open() {
        folder = outside.resolve("warehouse");
        warehouse = new Warehouse(folder);
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void theFolderIsMadeOnlyWhenSomethingIsStored() {
        warehouse.run(
                "SHOW TABLES",
                "SHOW DATABASES",
                "CREATE TEMP VIEW v AS SELECT 1",
                "DROP TABLE IF EXISTS t",
                "DROP DATABASE IF EXISTS d",
                "USE default");
        assertThat(folder).doesNotExist();
    }

    @Test
    void aWarehouseThatWasMovedOpensWhole() throws IOException {
        warehouse.run(
                "CREATE DATABASE d",
                "CREATE TABLE d.t (c CHAR(2) COMMENT 'é\\n= #', k INT) PARTITIONED BY (k)",
                "INSERT INTO d.t VALUES ('a', 1)",
                "ALTER TABLE d.t ADD COLUMN n INT DEFAULT 5",
                "CREATE VIEW v AS SELECT concat(c, n, k) AS text FROM d.t");
        List<String> definition = warehouse.rows("SHOW CREATE TABLE d.t");
        try (Warehouse moved = new Warehouse(Files.move(folder, outside.resolve("moved")))) {
            assertThat(moved.rows("SELECT * FROM v")).containsExactly("a 51");
            assertThat(moved.rows("SHOW CREATE TABLE d.t")).isEqualTo(definition);
        }
    }

    /// These files are format 1, as docs/catalog.md has it, and must open for good. A kill has cut a rename short.
    @Test
    void formatOneOpensAndItsJournalIsFinished() throws IOException {
        warehouse.run("INSERT OVERWRITE DIRECTORY '" + folder + "/old/k=1' USING parquet SELECT 'a' AS c");
        store("format.properties", "version=1");
        store("databases/default/tables/old.properties", "kind=MANAGED");
        store("prepared-1", """
                kind=MANAGED
                created=2026-01-01T00:00:00Z
                provider=parquet
                location=t
                column=2
                column.0.name=c
                column.0.type="string"
                column.0.lengths=CHAR(2)
                column.1.name=k
                column.1.type="integer"
                column.1.lengths=
                partitionBy=1
                partitionBy.0.text=k
                clusterBy=0
                bucketBy=0
                sortBy=0
                buckets=0
                partition=1
                partition.0.value=1
                partition.0.value.0.text=1
                """);
        store("databases/default/tables/v.properties", """
                kind=VIEW
                created=2026-01-01T00:00:00Z
                sql=SELECT c || k AS text FROM t
                database=default
                binding=COMPENSATION
                column=1
                column.0.name=text
                column.0.type="string"
                column.0.lengths=
                queryColumn=1
                queryColumn.0.text=text
                """);
        store("journal", """
                step=3
                step.0.path=old
                step.0.to=t
                step.1.path=.vonk-catalog/prepared-1
                step.1.to=.vonk-catalog/databases/default/tables/t.properties
                step.2.path=.vonk-catalog/databases/default/tables/old.properties
                """);
        assertThat(warehouse.rows("SHOW TABLES")).containsExactly("default t false", "default v false");
        assertThat(warehouse.rows("SELECT * FROM v")).containsExactly("a 1");
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
        store("format.properties", "version=2");
        for (String sql : List.of("SHOW TABLES", "SELECT * FROM t", "CREATE DATABASE d")) {
            assertThatThrownBy(() -> warehouse.run(sql)).hasMessageContaining("format version 2");
        }
        assertThat(folder.resolve(WarehouseMetastore.FOLDER).resolve("databases"))
                .doesNotExist();
    }

    @Test
    void aDamagedFileIsNamed() throws IOException {
        warehouse.run("CREATE TABLE t (a INT)");
        store("databases/default/tables/t.properties", "kind=MANAGED");
        assertThatThrownBy(() -> warehouse.run("SELECT * FROM t")).hasMessageContaining("t.properties is damaged");
    }

    @Test
    void noNameLeadsOutOfTheWarehouse() throws IOException {
        warehouse.run("CREATE TABLE t (a INT, `../..` STRING) PARTITIONED BY (`../..`)");
        for (String name : List.of(
                "`../up`", "`..`", "`" + outside + "/there`", "`a/b`", "`.vonk-catalog`", "``", "x".repeat(300))) {
            for (String sql : List.of(
                    "CREATE DATABASE %s",
                    "CREATE TABLE %s AS SELECT 1 AS a", "CREATE VIEW %s AS SELECT 1", "ALTER TABLE t RENAME TO %s")) {
                assertThatThrownBy(() -> warehouse.run(sql.formatted(name)))
                        .hasMessageContaining("INVALID_SCHEMA_OR_RELATION_NAME");
            }
            warehouse.run("DROP TABLE IF EXISTS " + name, "DROP DATABASE IF EXISTS " + name + " CASCADE");
        }
        warehouse.run("INSERT INTO t PARTITION (`../..` = '../../../x') VALUES (1)", "INSERT INTO t VALUES (2, '/')");
        assertThat(warehouse.rows("SELECT * FROM t ORDER BY a")).containsExactly("1 ../../../x", "2 /");
        try (Stream<Path> files = Files.list(outside)) {
            assertThat(files).containsExactly(folder);
        }
        assertThatThrownBy(() -> warehouse.run("CREATE TABLE u (a INT) LOCATION '" + outside + "'"))
                .hasMessageContaining("holds the catalog");
    }

    @Property(tries = 25, seed = "1")
    void anyTextCanNameAPartition(
            @ForAll
                    @StringLength(min = 1, max = 8)
                    @Chars({'.', '/', '%', '2', 'F', '=', '*', '\\', '\'', ' ', '{', '_'})
                    String text)
            throws IOException {
        Path own = Files.createTempDirectory("warehouse");
        try (Warehouse fresh = new Warehouse(own)) {
            String value = Names.literal(text);
            fresh.run(
                    "CREATE TABLE t (a INT, k STRING) PARTITIONED BY (k)",
                    "INSERT INTO t VALUES (1, " + value + ")",
                    "INSERT INTO t PARTITION (k = " + value + ") VALUES (2)");
            assertThat(fresh.rows("SELECT sum(a) FROM t WHERE k = " + value)).containsExactly("3");
            fresh.run("ALTER TABLE t DROP PARTITION (k = " + value + ")", "MSCK REPAIR TABLE t");
            assertThat(fresh.rows("SHOW PARTITIONS t")).isEmpty();
        } finally {
            Location.of(own).delete();
        }
    }

    @Test
    void filesThatAreNotATablesOwnAreNeverDeleted() {
        List<Path> kept =
                List.of(folder.resolve("d.db/inside"), outside.resolve("partition"), outside.resolve("pointed"));
        kept.forEach(path -> warehouse.run("INSERT OVERWRITE DIRECTORY '" + path + "' USING parquet SELECT 1 AS a"));
        warehouse.run(
                "CREATE DATABASE d",
                "USE d",
                "CREATE TABLE e LOCATION 'inside'",
                "CREATE TABLE p (a INT, k INT) PARTITIONED BY (k)",
                "ALTER TABLE p ADD PARTITION (k = 1) LOCATION '" + kept.get(1) + "'",
                "CREATE TABLE m (a INT)",
                "ALTER TABLE m SET LOCATION '" + kept.get(2) + "'");
        assertThat(warehouse.rows("SELECT * FROM e, p, m")).containsExactly("1 1 1 1");
        for (String table : List.of("e", "p", "m")) {
            assertThatThrownBy(() -> warehouse.run("TRUNCATE TABLE " + table))
                    .hasMessageContaining("CANNOT_TRUNCATE_EXTERNAL_TABLE");
        }
        assertThatThrownBy(() -> warehouse.run("CREATE TABLE inside (a INT)"))
                .hasMessageContaining("LOCATION_ALREADY_EXISTS");
        warehouse.run("INSERT OVERWRITE p VALUES (2, 2)", "DROP DATABASE d CASCADE");
        assertThat(folder.resolve("d.db/p")).doesNotExist();
        kept.forEach(path -> assertThat(warehouse.rows("SELECT * FROM parquet.`" + path + "`"))
                .containsExactly("1"));
    }

    @Test
    void aWriteThatFailsLeavesTheOldRows() {
        warehouse.run("CREATE TABLE t AS SELECT 1 AS a");
        String failing = "SELECT 1 DIV (id - 5000) AS a FROM range(9000)";
        assertThatThrownBy(() -> warehouse.run("INSERT OVERWRITE t " + failing)).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> warehouse.replace("t", failing)).hasMessageContaining("DIVIDE_BY_ZERO");
        warehouse.run("INSERT OVERWRITE t SELECT a + 1 FROM t");
        warehouse.replace("t", "SELECT a, 'new' AS b FROM t");
        assertThat(warehouse.rows("SELECT * FROM t")).containsExactly("2 new");
    }

    @Test
    void aCachedTableStaysCurrentAndPadded() {
        warehouse.run("CREATE TABLE t (c CHAR(3))", "INSERT INTO t VALUES ('a')", "CACHE TABLE t");
        assertThat(warehouse.rows("SELECT count(*) FROM t WHERE c = 'a'")).containsExactly("1");
        warehouse.run("INSERT INTO t VALUES ('a ')");
        assertThat(warehouse.rows("SELECT count(*) FROM t WHERE c = 'a'")).containsExactly("2");
    }

    @Test
    void describeExtendedTellsWhereATableIsAndHidesSecrets() {
        warehouse.run(
                "CREATE TABLE t (a DECIMAL(5, 2), k INT) PARTITIONED BY (k) TBLPROPERTIES (password = 'hunter2')",
                "ALTER TABLE t ADD PARTITION (k = 1)");
        assertThat(warehouse.rows("DESCRIBE EXTENDED t"))
                .contains(
                        "Type MANAGED",
                        "Location file:" + folder + "/t",
                        "Table Properties [password=*********(redacted)]");
        assertThat(warehouse.rows("DESCRIBE EXTENDED t PARTITION (k = 1)"))
                .contains("Location file:" + folder + "/t/k=1");
        assertThat(warehouse.rows("SHOW TABLE EXTENDED LIKE 't'").getFirst())
                .contains("Partition Columns: [`k`]\nSchema: root\n |-- a: decimal(5,2)");
        assertThat(warehouse.rows("DESCRIBE EXTENDED t AS JSON").getFirst())
                .contains(
                        "{\"name\":\"a\",\"type\":{\"name\":\"decimal\",\"precision\":5,\"scale\":2},\"nullable\":true}",
                        "\"partition_columns\":[\"k\"]")
                .doesNotContain("hunter2");
    }

    private void store(String name, String text) throws IOException {
        Path file = folder.resolve(WarehouseMetastore.FOLDER).resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
