package dev.vonk.formats.text;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.type.Types;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The formats of text files, and what they ask of options and types.
public enum TextSyntax {
    CSV,
    JSON,
    XML,
    TEXT;

    /// By any of Spark's names for it.
    public static @Nullable TextSyntax named(String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "csv", "com.databricks.spark.csv" -> CSV;
            case "json", "org.apache.spark.sql.json" -> JSON;
            case "xml", "com.databricks.spark.xml" -> XML;
            case "text" -> TEXT;
            default -> null;
        };
    }

    static Charset charset(Options options) {
        String option = options.get("encoding") != null ? "encoding" : "charset";
        Charset charset = Charset.forName(options.get(option, "UTF-8"), null);
        if (charset == null || !charset.canEncode()) {
            throw options.invalid(option, "a character set, such as UTF-8, ISO-8859-1 or UTF-16");
        }
        return charset;
    }

    static String rowTag(Options options) {
        String tag = options.get("rowTag");
        if (tag == null) {
            throw VonkException.analysis(
                    "XML_ROW_TAG_MISSING", "XML files need the option rowTag: the name of a row's element.");
        } else if (tag.isEmpty() || tag.startsWith("<") || tag.endsWith(">")) {
            throw options.invalid("rowTag", "a name, without angle brackets");
        }
        return tag;
    }

    void checkTypes(List<Field> columns, boolean writing) {
        if (this == TEXT && (columns.size() > 1 || (writing && columns.isEmpty()))) {
            throw VonkException.analysis(
                    "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                    "A text file holds one column, not " + columns.size() + ".");
        }
        for (Field column : columns) {
            DataType type = column.type();
            boolean held = switch (this) {
                case CSV ->
                    !Types.isNested(type) && type != SimpleType.NULL && !(writing && type == SimpleType.VARIANT);
                case JSON, XML -> writing || Documents.hasTextKeys(type);
                case TEXT -> type instanceof StringType;
            };
            if (!held || Types.contains(type, SimpleType.CALENDAR_INTERVAL)) {
                throw VonkException.analysis(
                        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                        name() + " files cannot hold the column `" + column.name() + "`, which is " + type.sql() + ".");
            }
        }
    }
}
