package dev.vonk.functions.avro;

import dev.vonk.functions.document.Options;

/// The options that decide how Avro's types and fields correspond to Spark's.
///
/// @param stableUnionNames whether the members of a union are named after their types, and not numbered
/// @param recursionDepth how many times a record may occur within itself, or less than 1 to refuse such a record
public record AvroOptions(
        boolean stableUnionNames, String unionPrefix, int recursionDepth, boolean byPosition, boolean caseSensitive) {
    private static final String DEPTH = "recursiveFieldMaxDepth";
    private static final int DEEPEST_RECURSION = 15;

    public static AvroOptions of(Options options, boolean caseSensitive) {
        String depth = options.get(DEPTH, "-1").strip();
        if (!depth.matches("-?\\d{1,9}") || Integer.parseInt(depth) > DEEPEST_RECURSION) {
            throw options.invalid(DEPTH, "a whole number up to " + DEEPEST_RECURSION);
        }
        return new AvroOptions(
                options.flag("enableStableIdentifiersForUnionType", false),
                options.get("stableIdentifierPrefixForUnionType", "member_"),
                Integer.parseInt(depth),
                options.flag("positionalFieldMatching", false),
                caseSensitive);
    }
}
