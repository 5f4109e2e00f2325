package dev.vonk.functions.json;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.binary.CharacterSets;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.document.RecordReader;
import dev.vonk.functions.document.RowReader;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.document.ValueParser;
import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantBuilder;
import dev.vonk.functions.variant.VariantJson;
import dev.vonk.plan.expression.Mode;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads JSON documents as values of one type, straight into a [Sink].
///
/// A field that does not suit its type is null, and its struct lives on. An array or a map with such a value is lost
/// as a whole, but not one whose structs are merely incomplete.
public final class JsonReader implements RecordReader {
    /// How to read one type.
    private sealed interface Part {}

    private record Struct(FieldNames names, List<Part> fields) implements Part {}

    private record Array(Part element) implements Part {}

    private record Entries(Part value) implements Part {}

    private record Variant() implements Part {}

    private record Characters() implements Part {}

    /// @param quoted reads it from a string, by the options
    /// @param bare reads it from a number
    private record Simple(DataType type, ValueParser quoted, ValueParser bare) implements Part {}

    private final JsonParser parser;
    private final Formats formats;
    private final Formats plainFormats = new Formats(new Options(Map.of()), Mode.NEUTRAL);
    private final boolean readsNonNumbers;
    private final boolean keepsSource;
    private final boolean singleVariant;
    private final VariantBuilder variants = new VariantBuilder();
    private final Part root;
    private final int skippedField;
    private @Nullable DataType unsuited;
    private @Nullable String fault;

    /// @param skippedField a field of the outermost struct, or of the structs of the outermost array, that is not
    ///     to be read, or -1
    /// @param keepsSource whether a STRING gets any other value just as it is written, rather than printed anew
    public JsonReader(DataType type, int skippedField, Options options, Mode mode, boolean keepsSource) {
        JsonSyntax syntax = JsonSyntax.of(options);
        parser = new JsonParser(syntax);
        formats = new Formats(options, mode);
        readsNonNumbers = syntax.nonNumbers();
        this.keepsSource = keepsSource && !mode.has(Mode.Option.REPRINTS_JSON);
        singleVariant = options.singleVariant() != null && type instanceof StructType;
        root = type instanceof ArrayType array
                ? new Array(part(array.element(), skippedField))
                : part(type, skippedField);
        this.skippedField = skippedField;
    }

    /// Reads records as a data source does.
    public static RowReader rows(StructType type, Options options, Mode mode, boolean keepsSource) {
        ParseMode parseMode = ParseMode.of(options, type);
        boolean lists = options.singleVariant() == null;
        DataType read = lists ? new ArrayType(type, true) : type;
        return new RowReader(
                new JsonReader(read, parseMode.corruptField(), options, mode, keepsSource), lists, parseMode);
    }

    @Override
    public Outcome read(Text record, Sink out, int row) {
        fault = null;
        unsuited = null;
        try {
            Token token = parser.open(record);
            if (token == null) {
                return Outcome.BLANK;
            } else if (singleVariant) {
                return readSingleVariant(token, out, row);
            } else if (token == Token.OBJECT && root instanceof Array(Struct struct)) {
                // Where the whole document is to be an array of structs, one object will do.
                out.beginList(row);
                return readStruct(struct, out.elements(), out.addElement(row));
            }
            return readPresent(root, token, out, row);
        } catch (JsonParser.Malformed e) {
            fault = e.problem();
            return Outcome.FAILED;
        }
    }

    @Override
    public String problem() {
        return fault != null
                ? fault
                : unsuited == null || unsuited instanceof ArrayType && root instanceof Array
                        ? "it does not have the shape of the schema"
                        : "a value is no " + unsuited.sql();
    }

    private Part part(DataType type, int skipped) {
        return switch (type) {
            case StructType struct ->
                new Struct(
                        new FieldNames(struct.names(), skipped),
                        struct.types().stream().map(member -> part(member, -1)).toList());
            case ArrayType array -> new Array(part(array.element(), -1));
            case MapType map -> new Entries(part(map.value(), -1));
            case SimpleType.VARIANT -> new Variant();
            case StringType _ -> new Characters();
            default -> new Simple(type, formats.parser(type), plainFormats.parser(type));
        };
    }

    private Outcome readSingleVariant(Token token, Sink out, int row) {
        out.beginStruct(row);
        int field = ParseMode.firstField((StructType) out.type(), skippedField);
        if (field < 0) {
            parser.skip(token);
            return Outcome.WHOLE;
        }
        return readVariant(token, out.member(field), row);
    }

    private Outcome readValue(Part part, Token token, Sink out, int row) {
        if (token == Token.STRING && part instanceof Characters) {
            out.setBytes(row, parser.string());
            return Outcome.WHOLE;
        }
        boolean isNull = token == Token.NULL && !(part instanceof Variant);
        Outcome outcome = isNull ? Outcome.WHOLE : readPresent(part, token, out, row);
        if (isNull || outcome == Outcome.FAILED) {
            out.setNull(row);
        }
        return outcome;
    }

    private Outcome readPresent(Part part, Token token, Sink out, int row) {
        if (part instanceof Simple simple) {
            boolean read = token == Token.STRING ? readQuoted(simple, out, row) : readBare(simple, token, out, row);
            return read ? Outcome.WHOLE : reject(token, out);
        } else if (part instanceof Struct struct) {
            return token == Token.OBJECT ? readStruct(struct, out, row) : reject(token, out);
        } else if (part instanceof Array(Part element)) {
            return token == Token.ARRAY ? readArray(element, out, row) : reject(token, out);
        } else if (part instanceof Entries(Part value)) {
            return token == Token.OBJECT ? readMap(value, out, row) : reject(token, out);
        }
        return part instanceof Variant ? readVariant(token, out, row) : readAsText(token, out, row);
    }

    private Outcome readStruct(Struct struct, Sink out, int row) {
        out.beginStruct(row);
        boolean whole = true;
        for (Token token; (token = parser.nextField()) != null; ) {
            int position = parser.nameAmong(struct.names());
            if (position < 0) {
                parser.skip(token);
            } else {
                whole &= readValue(struct.fields().get(position), token, out.member(position), row) == Outcome.WHOLE;
            }
        }
        return whole ? Outcome.WHOLE : Outcome.PARTIAL;
    }

    private Outcome readArray(Part element, Sink out, int row) {
        out.beginList(row);
        Outcome worst = Outcome.WHOLE;
        for (Token token; (token = parser.nextElement()) != null; ) {
            worst = worse(worst, readValue(element, token, out.elements(), out.addElement(row)));
        }
        return worst;
    }

    private Outcome readMap(Part value, Sink out, int row) {
        out.beginList(row);
        Outcome worst = Outcome.WHOLE;
        for (Token token; (token = parser.nextField()) != null; ) {
            int entry = out.addEntry(row, parser.name());
            worst = worse(worst, readValue(value, token, out.elements().member(1), entry));
        }
        return worst;
    }

    private Outcome readVariant(Token token, Sink out, int row) {
        if (!VariantJson.read(parser, token, variants.clear())) {
            unsuited = out.type();
            return Outcome.FAILED;
        }
        variants.finish(out, row);
        return Outcome.WHOLE;
    }

    private Outcome readAsText(Token token, Sink out, int row) {
        if (keepsSource) {
            Text source = parser.source(token);
            out.setBytes(row, CharacterSets.isValid(source) ? source : Formats.textOf(source.toString()));
        } else {
            JsonPrinting.copyAsText(parser, token, out.beginBytes(row), JsonPrinting.FEWEST_ESCAPES);
            out.endBytes(row);
        }
        return Outcome.WHOLE;
    }

    private boolean readQuoted(Simple part, Sink out, int row) {
        DataType type = part.type();
        Text text = parser.string();
        if (type == SimpleType.BINARY) {
            try {
                String written = text.toString().replaceAll("\\s", "");
                out.setBytes(row, new Text(Base64.getDecoder().decode(written)));
                return written.length() % 4 == 0;
            } catch (IllegalArgumentException _) {
                return false;
            }
        } else if (type.isFloating()) {
            if (!readsNonNumbers || JsonParser.NON_NUMBERS.stream().noneMatch(text::sameAs)) {
                return false;
            }
            out.setDouble(row, Double.parseDouble(text.toString().replace("INF", "Infinity")));
            return true;
        }
        return !type.isIntegral() && type != SimpleType.BOOLEAN && part.quoted().parse(text, out, row);
    }

    private boolean readBare(Simple part, Token token, Sink out, int row) {
        DataType type = part.type();
        if (type == SimpleType.BOOLEAN && (token == Token.TRUE || token == Token.FALSE)) {
            out.setLong(row, token == Token.TRUE ? 1 : 0);
            return true;
        } else if (!token.isNumber()) {
            return false;
        } else if (type == SimpleType.DOUBLE || (type == SimpleType.FLOAT && token == Token.NON_NUMBER)) {
            out.setDouble(row, parser.doubleValue());
            return true;
        } else if (type == SimpleType.LONG || type.isIntegral() || type == SimpleType.TIMESTAMP) {
            return parser.isLong(token) && setInteger(parser.longValue(), type, out, row);
        }
        return type.isNumeric() && part.bare().parse(parser.number(), out, row);
    }

    /// A timestamp is given in seconds, and a TINYINT may be unsigned.
    private static boolean setInteger(long value, DataType type, Sink out, int row) {
        int spare = type == SimpleType.LONG ? 0 : Long.SIZE - Types.bits(type);
        long narrowed = value << spare >> spare;
        out.setLong(row, type == SimpleType.TIMESTAMP ? value * 1_000_000 : narrowed);
        return narrowed == value || (type == SimpleType.BYTE && value >>> 8 == 0);
    }

    private Outcome reject(Token token, Sink out) {
        unsuited = out.type();
        parser.skip(token);
        return Outcome.FAILED;
    }

    private static Outcome worse(Outcome left, Outcome right) {
        return left.ordinal() > right.ordinal() ? left : right;
    }
}
