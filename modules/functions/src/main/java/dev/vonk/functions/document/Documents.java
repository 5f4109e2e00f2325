package dev.vonk.functions.document;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/// What the `from_`, `to_` and `schema_of_` functions of JSON, CSV and XML share.
///
/// Only the analyzer can parse SQL, so it hands over a schema as a NULL of that type. A bound call has two arguments:
/// the value, and its options as a constant map.
public final class Documents {
    private static final MapType OPTIONS = new MapType(StringType.STRING, StringType.STRING, true);

    private Documents() {}

    /// Binds `(text, schema[, options])`.
    public static Expression bindReading(Binding call, Function<Site, Kernel> code) {
        Binding bound = call.with(text(call, 0), optionsLiteral(call, 2));
        DataType type = CastRules.withNullableMembers(call.type(1));
        boolean failsFast = ParseMode.ofFunction(options(call, 2), type).failsFast();
        return checked(bound.declared(type, failsFast ? Fails.IN_ANY_MODE : Fails.NEVER), code);
    }

    /// Binds `(text, schema, options)` to a list of rows.
    static Expression bindRows(Binding call, DataType type, Function<Site, Kernel> code) {
        return checked(call.with(text(call, 0), optionsLiteral(call, 2)).declared(type, Fails.IN_ANY_MODE), code);
    }

    /// Binds `(value[, options])`.
    public static Expression bindWriting(Binding call, Function<Site, Kernel> code) {
        return checked(call.with(call.argument(0), optionsLiteral(call, 1)).declared(), code);
    }

    /// Binds `(text[, options])` to the schema itself.
    public static Expression bindInference(Binding call, BiFunction<String, Options, DataType> inference) {
        Options options = options(call, 1);
        if (!Constants.isFoldable(call.argument(0))) {
            throw call.mismatch("NON_FOLDABLE_INPUT", "the text must be a constant");
        }
        Object text = Constants.fold(text(call, 0)).value();
        if (text == null) {
            throw call.mismatch("UNEXPECTED_NULL", "the text must not be NULL");
        }
        return Constants.string(Inference.sql(inference.apply(text.toString(), options), "STRUCT"));
    }

    /// An argument that must be a string as it stands: no other type is cast to one.
    public static Expression text(Binding call, int position) {
        if (!(call.type(position) instanceof StringType) && call.type(position) != SimpleType.NULL) {
            throw call.unexpectedType(position, "STRING");
        }
        return call.cast(call.argument(position), StringType.STRING);
    }

    public static Options options(Site site) {
        return Options.of(site.constant(1));
    }

    public static Kernel reading(Site site, Function<ParseMode, RecordReader> readers) {
        ParseMode mode = ParseMode.ofFunction(options(site), site.type());
        RecordReader reader = readers.apply(mode);
        return (arguments, count, scratch) -> {
            Texts records = new Texts(arguments.getFirst());
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                mode.read(reader, records.at(row), out, row);
            }
            return out.build();
        };
    }

    /// Where nothing at all is written, the result is null.
    public static Kernel writing(RecordWriter writer) {
        return (arguments, count, scratch) -> {
            Sink out = new Sink(StringType.STRING, count, scratch);
            for (int row = 0; row < count; row++) {
                TextWriter text = out.beginBytes(row);
                int start = text.position();
                writer.write(arguments.getFirst(), row, text);
                if (text.position() > start) {
                    out.endBytes(row);
                }
            }
            return out.build();
        };
    }

    /// Whether every map in the type has strings for keys.
    public static boolean hasTextKeys(DataType type) {
        return (!(type instanceof MapType map) || map.key() instanceof StringType)
                && Types.members(type).stream().allMatch(member -> hasTextKeys(member.type()));
    }

    /// Makes the call's code once, so that a bad option is refused before any row is read.
    public static Call checked(Call call, Function<Site, Kernel> code) {
        var _ = code.apply(new Site(call, 0));
        return call;
    }

    public static Options options(Binding call, int position) {
        return Options.of(Objects.requireNonNull(optionsLiteral(call, position).value()));
    }

    public static Literal optionsLiteral(Binding call, int position) {
        if (position >= call.count()) {
            return new Literal(OPTIONS, List.of());
        }
        Expression given = call.argument(position);
        Object entries = given.type() instanceof MapType && Constants.isFoldable(given)
                ? Constants.fold(given).value()
                : null;
        if (entries == null) {
            throw VonkException.analysis(
                    "INVALID_OPTIONS.NON_MAP_FUNCTION",
                    "The options of `" + call.name() + "` must be a constant map(...).");
        } else if (!Types.members(given.type()).stream().allMatch(member -> member.type() instanceof StringType)) {
            throw VonkException.analysis(
                    "INVALID_OPTIONS.NON_STRING_TYPE",
                    "The options of `" + call.name() + "` must map strings to strings, unlike "
                            + given.type().sql() + ".");
        }
        return new Literal(OPTIONS, entries);
    }
}
