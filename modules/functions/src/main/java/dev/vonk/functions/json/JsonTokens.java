package dev.vonk.functions.json;

import dev.vonk.functions.binary.CharacterSets;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.json.JsonReadFeature;

/// Opens Jackson's parsers on UTF-8 text.
public final class JsonTokens {
    private static final int DEEPEST = 1000;

    /// JSON by the standard, as variants take it.
    public static final JsonTokens STRICT = new JsonTokens(builder());
    /// As the functions that have no options take it.
    static final JsonTokens LENIENT = new JsonTokens(
            builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS));

    private final JsonFactory factory;

    private JsonTokens(JsonFactoryBuilder builder) {
        factory = builder.build();
    }

    static JsonTokens of(Options options) {
        return new JsonTokens(builder()
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, options.flag("allowComments", false))
                .configure(
                        JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES, options.flag("allowUnquotedFieldNames", false))
                .configure(JsonReadFeature.ALLOW_SINGLE_QUOTES, options.flag("allowSingleQuotes", true))
                .configure(
                        JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
                        options.flag("allowNumericLeadingZeros", false))
                .configure(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, options.flag("allowNonNumericNumbers", true))
                .configure(
                        JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                        options.flag("allowBackslashEscapingAnyCharacter", false))
                .configure(
                        JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                        options.flag("allowUnquotedControlChars", false)));
    }

    /// The parser throws `JacksonException` where the text is malformed. Close it: the next one reuses its
    /// buffers.
    public JsonParser open(Text text) {
        // Jackson refuses bytes that are not UTF-8, and Spark replaces them.
        Text valid = CharacterSets.isValid(text) ? text : Formats.textOf(text.toString());
        return factory.createParser(ObjectReadContext.empty(), valid.data(), valid.start(), valid.length());
    }

    /// Appends the text of the string or the name at hand, with its escapes read.
    public static TextWriter appendText(JsonParser parser, TextWriter out) {
        return out.append(parser.getStringCharacters(), parser.getStringOffset(), parser.getStringLength());
    }

    public static boolean isLong(JsonParser parser) {
        return parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    }

    private static JsonFactoryBuilder builder() {
        return JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEEPEST)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build());
    }
}
