package dev.vonk.functions.json;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/// Works out the type of a JSON document.
public final class JsonInference {
    private final JsonTokens tokens;
    private final Formats formats;
    private final SimpleType timestampType;
    private final boolean onlyStrings;
    private final boolean prefersDecimal;
    private final boolean infersTimestamps;
    private final boolean dropsNulls;

    public JsonInference(Options options, Mode mode) {
        tokens = JsonTokens.of(options);
        formats = new Formats(options, mode);
        timestampType = mode.timestampType();
        onlyStrings = options.flag("primitivesAsString", false);
        prefersDecimal = options.flag("prefersDecimal", false);
        infersTimestamps = options.flag("inferTimestamp", false);
        dropsNulls = options.flag("dropFieldIfAllNull", false);
    }

    /// The type of one document, with VOID where it tells nothing. See [#merge] and [#settle].
    public DataType typeOf(Text json) {
        try (JsonParser parser = tokens.open(json)) {
            return parser.nextToken() == null ? SimpleType.NULL : typeOf(parser);
        } catch (JacksonException e) {
            throw ParseMode.malformed(json.toString(), e.getOriginalMessage(), "");
        }
    }

    public static DataType merge(DataType left, DataType right) {
        return Inference.merge(left, right, (_, _) -> StringType.STRING);
    }

    public DataType settle(DataType type) {
        return switch (type) {
            case StructType struct -> Inference.settleFields(struct, dropsNulls);
            case ArrayType(StructType struct, var _) -> new ArrayType(Inference.settleFields(struct, dropsNulls), true);
            default -> Objects.requireNonNullElse(Inference.settle(type, dropsNulls), StringType.STRING);
        };
    }

    private DataType typeOf(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            List<Field> fields = new ArrayList<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                fields.add(new Field(name, typeOf(parser), true));
            }
            return Inference.sorted(fields);
        } else if (token == JsonToken.START_ARRAY) {
            DataType element = SimpleType.NULL;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element = merge(element, typeOf(parser));
            }
            return new ArrayType(element, true);
        } else if (token == JsonToken.VALUE_NULL) {
            return SimpleType.NULL;
        } else if (token == JsonToken.VALUE_STRING) {
            return typeOfString(parser.getString());
        } else if (onlyStrings || token.isBoolean()) {
            return onlyStrings ? StringType.STRING : SimpleType.BOOLEAN;
        } else if (JsonTokens.isLong(parser)) {
            return SimpleType.LONG;
        }
        return token == JsonToken.VALUE_NUMBER_INT || (prefersDecimal && !parser.isNaN())
                ? Inference.decimal(parser.getDecimalValue())
                : SimpleType.DOUBLE;
    }

    private DataType typeOfString(String text) {
        if (text.isEmpty()) {
            return SimpleType.NULL;
        } else if (prefersDecimal && text.matches("[+-]?\\d[\\d,]{0,60}(\\.\\d{0,60})?")) {
            DataType decimal = Inference.decimal(new BigDecimal(text.replace(",", "")));
            return decimal instanceof DecimalType ? decimal : StringType.STRING;
        } else if (infersTimestamps && formats.reads(timestampType, text)) {
            return timestampType;
        }
        return infersTimestamps && formats.reads(SimpleType.TIMESTAMP, text) ? SimpleType.TIMESTAMP : StringType.STRING;
    }
}
