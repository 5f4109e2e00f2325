package dev.vonk.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltaTableTest {
    private final SparkSession spark = SparkSession.builder().getOrCreate();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        spark.close();
    }

    @Test
    void buildsChangesAndMaintainsATable() {
        String path = folder.toString();
        assertThat(DeltaTable.isDeltaTable(spark, path)).isFalse();
        DeltaTable table = DeltaTable.create(spark)
                .location(path)
                .addColumn("id", "BIGINT", false)
                .addColumn(DeltaTable.columnBuilder("twice")
                        .dataType("BIGINT")
                        .generatedAlwaysAs("id * 2")
                        .build())
                .clusterBy("id")
                .execute();
        spark.range(4).write().mode("append").save(path);
        table.delete("id = 0");
        table.updateExpr("id = 1", Map.of("id", "10"));
        table.as("t")
                .merge(spark.range(3, 5).as("s"), "t.id = s.id")
                .whenMatched()
                .delete()
                .whenNotMatched()
                .insertExpr(Map.of("id", "s.id"))
                .execute();
        table.optimize().executeCompaction();
        assertThat(column(table.toDF(), "twice")).containsExactlyInAnyOrder(4L, 8L, 20L);
        table.restoreToVersion(2);
        assertThat(column(DeltaTable.forPath(spark, path).toDF(), "id")).containsExactlyInAnyOrder(1L, 2L, 3L);
        assertThat(column(table.history(3), "operation")).containsExactly("RESTORE", "OPTIMIZE", "MERGE");
        assertThatThrownBy(() -> table.vacuum(1)).hasMessageContaining("DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT");
        assertThatThrownBy(() -> table.vacuum(Double.NaN))
                .hasMessageContaining("DELTA_VACUUM_RETENTION_PERIOD_NEGATIVE");
    }

    @Test
    void mergesADatasetIntoATable() {
        spark.range(4).write().save(folder.toString());
        Dataset<Row> source = spark.sql("SELECT id AS key FROM VALUES (0), (1), (7) AS s(id)");
        source.mergeInto("delta.`" + folder + "`", functions.expr("id = key"))
                .whenMatched(functions.expr("key = 0"))
                .delete()
                .whenMatched()
                .update(Map.of("id", functions.expr("key + 10")))
                .whenNotMatched()
                .insert(Map.of("id", source.col("key")))
                .whenNotMatchedBySource(functions.expr("id > 2"))
                .delete()
                .merge();
        assertThat(column(spark.read().load(folder.toString()), "id")).containsExactlyInAnyOrder(2L, 7L, 11L);
    }

    @Test
    void convertsUpgradesAndClones() {
        spark.range(3).write().parquet(folder + "/plain");
        DeltaTable table = DeltaTable.convertToDelta(spark, "parquet.`" + folder + "/plain`");
        table.upgradeTableProtocol(1, 3);
        DeltaTable twin = table.clone(folder + "/twin", true, false, Map.of());
        assertThat(column(twin.detail(), "minWriterVersion")).containsExactly(3);
        assertThat(column(twin.toDF(), "id")).containsExactlyInAnyOrder(0L, 1L, 2L);
    }

    private static List<Object> column(Dataset<Row> rows, String name) {
        return rows.select(name).collectAsList().stream()
                .<Object>map(row -> row.get(0))
                .toList();
    }
}
