package dev.vonk.functions.json;

import dev.vonk.functions.document.Options;

/// What a [JsonParser] takes beyond the standard.
public record JsonSyntax(
        boolean comments,
        boolean bareNames,
        boolean singleQuotes,
        boolean leadingZeros,
        boolean nonNumbers,
        boolean anyEscape,
        boolean controlCharacters) {
    /// As variants take it.
    public static final JsonSyntax STRICT = new JsonSyntax(false, false, false, false, false, false, false);
    public static final JsonSyntax WITH_NON_NUMBERS = new JsonSyntax(false, false, false, false, true, false, false);
    /// As the functions that have no options take it.
    public static final JsonSyntax LENIENT = new JsonSyntax(false, false, true, false, false, false, true);

    static JsonSyntax of(Options options) {
        return new JsonSyntax(
                options.flag("allowComments", false),
                options.flag("allowUnquotedFieldNames", false),
                options.flag("allowSingleQuotes", true),
                options.flag("allowNumericLeadingZeros", false),
                options.flag("allowNonNumericNumbers", true),
                options.flag("allowBackslashEscapingAnyCharacter", false),
                options.flag("allowUnquotedControlChars", false));
    }
}
