package dev.vonk.functions.variant;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.Functions;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.cast.TextCast;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Turns values of variants into values of a SQL type, by the rules of an ANSI cast.
final class VariantDecoder {
    private record Conversion(DataType from, DataType to) {}

    private final VariantReader reader;
    private final boolean tries;
    private final Mode mode;
    private final VariantJson json;
    private final VariantBuilder builder = new VariantBuilder();
    private final Int128 digits = new Int128();
    private final Scratch scratch = new Scratch();
    private final Map<DataType, TextCast> textCasts = new HashMap<>();
    private final Map<Conversion, Evaluator> casts = new HashMap<>();
    private final Map<String, Text> names = new HashMap<>();

    /// @param tries whether a value that does not convert is null
    VariantDecoder(VariantReader reader, boolean tries, ZoneId zone) {
        this.reader = reader;
        this.tries = tries;
        mode = new Mode(true, zone);
        json = new VariantJson(new Zone(zone));
    }

    void decode(int at, Sink out, int row) {
        VariantReader.Kind kind = reader.kind(at);
        if (out.type() == SimpleType.VARIANT) {
            builder.clear().copy(reader, at);
            builder.finish(out, row);
        } else if (kind != VariantReader.Kind.NULL && !convert(kind, at, out, row) && !tries) {
            TextWriter shown = new TextWriter(0, scratch);
            json.print(reader, at, shown);
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "INVALID_VARIANT_CAST",
                    "The variant " + ParseMode.excerpt(shown.since(0).toString()) + " is no "
                            + out.type().sql() + ". try_variant_get gives NULL instead.");
        }
    }

    private boolean convert(VariantReader.Kind kind, int at, Sink out, int row) {
        DataType to = out.type();
        if (kind == VariantReader.Kind.OBJECT || kind == VariantReader.Kind.ARRAY) {
            return convertContainer(kind == VariantReader.Kind.OBJECT, at, out, row);
        } else if (Types.isNested(to)) {
            return false;
        } else if (to.layout() == Layout.BYTES
                && (kind == VariantReader.Kind.STRING || kind == VariantReader.Kind.BINARY)) {
            out.setBytes(row, reader.bytes(at));
            return true;
        } else if (kind == VariantReader.Kind.STRING) {
            return out.setWords(
                    row,
                    textCasts
                            .computeIfAbsent(to, type -> new TextCast(type, mode.timeZone()))
                            .read(reader.bytes(at)));
        } else if (kind == VariantReader.Kind.DECIMAL) {
            return convertDecimal(at, out, row);
        }
        DataType from = reader.type(at);
        if (kind == VariantReader.Kind.BINARY) {
            return false;
        }
        long value = reader.stored(at);
        int spare = Long.SIZE - Types.bits(to);
        if (from == to || (from == SimpleType.LONG && to.isIntegral() && value << spare >> spare == value)) {
            out.setLong(row, value);
        } else if (from == SimpleType.LONG && to == SimpleType.DOUBLE) {
            out.setDouble(row, (double) value);
        } else {
            return cast(from, Values.fromLong(from, value), out, row);
        }
        return true;
    }

    private boolean convertDecimal(int at, Sink out, int row) {
        int scale = reader.decimal(at, digits);
        if (out.type() instanceof DecimalType to) {
            return digits.rescale(to.scale() - scale) && digits.fits(to.precision()) && out.setWords(row, digits);
        } else if (out.type() == SimpleType.DOUBLE && scale <= 15 && digits.fits(15)) {
            // Both numbers are exact as doubles, so their quotient is rounded once.
            out.setDouble(row, (double) digits.low() / (double) Int128.powerOfTen(scale));
            return true;
        }
        BigDecimal value = reader.decimal(at);
        return cast(DecimalType.of(value), value, out, row);
    }

    private boolean convertContainer(boolean object, int at, Sink out, int row) {
        switch (out.type()) {
            case StringType _ -> {
                json.print(reader, at, out.beginBytes(row));
                out.endBytes(row);
            }
            case ArrayType _
            when !object -> {
                out.beginList(row);
                for (int i = 0, size = reader.size(at); i < size; i++) {
                    decode(reader.child(at, i), out.elements(), out.addElement(row));
                }
            }
            case MapType _
            when object -> {
                out.beginList(row);
                for (int i = 0, size = reader.size(at); i < size; i++) {
                    decode(reader.child(at, i), out.elements().member(1), out.addEntry(row, reader.key(at, i)));
                }
            }
            case StructType struct
            when object -> {
                out.beginStruct(row);
                for (int i = 0; i < struct.fields().size(); i++) {
                    int member = reader.member(
                            at, names.computeIfAbsent(struct.fields().get(i).name(), Formats::textOf));
                    if (member >= 0) {
                        decode(member, out.member(i), row);
                    }
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /// The rarer pairs of types go through the ordinary cast, one row at a time.
    private boolean cast(DataType from, Object value, Sink out, int row) {
        DataType to = out.type();
        if (!CastRules.allows(from, to, true)) {
            return false;
        }
        Evaluator cast = casts.computeIfAbsent(
                new Conversion(from, to), _ -> Evaluator.of(Functions.tryCast(new Input(0, from, false), to, mode), 0));
        long mark = scratch.mark();
        FlatVector result = cast.evaluate(
                        new Batch(List.of(Values.toVector(from, List.of(value))), 1), Selection.all(1), scratch)
                .flatten(scratch);
        boolean converted = !result.isNull(0);
        if (converted && result instanceof BytesVector) {
            out.setBytes(row, new Texts(result).at(0));
        } else if (converted) {
            out.setWords(row, digits.setEntry(result, 0));
        }
        scratch.release(mark);
        return converted;
    }
}
