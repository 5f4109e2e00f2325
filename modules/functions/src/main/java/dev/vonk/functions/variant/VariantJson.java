package dev.vonk.functions.variant;

import dev.vonk.data.type.DecimalType;
import dev.vonk.functions.cast.Printer;
import dev.vonk.functions.json.JsonParser;
import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.json.JsonPrinting;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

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

    /// Encodes the value that has just started. Returns false if an object has a key twice.
    public static boolean read(JsonParser parser, Token token, VariantBuilder out) {
        switch (token) {
            case OBJECT, ARRAY -> {
                boolean object = token == Token.OBJECT;
                int container = out.open();
                boolean valid = true;
                for (Token member; (member = object ? parser.nextField() : parser.nextElement()) != null; ) {
                    if (object) {
                        out.member(parser.name().toString());
                    } else {
                        out.element();
                    }
                    valid &= read(parser, member, out);
                }
                return out.close(container, object) && valid;
            }
            case STRING -> out.bytes(parser.string(), false);
            case TRUE -> out.primitive(VariantEncoding.TRUE, 0);
            case FALSE -> out.primitive(VariantEncoding.FALSE, 0);
            case NULL -> out.primitive(VariantEncoding.NULL, 0);
            default -> {
                if (parser.isLong(token)) {
                    out.integer(parser.longValue());
                } else if (!exactNumber(parser.number(), out)) {
                    out.primitive(VariantEncoding.DOUBLE, Double.doubleToRawLongBits(parser.doubleValue()));
                }
            }
        }
        return true;
    }

    /// A number stays exact unless it has an exponent or more than 38 digits.
    private static boolean exactNumber(Text written, VariantBuilder out) {
        int end = written.length();
        Int128 digits = new Int128();
        int scale = 0;
        boolean exact = true;
        boolean isShort = end <= DecimalType.MAX_LONG_PRECISION;
        long narrow = 0;
        for (int i = 0; exact && i < end; i++) {
            byte character = written.at(i);
            if (character == '.') {
                scale = end - i - 1;
            } else if (character != '-') {
                exact = character >= '0' && character <= '9';
                narrow = narrow * 10 + character - '0';
                exact &= isShort || (digits.rescale(1) && digits.add(0, character - '0'));
            }
        }
        if (isShort) {
            digits.setLong(narrow);
        }
        exact &= scale <= DecimalType.MAX_PRECISION && digits.fits(DecimalType.MAX_PRECISION);
        if (exact) {
            out.decimal(digits.negateIf(written.at(0) == '-'), scale);
        }
        return exact;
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
