package dev.vonk.engine.command;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Builds the small tables that commands answer with.
public final class Answers {
    public static final Relation NO_ROWS = new Relation.Local(new StructType(List.of()), List.of());

    private Answers() {}

    public static Field text(String name) {
        return new Field(name, StringType.STRING, false);
    }

    public static Field optionalText(String name) {
        return new Field(name, StringType.STRING, true);
    }

    public static Field flag(String name) {
        return new Field(name, SimpleType.BOOLEAN, false);
    }

    /// Takes `String`s for strings.
    public static List<@Nullable Object> row(@Nullable Object... cells) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object cell : cells) {
            values.add(cell instanceof String text ? Bytes.of(text) : cell);
        }
        return values;
    }

    public static Relation table(List<Field> fields, Stream<List<@Nullable Object>> rows) {
        return Relation.Local.of(new StructType(fields), rows.toList());
    }

    static Relation column(String name, Stream<String> values) {
        return table(List.of(text(name)), values.map(value -> row(value)));
    }
}
