package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.functions.type.Types;
import java.util.List;
import java.util.Locale;

/// The formats that hold a record on each line, and what they ask of options and types.
public enum TextSyntax {
    CSV,
    JSON;

    String lowerName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// Refuses the options and settings that would change Spark's result, in a read or a write, and that we lack.
    void checkOptions(FileOptions options) {
        options.get("lineSep", "extension", "singleVariantColumn").ifPresent(FileOptions.Choice::refuse);
        options.get("encoding", "charset")
                .filter(charset -> !charset.value().matches("(?i)utf-?8"))
                .ifPresent(FileOptions.Choice::refuse);
    }

    void checkTypes(List<Field> columns) {
        for (Field column : columns) {
            DataType type = column.type();
            if (Types.contains(type, SimpleType.CALENDAR_INTERVAL)
                    || (this == CSV
                            && (Types.isNested(type) || type == SimpleType.NULL || type == SimpleType.VARIANT))) {
                throw VonkException.analysis(
                        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                        name() + " files cannot hold the column `" + column.name() + "`, which is " + type.sql() + ".");
            }
        }
    }
}
