package dev.vonk.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.syntax.SqlParser;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldCommentsTest {
    private static final String COLUMNS = "a INT COMMENT 'top', s STRUCT<x: INT COMMENT 'it\\'s \"x\"'>";

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void commentsFollowTheirFields(String format, @TempDir Path folder) {
        try (SparkSession spark = SparkSession.builder()
                .config("spark.sql.warehouse.dir", folder.toString())
                .create()) {
            spark.sql("CREATE TABLE declared (" + COLUMNS + ") USING " + format);
            spark.createDataFrame(List.of(), SqlParser.schema(COLUMNS))
                    .write()
                    .format(format)
                    .saveAsTable("saved");
            for (String table : List.of("declared", "saved")) {
                spark.sql("INSERT INTO " + table + " VALUES (1, struct(2))");
                assertThat(comments(spark.sql("SELECT a, a AS b, s.x, s.* FROM " + table)
                                .schema()))
                        .containsExactly("top", "top", "it's \"x\"", "it's \"x\"");
                assertThat(spark.sql("DESCRIBE " + table).first().getString(2)).isEqualTo("top");
                assertThat(spark.sql("SHOW CREATE TABLE " + table).first().getString(0))
                        .contains(COLUMNS.split(", "));
            }
            spark.sql("CREATE VIEW seen (p COMMENT 'own') AS SELECT a FROM declared");
            assertThat(comments(spark.table("seen").schema())).containsExactly("own");
            spark.sql("ALTER TABLE declared ALTER COLUMN a COMMENT 'new'");
            assertThat(comments(spark.table("declared").select("a").schema())).containsExactly("new");
        }
    }

    private static List<String> comments(StructType schema) {
        return schema.fields().stream().map(Field::comment).toList();
    }
}
