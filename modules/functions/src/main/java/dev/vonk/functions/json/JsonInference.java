package dev.vonk.functions.json;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Guesser;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Works out the type of JSON documents. Nearly every record of a file fits what the ones before it have shown, and
/// finding that out allocates nothing.
public final class JsonInference implements Guesser {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d[\\d,]{0,60}(\\.\\d{0,60})?");
    private static final FieldNames NO_NAMES = new FieldNames(List.of(), -1);

    /// A type, ready for looking up its parts.
    private static final class Shape {
        final DataType type;
        final FieldNames names;
        final Shape[] members;

        Shape(DataType type) {
            this.type = type;
            names = type instanceof StructType struct ? new FieldNames(struct.names(), -1) : NO_NAMES;
            members = Types.members(type).stream()
                    .map(member -> new Shape(member.type()))
                    .toArray(Shape[]::new);
        }
    }

    private final JsonParser parser;
    private final Formats formats;
    private final SimpleType timestampType;
    private final boolean onlyStrings;
    private final boolean prefersDecimal;
    private final boolean infersTimestamps;
    private final boolean dropsNulls;
    private Shape known = new Shape(new StructType(List.of()));

    public JsonInference(Options options, Mode mode) {
        parser = new JsonParser(JsonSyntax.of(options));
        formats = new Formats(options, mode);
        timestampType = mode.timestampType();
        onlyStrings = options.flag("primitivesAsString", false);
        prefersDecimal = options.flag("prefersDecimal", false);
        infersTimestamps = options.flag("inferTimestamp", false);
        dropsNulls = options.flag("dropFieldIfAllNull", false);
    }

    /// The type of one document, whatever it holds.
    DataType schemaOf(Text json) {
        DataType type;
        try {
            type = typeOf(json);
        } catch (JsonParser.Malformed e) {
            throw ParseMode.malformed(json.toString(), e.problem(), "");
        }
        return switch (type) {
            case StructType struct -> settle(struct);
            case ArrayType(StructType struct, var _) -> new ArrayType(settle(struct), true);
            default -> Objects.requireNonNullElse(Inference.settle(type, dropsNulls), StringType.STRING);
        };
    }

    @Override
    public @Nullable String add(Text record) {
        try {
            if (parser.open(record) == Token.OBJECT && fits(known, Token.OBJECT)) {
                return null;
            }
            DataType type = typeOf(record);
            while (type instanceof ArrayType array) {
                type = array.element();
            }
            if (type instanceof StructType struct) {
                known = new Shape(merge(found(), struct));
            }
            return type instanceof StructType || type == SimpleType.NULL ? null : "it is no object";
        } catch (JsonParser.Malformed e) {
            return e.problem();
        }
    }

    @Override
    public StructType found() {
        return (StructType) known.type;
    }

    @Override
    public StructType merge(StructType left, StructType right) {
        return (StructType) wider(left, right);
    }

    @Override
    public StructType settle(StructType found) {
        return Inference.settleFields(found, dropsNulls);
    }

    private static DataType wider(DataType left, DataType right) {
        return Inference.merge(left, right, (_, _) -> StringType.STRING);
    }

    /// Whether the value adds nothing to the shape. If it does, the parser is left in the middle of it.
    private boolean fits(Shape shape, Token token) {
        DataType type = shape.type;
        if (type == StringType.STRING || token == Token.NULL) {
            parser.skip(token);
            return true;
        } else if (token == Token.OBJECT) {
            return type instanceof StructType && fieldsFit(shape);
        } else if (token == Token.ARRAY) {
            return type instanceof ArrayType && elementsFit(shape.members[0]);
        }
        DataType own = typeOfScalar(token);
        return own == type
                || (own == SimpleType.LONG && type == SimpleType.DOUBLE)
                || wider(type, own).equals(type);
    }

    private boolean fieldsFit(Shape struct) {
        for (Token token; (token = parser.nextField()) != null; ) {
            int position = struct.names.find(parser.name());
            if (position < 0 || !fits(struct.members[position], token)) {
                return false;
            }
        }
        return true;
    }

    private boolean elementsFit(Shape element) {
        for (Token token; (token = parser.nextElement()) != null; ) {
            if (!fits(element, token)) {
                return false;
            }
        }
        return true;
    }

    private DataType typeOf(Text json) {
        Token token = parser.open(json);
        return token == null ? SimpleType.NULL : typeOf(token);
    }

    private DataType typeOf(Token token) {
        if (token == Token.OBJECT) {
            List<Field> fields = new ArrayList<>();
            for (Token member; (member = parser.nextField()) != null; ) {
                fields.add(new Field(parser.name().toString(), typeOf(member), true));
            }
            return Inference.sorted(fields);
        } else if (token == Token.ARRAY) {
            DataType element = SimpleType.NULL;
            for (Token member; (member = parser.nextElement()) != null; ) {
                element = wider(element, typeOf(member));
            }
            return new ArrayType(element, true);
        }
        return token == Token.NULL ? SimpleType.NULL : typeOfScalar(token);
    }

    private DataType typeOfScalar(Token token) {
        if (token == Token.STRING) {
            return typeOfString(parser.string());
        } else if (onlyStrings || !token.isNumber()) {
            return onlyStrings ? StringType.STRING : SimpleType.BOOLEAN;
        } else if (parser.isLong(token)) {
            return SimpleType.LONG;
        }
        return token == Token.INTEGER || (prefersDecimal && token == Token.FRACTION)
                ? Inference.decimal(parser.number().toString())
                : SimpleType.DOUBLE;
    }

    private DataType typeOfString(Text text) {
        if (text.length() == 0) {
            return SimpleType.NULL;
        } else if (prefersDecimal && DECIMAL.matcher(text.toString()).matches()) {
            DataType decimal = Inference.decimal(text.toString().replace(",", ""));
            return decimal instanceof DecimalType ? decimal : StringType.STRING;
        } else if (infersTimestamps && formats.reads(timestampType, text)) {
            return timestampType;
        }
        return infersTimestamps && formats.reads(SimpleType.TIMESTAMP, text) ? SimpleType.TIMESTAMP : StringType.STRING;
    }
}
