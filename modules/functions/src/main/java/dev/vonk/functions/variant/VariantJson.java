package dev.vonk.functions.variant;

import dev.vonk.data.type.DecimalType;
import dev.vonk.functions.cast.Printer;
import dev.vonk.functions.json.JsonPrinting;
import dev.vonk.functions.json.JsonTokens;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/// Between variants and JSON text. An instance prints, and belongs to one thread.
public final class VariantJson {
    private static final DateTimeFormatter OFFSET = DateTimeFormatter.ofPattern("xxx", Locale.ROOT);

    private final VariantReader reader = new VariantReader();
    private final Zone zone;
    private final Printer printer;

    public VariantJson(Zone zone) {
        this.zone = zone;
        printer = new Printer(zone);
    }

    /// Encodes the value at hand, and leaves the parser on its last token. Returns false if an object has a key
    /// twice.
    public static boolean read(JsonParser parser, VariantBuilder out) {
        JsonToken token = parser.currentToken();
        switch (token) {
            case START_OBJECT, START_ARRAY -> {
                int container = out.open();
                boolean valid = true;
                while (!parser.nextToken().isStructEnd()) {
                    if (token == JsonToken.START_OBJECT) {
                        out.member(parser.currentName());
                        parser.nextToken();
                    } else {
                        out.element();
                    }
                    valid &= read(parser, out);
                }
                return out.close(container, token == JsonToken.START_OBJECT) && valid;
            }
            case VALUE_STRING ->
                out.bytes(JsonTokens.appendText(parser, out.spare()).since(0), false);
            case VALUE_TRUE -> out.primitive(VariantEncoding.TRUE, 0);
            case VALUE_FALSE -> out.primitive(VariantEncoding.FALSE, 0);
            case VALUE_NULL -> out.primitive(VariantEncoding.NULL, 0);
            default -> readNumber(parser, out);
        }
        return true;
    }

    /// A number stays exact unless it has an exponent or more than 38 digits.
    private static void readNumber(JsonParser parser, VariantBuilder out) {
        if (JsonTokens.isLong(parser)) {
            out.integer(parser.getLongValue());
            return;
        }
        char[] written = parser.getStringCharacters();
        int first = parser.getStringOffset();
        int end = first + parser.getStringLength();
        Int128 digits = new Int128();
        int scale = 0;
        boolean exact = true;
        boolean isShort = end - first <= DecimalType.MAX_LONG_PRECISION;
        long narrow = 0;
        for (int i = first; exact && i < end; i++) {
            if (written[i] == '.') {
                scale = end - i - 1;
            } else if (written[i] != '-') {
                exact = written[i] >= '0' && written[i] <= '9';
                narrow = narrow * 10 + written[i] - '0';
                exact &= isShort || (digits.rescale(1) && digits.add(0, written[i] - '0'));
            }
        }
        if (isShort) {
            digits.setLong(narrow);
        }
        if (exact && scale <= DecimalType.MAX_PRECISION && digits.fits(DecimalType.MAX_PRECISION)) {
            out.decimal(digits.negateIf(written[first] == '-'), scale);
        } else {
            out.primitive(VariantEncoding.DOUBLE, Double.doubleToRawLongBits(parser.getDoubleValue()));
        }
    }

    public void print(Text variant, TextWriter out) {
        print(reader, reader.open(variant), out);
    }

    void print(VariantReader from, int at, TextWriter out) {
        VariantReader.Kind kind = from.kind(at);
        switch (kind) {
            case OBJECT, ARRAY -> {
                boolean object = kind == VariantReader.Kind.OBJECT;
                out.append(object ? '{' : '[');
                for (int i = 0, size = from.size(at); i < size; i++) {
                    if (i > 0) {
                        out.append(',');
                    }
                    if (object) {
                        JsonPrinting.string(from.key(at, i), out);
                        out.append(':');
                    }
                    print(from, from.child(at, i), out);
                }
                out.append(object ? '}' : ']');
            }
            case NULL -> out.append("null");
            case STRING -> JsonPrinting.string(from.bytes(at), out);
            case BINARY -> JsonPrinting.binary(from.bytes(at), out);
            case DECIMAL -> out.append(from.decimal(at).toPlainString());
            case DOUBLE, FLOAT ->
                JsonPrinting.floating(Double.longBitsToDouble(from.stored(at)), kind == VariantReader.Kind.FLOAT, out);
            case BOOLEAN, LONG -> printer.printLong(from.type(at), from.stored(at), out);
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> {
                printer.printLong(from.type(at), from.stored(at), out.append('"'));
                if (kind == VariantReader.Kind.TIMESTAMP) {
                    Instant instant = Instant.ofEpochSecond(Math.floorDiv(from.stored(at), 1_000_000));
                    out.append(OFFSET.format(zone.id().getRules().getOffset(instant)));
                }
                out.append('"');
            }
        }
    }
}
