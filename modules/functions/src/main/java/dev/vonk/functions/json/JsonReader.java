package dev.vonk.functions.json;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Formats.Leaf;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordReader;
import dev.vonk.functions.document.RecordReader.Outcome;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantBuilder;
import dev.vonk.functions.variant.VariantJson;
import dev.vonk.plan.expression.Mode;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/// Reads JSON documents as values of one type, straight into a [Sink].
///
/// A field that does not suit its type is null, and its struct lives on. An array or a map with such a value is lost
/// as a whole, but not one whose structs are merely incomplete.
public final class JsonReader implements RecordReader {
    /// Reads the value at hand, which is not null unless the type is VARIANT, and leaves the parser on its last
    /// token.
    private interface Part {
        Outcome read(JsonParser parser, Sink out, int row);
    }

    private static final Map<String, Double> NON_NUMBERS = Map.of(
            "NaN", Double.NaN,
            "Infinity", Double.POSITIVE_INFINITY,
            "+Infinity", Double.POSITIVE_INFINITY,
            "+INF", Double.POSITIVE_INFINITY,
            "-Infinity", Double.NEGATIVE_INFINITY,
            "-INF", Double.NEGATIVE_INFINITY);

    private final JsonTokens tokens;
    private final Formats formats;
    private final boolean readsNonNumbers;
    private final TextWriter buffer = new TextWriter(0, new Scratch());
    private final Part root;
    private @Nullable DataType unsuited;
    private @Nullable JacksonException fault;

    /// @param skippedField a field of the outermost struct that is not to be read, or -1
    public JsonReader(DataType type, int skippedField, Options options, Mode mode) {
        options.refuse("singleVariantColumn");
        tokens = JsonTokens.of(options);
        formats = new Formats(options, mode);
        readsNonNumbers = options.flag("allowNonNumericNumbers", true);
        root = switch (type) {
            case StructType struct -> struct(struct, skippedField);
            case ArrayType(StructType struct, var _) -> oneOrMany(struct(struct, -1));
            default -> part(type);
        };
    }

    @Override
    public Outcome read(Text record, Sink out, int row) {
        fault = null;
        try (JsonParser parser = tokens.open(record)) {
            return parser.nextToken() == null ? Outcome.BLANK : root.read(parser, out, row);
        } catch (JacksonException e) {
            fault = e;
            return Outcome.FAILED;
        }
    }

    @Override
    public String problem() {
        return fault != null
                ? fault.getOriginalMessage()
                : "a value is no " + Objects.requireNonNull(unsuited).sql();
    }

    private Part part(DataType type) {
        return switch (type) {
            case StructType struct -> struct(struct, -1);
            case ArrayType array -> array(part(array.element()));
            case MapType map -> map(part(map.value()));
            case SimpleType.VARIANT -> variant();
            case StringType _ ->
                (parser, out, row) -> {
                    JsonPrinting.copyAsText(parser, out.beginBytes(row), JsonPrinting.FEWEST_ESCAPES);
                    out.endBytes(row);
                    return Outcome.WHOLE;
                };
            default -> {
                Leaf leaf = formats.parser(type);
                Leaf decimals = type instanceof DecimalType
                        ? new Formats(new Options(Map.of()), Mode.NEUTRAL).parser(type)
                        : leaf;
                yield (parser, out, row) -> {
                    boolean read = parser.currentToken() == JsonToken.VALUE_STRING
                            ? readString(parser, type, leaf, out, row)
                            : readBare(parser, type, decimals, out, row);
                    return read ? Outcome.WHOLE : reject(parser, out);
                };
            }
        };
    }

    private static Outcome readValue(Part part, JsonParser parser, Sink out, int row) {
        Outcome outcome = Outcome.WHOLE;
        boolean isNull = parser.currentToken() == JsonToken.VALUE_NULL && out.type() != SimpleType.VARIANT;
        if (!isNull) {
            outcome = part.read(parser, out, row);
        }
        if (isNull || outcome == Outcome.FAILED) {
            out.setNull(row);
        }
        return outcome;
    }

    private Part struct(StructType type, int skippedField) {
        Part[] parts = type.types().stream().map(this::part).toArray(Part[]::new);
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < parts.length; i++) {
            if (i != skippedField) {
                positions.put(type.fields().get(i).name(), i);
            }
        }
        return (parser, out, row) -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return reject(parser, out);
            }
            out.beginStruct(row);
            boolean whole = true;
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                Integer position = positions.get(name);
                if (position == null) {
                    parser.skipChildren();
                } else {
                    whole &= readValue(parts[position], parser, out.member(position), row) == Outcome.WHOLE;
                }
            }
            return whole ? Outcome.WHOLE : Outcome.PARTIAL;
        };
    }

    private Part array(Part element) {
        return (parser, out, row) -> {
            if (parser.currentToken() != JsonToken.START_ARRAY) {
                return reject(parser, out);
            }
            out.beginList(row);
            Outcome worst = Outcome.WHOLE;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                worst = worse(worst, readValue(element, parser, out.elements(), out.addElement(row)));
            }
            return worst;
        };
    }

    /// Where the whole document is to be an array of structs, one object will do.
    private Part oneOrMany(Part struct) {
        Part many = array(struct);
        return (parser, out, row) -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return many.read(parser, out, row);
            }
            out.beginList(row);
            return struct.read(parser, out.elements(), out.addElement(row));
        };
    }

    private Part map(Part value) {
        return (parser, out, row) -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                return reject(parser, out);
            }
            out.beginList(row);
            Outcome worst = Outcome.WHOLE;
            while (parser.nextName() != null) {
                int entry = out.addEntry(row, text(parser));
                parser.nextToken();
                worst = worse(worst, readValue(value, parser, out.elements().member(1), entry));
            }
            return worst;
        };
    }

    private Part variant() {
        VariantBuilder builder = new VariantBuilder();
        return (parser, out, row) -> {
            if (!VariantJson.read(parser, builder.clear())) {
                unsuited = out.type();
                return Outcome.FAILED;
            }
            builder.finish(out, row);
            return Outcome.WHOLE;
        };
    }

    private boolean readString(JsonParser parser, DataType type, Leaf leaf, Sink out, int row) {
        if (type == SimpleType.BINARY) {
            try {
                String written = parser.getString().replaceAll("\\s", "");
                out.setBytes(row, new Text(Base64.getDecoder().decode(written)));
                return written.length() % 4 == 0;
            } catch (IllegalArgumentException _) {
                return false;
            }
        } else if (type.isFloating()) {
            Double value = readsNonNumbers ? NON_NUMBERS.get(parser.getString()) : null;
            out.setDouble(row, value == null ? 0 : value);
            return value != null;
        }
        return !type.isIntegral() && type != SimpleType.BOOLEAN && leaf.parse(text(parser), out, row);
    }

    private boolean readBare(JsonParser parser, DataType type, Leaf decimals, Sink out, int row) {
        JsonToken token = parser.currentToken();
        if (type.isIntegral() || type == SimpleType.TIMESTAMP) {
            return JsonTokens.isLong(parser) && setInteger(parser.getLongValue(), type, out, row);
        } else if (type.isFloating() && token.isNumeric()) {
            out.setDouble(row, type == SimpleType.FLOAT ? parser.getFloatValue() : parser.getDoubleValue());
            return true;
        } else if (type == SimpleType.BOOLEAN && token.isBoolean()) {
            out.setLong(row, token == JsonToken.VALUE_TRUE ? 1 : 0);
            return true;
        }
        return type instanceof DecimalType && token.isNumeric() && decimals.parse(text(parser), out, row);
    }

    /// A timestamp is given in seconds, and a TINYINT may be unsigned.
    private static boolean setInteger(long value, DataType type, Sink out, int row) {
        int spare = Long.SIZE - Types.bits(type);
        long narrowed = value << spare >> spare;
        out.setLong(row, type == SimpleType.TIMESTAMP ? value * 1_000_000 : narrowed);
        return narrowed == value || (type == SimpleType.BYTE && value >>> 8 == 0);
    }

    private Text text(JsonParser parser) {
        return JsonTokens.appendText(parser, buffer.rewind(0)).since(0);
    }

    private Outcome reject(JsonParser parser, Sink out) {
        unsuited = out.type();
        parser.skipChildren();
        return Outcome.FAILED;
    }

    private static Outcome worse(Outcome left, Outcome right) {
        return left.compareTo(right) > 0 ? left : right;
    }
}
