package dev.vonk.functions.cast;

import dev.vonk.data.BinaryStyle;
import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.datetime.Calendar;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Numerals;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.variant.VariantJson;
import dev.vonk.plan.expression.Call;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/// Values as text: the cast to a string, and the cells of `show`, which differ in how they print nulls and binary.
public final class Printer implements Kernel {
    private final BinaryStyle binaryStyle;
    private final DataType printed;
    private final boolean pretty;
    private final boolean plainDecimals;
    private final Zone zone;

    /// For [#print] and [#printLong] alone. A tiny decimal has an exponent.
    public Printer(Zone zone) {
        this.binaryStyle = BinaryStyle.HEX_DISCRETE;
        this.printed = SimpleType.NULL;
        this.pretty = false;
        this.plainDecimals = false;
        this.zone = zone;
    }

    private Printer(Site site, boolean pretty) {
        this.printed = site.type(0);
        this.pretty = pretty;
        this.binaryStyle = site.mode().binaryStyle();
        this.plainDecimals = pretty || site.mode().ansi();
        this.zone = Zone.of(site);
    }

    @Scalar(
            names = Call.CAST,
            types = "boolean|integral|floating|date|timestamp|timestamp_ntz|time|interval|calendar_interval -> string",
            internal = true)
    static Kernel toText(Site site) {
        return new Printer(site, false);
    }

    /// With ANSI off, a tiny decimal has an exponent.
    @Scalar(names = Call.CAST, types = "decimal|array|map|struct -> string", readsMode = true, internal = true)
    static Kernel toTextByMode(Site site) {
        return new Printer(site, false);
    }

    @Scalar(names = "to_pretty_string", types = "any -> string", nulls = Nulls.NEVER, readsMode = true, internal = true)
    static Kernel toPrettyString(Site site) {
        return new Printer(site, true);
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        TextWriter out = new TextWriter(count, scratch);
        if (printed.isIntegral() && arguments.getFirst() instanceof LongVector integers && integers.nulls() == null) {
            return printIntegers(integers.values(), count, out);
        }
        for (int row = 0; row < count; row++) {
            print(printed, arguments.getFirst(), row, out);
            out.endRow(row);
        }
        return out.build(null);
    }

    private static Vector printIntegers(long[] values, int count, TextWriter out) {
        for (int row = 0; row < count; row++) {
            Numerals.writeInteger(out, values[row], 1).endRow(row);
        }
        return out.build(null);
    }

    public void print(DataType type, Vector vector, int position, TextWriter out) {
        FlatVector entries = Vectors.entries(vector);
        int row = Vectors.entryOf(vector, position);
        if (entries.isNull(row)) {
            out.append(pretty ? "NULL" : "null");
        } else if (type == SimpleType.VARIANT) {
            new VariantJson(Zone.UTC).print(new Texts(entries).at(row), out);
        } else if (type == SimpleType.CALENDAR_INTERVAL) {
            out.append(String.valueOf(Values.get(type, entries, row)));
        } else if (entries instanceof LongVector longs) {
            printLong(type, longs.values()[row], out);
        } else if (entries instanceof Int128Vector wide) {
            printDecimal(new BigDecimal(wide.get(row), ((DecimalType) type).scale()), out);
        } else if (entries instanceof BytesVector(byte[] data, int[] starts, int[] lengths, var _, var _)) {
            if (pretty && type == SimpleType.BINARY) {
                out.append(binaryStyle.print(Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row])));
            } else {
                out.append(data, starts[row], lengths[row]);
            }
        } else if (entries instanceof ListVector lists) {
            out.append(type instanceof MapType ? '{' : '[');
            for (int i = 0; i < lists.lengths()[row]; i++) {
                out.append(i == 0 ? "" : ", ");
                if (type instanceof MapType map) {
                    printFields(map.entry(), lists.elements(), lists.starts()[row] + i, " -> ", out);
                } else {
                    print(((ArrayType) type).element(), lists.elements(), lists.starts()[row] + i, out);
                }
            }
            out.append(type instanceof MapType ? '}' : ']');
        } else {
            printFields((StructType) type, entries, row, ", ", out.append('{'));
            out.append('}');
        }
    }

    private void printFields(StructType type, Vector structs, int row, String separator, TextWriter out) {
        List<Vector> fields = ((StructVector) Vectors.entries(structs)).fields();
        for (int i = 0; i < fields.size(); i++) {
            print(
                    type.fields().get(i).type(),
                    fields.get(i),
                    Vectors.entryOf(structs, row),
                    out.append(i == 0 ? "" : separator));
        }
    }

    public void printLong(DataType type, long value, TextWriter out) {
        if (type instanceof DecimalType decimal) {
            printDecimal(value, decimal.scale(), out);
        } else if (type instanceof TimeType) {
            printUnits(Unit.HOUR, Unit.SECOND, value / 1000, out);
        } else if (type instanceof IntervalType interval) {
            printInterval(interval, value, out);
        } else {
            switch ((SimpleType) type) {
                case BOOLEAN -> out.append(value != 0 ? "true" : "false");
                case FLOAT -> Numerals.writeFloat(out, (float) Double.longBitsToDouble(value));
                case DOUBLE -> Numerals.writeDouble(out, Double.longBitsToDouble(value));
                case DATE -> printDate(value, out);
                case TIMESTAMP -> printTimestamp(zone.toLocal(value), out);
                case TIMESTAMP_NTZ -> printTimestamp(value, out);
                default -> Numerals.writeInteger(out, value, 1);
            }
        }
    }

    private void printDecimal(long unscaled, int scale, TextWriter out) {
        if (scale > (plainDecimals ? DecimalType.MAX_LONG_PRECISION : 6)) {
            printDecimal(BigDecimal.valueOf(unscaled, scale), out);
        } else {
            Numerals.writeDecimal(out, unscaled, scale);
        }
    }

    private void printDecimal(BigDecimal value, TextWriter out) {
        out.append(plainDecimals ? value.toPlainString() : value.toString());
    }

    private static void printDate(long days, TextWriter out) {
        long civil = Calendar.civil(days);
        if (Calendar.year(civil) > 9999) {
            out.append('+');
        }
        Numerals.writeInteger(out, Calendar.year(civil), 4).append('-');
        Numerals.writeInteger(out, Calendar.month(civil), 2).append('-');
        Numerals.writeInteger(out, Calendar.day(civil), 2);
    }

    private static void printTimestamp(long local, TextWriter out) {
        printDate(Math.floorDiv(local, Calendar.DAY), out);
        printUnits(Unit.HOUR, Unit.SECOND, Math.floorMod(local, Calendar.DAY), out.append(' '));
    }

    private static void printInterval(IntervalType type, long value, TextWriter out) {
        printUnits(type.start(), type.end(), value, out.append(value < 0 ? "INTERVAL '-" : "INTERVAL '"));
        out.append('\'').append(type.sql().substring("INTERVAL".length()));
    }

    /// Prints the magnitude of `value`.
    private static void printUnits(Unit first, Unit last, long value, TextWriter out) {
        long rest = value;
        for (Unit unit = first;
                ;
                unit = unit == Unit.YEAR
                        ? Unit.MONTH
                        : unit == Unit.DAY ? Unit.HOUR : unit == Unit.HOUR ? Unit.MINUTE : Unit.SECOND) {
            Numerals.writeInteger(out, Math.abs(rest / unit.length()), unit.compareTo(Unit.HOUR) < 0 ? 1 : 2);
            rest %= unit.length();
            if (unit == last) {
                break;
            }
            out.append(IntervalParser.separatorAfter(unit));
        }
        if (last == Unit.SECOND && rest != 0) {
            int digits = 6;
            for (; rest % 10 == 0; rest /= 10) {
                digits--;
            }
            Numerals.writeInteger(out.append('.'), Math.abs(rest), digits);
        }
    }
}
