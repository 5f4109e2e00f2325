package dev.vonk.functions.format;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Values to and from text, by a format.
final class Formatting {
    private Formatting() {}

    @Scalar(
            names = {"to_number", "try_to_number"},
            types = "string, const string",
            about =
                    "The decimal that a string spells in a format of 0, 9, `,`, `.`, `$`, S, MI and PR. The `try_` form gives NULL if it does not.",
            example = "to_number('$1,234.5', '$9,999.99') => 1234.50")
    static Expression bindToNumber(Binding call) {
        return call.declared(
                call.constant(1) instanceof Bytes format
                        ? new NumberPicture(format.toString()).type()
                        : new DecimalType(10, 0));
    }

    @Scalar(
            names = {"to_number", "try_to_number"},
            types = "string, string -> decimal",
            fails = Fails.IN_ANY_MODE)
    static Int128 toNumber(Row row, NumberPicture picture, Text text, Text format) {
        return picture.parse(text, row.decimal())
                ? row.decimal()
                : row.decimal()
                        .setLong(row.fail(() -> new VonkException(
                                Kind.ILLEGAL_ARGUMENT,
                                "INVALID_FORMAT.MISMATCH_INPUT",
                                "'" + text + "' does not have the format '" + format + "'.")));
    }

    @Scalar(
            names = {"to_char", "to_varchar"},
            types = "any, string",
            about =
                    "A number in a format as `to_number` reads it, a date or time in a pattern, or bytes as 'hex', 'base64' or 'utf-8'.",
            example = "to_char(1234.5, '9,999.99') => 1,234.50")
    static Expression bindToChar(Binding call) {
        Expression value = call.argument(0);
        if (Types.isDateTime(value.type())) {
            return call.call("date_format", value, call.argument(1));
        } else if (value.type() == SimpleType.BINARY) {
            return bytesToChar(call);
        }
        Call bound = call.declared();
        if (bound.argument(1) instanceof Literal(var _, Bytes format)) {
            var _ = new NumberPicture(format.toString());
        }
        return bound;
    }

    private static Expression bytesToChar(Binding call) {
        if (!Constants.isFoldable(call.argument(1))) {
            throw VonkException.analysis(
                    "NON_FOLDABLE_ARGUMENT", "The format of `" + call.name() + "` must be a constant.");
        }
        String format = String.valueOf(Constants.fold(call.argument(1)).value());
        return switch (format.strip().toLowerCase(Locale.ROOT)) {
            case "hex" -> call.call("hex", call.argument(0));
            case "base64" -> call.call("base64", call.argument(0));
            case "utf-8" -> call.call("decode", call.argument(0), call.argument(1));
            default ->
                throw VonkException.analysis(
                        "INVALID_PARAMETER_VALUE.BINARY_FORMAT",
                        "The format of bytes must be 'hex', 'base64' or 'utf-8', not '" + format + "'.");
        };
    }

    record Scale(int digits) {
        static Scale of(Site site) {
            return new Scale(site.type(0) instanceof DecimalType decimal ? decimal.scale() : 0);
        }
    }

    @Scalar(
            names = {"to_char", "to_varchar"},
            types = "decimal, const string -> string")
    static void toChar(TextWriter out, NumberPicture picture, Scale scale, Int128 value) {
        picture.format(out, value, scale.digits);
    }

    @Scalar(
            names = "format_number",
            types = "any, any",
            about =
                    "The number with commas between thousands, to some decimal places or in a pattern of Java's `DecimalFormat`.",
            example = "format_number(12345.678, 2) => 12,345.68")
    static Expression bindFormatNumber(Binding call) {
        if (call.type(0) instanceof StringType) {
            throw call.unexpectedType(0, "a number");
        } else if (call.type(1) != SimpleType.INT
                && call.type(1) != SimpleType.NULL
                && !(call.type(1) instanceof StringType)) {
            throw call.unexpectedType(1, "INT or STRING");
        }
        return call.declared();
    }

    @Scalar(
            names = "format_number",
            types = "numeric, int|string -> string",
            nulls = Nulls.STRICT_AND_MORE,
            fails = Fails.IN_ANY_MODE)
    static Kernel formatNumber(Site site) {
        return new Kernel() {
            private final DecimalFormat format = new DecimalFormat("", DecimalFormatSymbols.getInstance(Locale.US));
            private @Nullable Object applied;

            @Override
            public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
                TextWriter out = new TextWriter(count, scratch);
                long[] nulls = scratch.bitmap(count);
                for (int row = 0; row < count; row++) {
                    Object wanted = Objects.requireNonNull(Values.get(site.type(1), arguments.get(1), row));
                    if (wanted instanceof Long places && places < 0) {
                        Bitmaps.set(nulls, row);
                        continue;
                    } else if (!wanted.equals(applied)) {
                        applyPattern(format, wanted);
                        applied = wanted;
                    }
                    out.append(format.format(Values.get(site.type(0), arguments.get(0), row)))
                            .endRow(row);
                }
                return out.build(nulls);
            }
        };
    }

    private static void applyPattern(DecimalFormat format, Object wanted) {
        try {
            format.applyPattern(
                    wanted instanceof Bytes pattern && pattern.array().length > 0 ? pattern.toString() : "#,##0");
        } catch (IllegalArgumentException e) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE",
                    "'" + wanted + "' is no pattern for `format_number`.",
                    e);
        }
        if (wanted instanceof Long places) {
            format.setMinimumFractionDigits(places.intValue());
        }
    }

    @Scalar(
            names = {"format_string", "printf"},
            types = "string, any...",
            about = "The values written into a format of Java's `String.format`.",
            example = "format_string('%s-%03d', 'a', 7) => a-007")
    static Expression bindFormatString(Binding call) {
        if (call.argument(0) instanceof Literal(var _, Bytes format)
                && format.toString().contains("%0$")) {
            throw VonkException.analysis(
                    "INVALID_PARAMETER_VALUE.ZERO_INDEX", "The values of a format count from %1$.");
        }
        List<Expression> arguments = new ArrayList<>(call.arguments());
        arguments.replaceAll(value -> Types.isNested(value.type()) ? call.cast(value, StringType.STRING) : value);
        return Binding.withNullable(
                call.with(arguments).declared(), call.argument(0).nullable());
    }

    @Scalar(
            names = {"format_string", "printf"},
            types = "string, any... -> string",
            nulls = Nulls.HANDLED,
            fails = Fails.IN_ANY_MODE)
    static Kernel formatString(Site site) {
        return (arguments, count, scratch) -> {
            TextWriter out = new TextWriter(count, scratch);
            Texts formats = new Texts(arguments.getFirst());
            @Nullable Object[] values = new Object[arguments.size() - 1];
            for (int row = 0; row < count; row++) {
                if (arguments.getFirst().isNull(row)) {
                    continue;
                }
                for (int i = 1; i < arguments.size(); i++) {
                    values[i - 1] = asJava(site.type(i), Values.get(site.type(i), arguments.get(i), row));
                }
                try {
                    out.append(String.format(Locale.US, formats.at(row).toString(), values))
                            .endRow(row);
                } catch (IllegalFormatException e) {
                    throw new VonkException(
                            Kind.ILLEGAL_ARGUMENT,
                            "INVALID_PARAMETER_VALUE",
                            "The format '" + formats.at(row) + "' does not suit its values: " + e.getMessage(),
                            e);
                }
            }
            return out.build(Vectors.nulls(arguments.getFirst(), scratch));
        };
    }

    /// The width of a number shows in formats such as `%x`.
    private static @Nullable Object asJava(DataType type, @Nullable Object value) {
        if (!(value instanceof Number number)) {
            return value;
        }
        return switch (type) {
            case SimpleType.BYTE -> (Object) number.byteValue();
            case SimpleType.SHORT -> (Object) number.shortValue();
            case SimpleType.INT, SimpleType.DATE -> (Object) number.intValue();
            case SimpleType.FLOAT -> (Object) number.floatValue();
            default -> value;
        };
    }
}
