package dev.vonk.functions.document;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.RecordReader.Outcome;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;

/// What becomes of a bad record.
///
/// @param corruptField the position of the field that gets its text, or -1. Readers leave that field alone.
public record ParseMode(boolean failsFast, boolean drops, int corruptField) {
    public static final String ADVICE = " With the mode PERMISSIVE it gives NULLs instead.";

    /// As [#of], for a function, which has a result for every row.
    public static ParseMode ofFunction(Options options, DataType type) {
        ParseMode mode = of(options, type);
        if (mode.drops) {
            throw VonkException.analysis(
                    "PARSE_MODE_UNSUPPORTED", "A function cannot drop rows: the mode is PERMISSIVE or FAILFAST.");
        }
        return mode;
    }

    /// As in Spark, a mode that does not exist is PERMISSIVE.
    public static ParseMode of(Options options, DataType type) {
        String mode = options.get("mode", "PERMISSIVE");
        String name = corruptName(options);
        int field = type instanceof StructType struct ? struct.names().indexOf(name) : -1;
        if (field >= 0 && !(Types.members(type).get(field).type() instanceof StringType)) {
            throw VonkException.analysis(
                    "INVALID_CORRUPT_RECORD_TYPE",
                    "`" + name + "` gets the text of bad records, so it must be a STRING.");
        }
        if (options.singleVariant() != null && type instanceof StructType struct) {
            for (int i = 0; i < struct.fields().size(); i++) {
                if (i != field
                        && (i != firstField(struct, field) || struct.types().get(i) != SimpleType.VARIANT)) {
                    throw VonkException.analysis(
                            "INVALID_SINGLE_VARIANT_COLUMN",
                            "With singleVariantColumn, a schema has one VARIANT column, and perhaps `" + name + "`.");
                }
            }
        }
        return new ParseMode(mode.equalsIgnoreCase("FAILFAST"), mode.equalsIgnoreCase("DROPMALFORMED"), field);
    }

    /// The first field that is not the one of corrupt records, or -1.
    public static int firstField(StructType type, int corruptField) {
        int field = corruptField == 0 ? 1 : 0;
        return field < type.fields().size() ? field : -1;
    }

    public static String corruptName(Options options) {
        return options.get("columnNameOfCorruptRecord", "_corrupt_record");
    }

    public void read(RecordReader reader, Text record, Sink out, int row) {
        Outcome outcome = reader.read(record, out, row);
        if (outcome == Outcome.WHOLE || outcome == Outcome.BLANK) {
            return;
        } else if (failsFast) {
            throw malformed(record.toString(), reader.problem(), ADVICE);
        } else if (outcome == Outcome.FAILED && out.type() instanceof StructType) {
            out.beginStruct(row);
        } else if (outcome == Outcome.FAILED) {
            out.setNull(row);
        }
        // An empty line of CSV lacks its values, but Spark keeps no text for it.
        if (corruptField >= 0 && (record.length() > 0 || outcome == Outcome.FAILED)) {
            out.member(corruptField).setBytes(row, record);
        }
    }

    public static VonkException malformed(String record, String problem, String advice) {
        return VonkException.execution(
                "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
                "The record " + excerpt(record) + " is malformed: " + problem.replaceFirst("\\.$", "") + "." + advice,
                null);
    }

    /// As much of a text as a message has room for.
    public static String excerpt(String text) {
        return text.length() <= 200 ? text : text.substring(0, 200) + "...";
    }
}
