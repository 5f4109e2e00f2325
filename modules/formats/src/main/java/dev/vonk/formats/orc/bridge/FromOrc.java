package dev.vonk.formats.orc.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.TextWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/// Turns the library's vectors into ours. The library is asked for the file's own shape, with other types only at the
/// leaves that a schema wants converted, so all matching of names is done here.
final class FromOrc {
    private final OpenOrcFile file;
    private final HybridCalendar calendar;
    private boolean convertsTypes;

    /// One member of a struct or a batch.
    interface Column {
        Vector of(ColumnVector[] members, int count, Scratch scratch);
    }

    /// The entries of a vector, whose nulls are added afterwards.
    private interface Entries {
        FlatVector of(ColumnVector vector, int count, Scratch scratch);
    }

    private record Reading(TypeDescription description, Entries entries) {
        Vector of(ColumnVector vector, int count, Scratch scratch) {
            int distinct = vector.isRepeating ? Math.min(1, count) : count;
            FlatVector values = entries.of(vector, distinct, scratch);
            if (!vector.noNulls) {
                long[] nulls = scratch.bitmap(distinct);
                for (int row = 0; row < distinct; row++) {
                    nulls[row >>> 6] |= vector.isNull[row] ? 1L << row : 0;
                }
                values = values.withNulls(nulls);
            }
            return distinct < count ? new ConstantVector(values, count) : values;
        }
    }

    /// @param included by ORC's id, whether a column is read
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Rows(TypeDescription description, boolean[] included, Column[] columns) {}

    FromOrc(OpenOrcFile file) {
        this.file = file;
        calendar = new HybridCalendar(
                file.reader.writerUsedProlepticGregorian()
                        ? HybridCalendar.Rebase.CORRECTED
                        : HybridCalendar.Rebase.LEGACY,
                ZoneId.systemDefault().getId(),
                "");
    }

    boolean convertsTypes() {
        return convertsTypes;
    }

    Rows rows(StructType schema, IntPredicate wanted) {
        TypeDescription stored = file.reader.getSchema();
        int[] sources = new int[schema.fields().size()];
        Arrays.setAll(sources, field -> wanted.test(field) ? file.column(schema, field) : -1);
        Column[] columns = new Column[sources.length];
        TypeDescription description = members(stored, schema, sources, columns);
        boolean[] included = new boolean[stored.getMaximumId() + 1];
        included[0] = true;
        for (int source : sources) {
            if (source >= 0) {
                TypeDescription column = stored.getChildren().get(source);
                Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
            }
        }
        return new Rows(description, included, columns);
    }

    /// Fills in `columns`, and returns what to ask the library for.
    private TypeDescription members(TypeDescription stored, StructType struct, int[] sources, Column[] columns) {
        List<TypeDescription> asked = new ArrayList<>(
                stored.getChildren().stream().map(TypeDescription::clone).toList());
        for (int i = 0; i < sources.length; i++) {
            int source = sources[i];
            Field field = struct.fields().get(i);
            if (source < 0) {
                columns[i] = (_, count, _) -> ConstantVector.of(field.type(), null, count);
            } else {
                Reading reading = reading(stored.getChildren().get(source), field.type(), field.name());
                asked.set(source, reading.description());
                columns[i] = (members, count, scratch) -> reading.of(members[source], count, scratch);
            }
        }
        TypeDescription description = TypeDescription.createStruct();
        for (int i = 0; i < asked.size(); i++) {
            description.addField("c" + i, asked.get(i));
        }
        return description;
    }

    private Reading reading(TypeDescription stored, DataType type, String name) {
        List<TypeDescription> parts = stored.getChildren();
        return switch (type) {
            case StructType struct
            when stored.getCategory() == Category.STRUCT -> {
                int[] sources = struct.names().stream()
                        .mapToInt(member -> file.position(stored, member))
                        .toArray();
                Column[] columns = new Column[sources.length];
                yield new Reading(
                        members(stored, struct, sources, columns),
                        (vector, count, scratch) -> new StructVector(
                                Arrays.stream(columns)
                                        .map(column -> column.of(((StructColumnVector) vector).fields, count, scratch))
                                        .toList(),
                                null,
                                count));
            }
            case ArrayType array
            when stored.getCategory() == Category.LIST -> {
                Reading element = reading(parts.getFirst(), array.element(), name);
                yield new Reading(TypeDescription.createList(element.description()), (vector, count, scratch) -> {
                    ListColumnVector lists = (ListColumnVector) vector;
                    return lists(lists, element.of(lists.child, lists.childCount, scratch), count, scratch);
                });
            }
            case MapType map
            when stored.getCategory() == Category.MAP -> {
                Reading key = reading(parts.getFirst(), map.key(), name);
                Reading value = reading(parts.getLast(), map.value(), name);
                yield new Reading(
                        TypeDescription.createMap(key.description(), value.description()), (vector, count, scratch) -> {
                            MapColumnVector maps = (MapColumnVector) vector;
                            int size = maps.childCount;
                            List<Vector> entries =
                                    List.of(key.of(maps.keys, size, scratch), value.of(maps.values, size, scratch));
                            return lists(maps, new StructVector(entries, null, size), count, scratch);
                        });
            }
            default -> leaf(stored, type, name);
        };
    }

    private Reading leaf(TypeDescription stored, DataType type, String name) {
        DataType own = OrcTypes.type(stored);
        boolean same = own.equals(type) || (own instanceof StringType && type instanceof StringType);
        TypeDescription asked = same ? stored.clone() : OrcTypes.description(type, name);
        // The library takes the types that Spark added for plain numbers, and would convert them as such.
        if (!stored.getCategory().isPrimitive()
                || !asked.getCategory().isPrimitive()
                || (!same && (isAdded(own) || isAdded(type)) && !isCountOf(own, type) && !isCountOf(type, own))) {
            throw VonkException.execution(
                    "UNSUPPORTED_FEATURE.ORC_TYPE_CAST",
                    "`" + name + "` is a " + own.sql() + ", which cannot be read as " + type.sql() + ".",
                    null);
        }
        convertsTypes |= !same;
        int padding = same && stored.getCategory() == Category.CHAR ? stored.getMaxLength() : 0;
        return new Reading(asked, (vector, count, scratch) -> switch (vector) {
            case BytesColumnVector bytes -> bytes(bytes, padding, count, scratch);
            case DecimalColumnVector decimals -> decimals(decimals, (DecimalType) type, count, scratch);
            case DoubleColumnVector doubles -> {
                long[] bits = scratch.longs(count);
                for (int row = 0; row < count; row++) {
                    double value = doubles.vector[row];
                    bits[row] = Double.doubleToRawLongBits(type == SimpleType.FLOAT ? (float) value : value);
                }
                yield new LongVector(bits, null, count);
            }
            case TimestampColumnVector times ->
                each(
                        vector,
                        count,
                        scratch,
                        row -> calendar.readMicros(Math.addExact(
                                Math.multiplyExact(Math.floorDiv(times.time[row], 1000), 1_000_000),
                                times.nanos[row] / 1000)));
            case LongColumnVector days
            when type == SimpleType.DATE -> each(vector, count, scratch, row -> calendar.readDay(days.vector[row]));
            default -> new LongVector(((LongColumnVector) vector).vector, null, count);
        });
    }

    private static boolean isAdded(DataType type) {
        return type == SimpleType.TIMESTAMP_NTZ || type instanceof IntervalType;
    }

    /// Whether `plain` counts the same units as `added`.
    private static boolean isCountOf(DataType added, DataType plain) {
        return isAdded(added)
                && (plain == SimpleType.INT
                        || plain == SimpleType.LONG
                        || (added instanceof IntervalType one
                                && plain instanceof IntervalType other
                                && one.countsMonths() == other.countsMonths()));
    }

    private static boolean isPresent(ColumnVector vector, int row) {
        return vector.noNulls || !vector.isNull[row];
    }

    private static FlatVector each(ColumnVector vector, int count, Scratch scratch, IntToLongFunction value) {
        long[] values = scratch.longs(count);
        for (int row = 0; row < count; row++) {
            values[row] = isPresent(vector, row) ? value.applyAsLong(row) : 0;
        }
        return new LongVector(values, null, count);
    }

    private static FlatVector lists(MultiValuedColumnVector lists, Vector elements, int count, Scratch scratch) {
        int[] starts = scratch.ints(count);
        int[] lengths = scratch.ints(count);
        for (int row = 0; row < count; row++) {
            boolean present = isPresent(lists, row);
            starts[row] = present ? (int) lists.offsets[row] : 0;
            lengths[row] = present ? (int) lists.lengths[row] : 0;
            Objects.checkFromIndexSize(starts[row], lengths[row], elements.size());
        }
        return new ListVector(elements, starts, lengths, null, count);
    }

    /// The values of a batch mostly lie in one array, and are then not copied.
    private static FlatVector bytes(BytesColumnVector values, int padding, int count, Scratch scratch) {
        int[] starts = scratch.ints(count);
        int[] lengths = scratch.ints(count);
        byte[] shared = null;
        boolean scattered = padding > 0;
        for (int row = 0; row < count; row++) {
            lengths[row] = isPresent(values, row) ? values.length[row] : 0;
            starts[row] = lengths[row] == 0 ? 0 : values.start[row];
            if (lengths[row] != 0) {
                scattered |= shared != null && shared != values.vector[row];
                shared = values.vector[row];
                Objects.checkFromIndexSize(starts[row], lengths[row], shared.length);
            }
        }
        if (!scattered) {
            return new BytesVector(shared == null ? new byte[0] : shared, starts, lengths, null, count);
        }
        TextWriter out = new TextWriter(count, scratch);
        for (int row = 0; row < count; row++) {
            int start = out.position();
            if (lengths[row] > 0) {
                out.append(values.vector[row], starts[row], lengths[row]);
            }
            // The library strips the spaces of a CHAR, and Spark gives them.
            if (padding > 0 && isPresent(values, row)) {
                out.append(" ".repeat(Math.max(0, padding - out.since(start).characters())));
            }
            out.endRow(row);
        }
        return out.build(null);
    }

    private static FlatVector decimals(DecimalColumnVector values, DecimalType type, int count, Scratch scratch) {
        long[] high = scratch.longs(count);
        long[] low = scratch.longs(count);
        Int128 value = new Int128();
        for (int row = 0; row < count; row++) {
            if (!isPresent(values, row)) {
                value.setLong(0);
            } else if (values.vector[row].precision() - values.vector[row].scale() + type.scale()
                    <= DecimalType.MAX_LONG_PRECISION) {
                value.setLong(values.vector[row].serialize64(type.scale()));
            } else {
                BigDecimal wide = values.vector[row].getHiveDecimal().bigDecimalValue();
                Damage.check(
                        value.setDecimal(wide.setScale(type.scale(), RoundingMode.HALF_UP), type.precision()),
                        "a decimal has too many digits");
            }
            high[row] = value.high();
            low[row] = value.low();
        }
        return new Int128Vector(high, low, null, count).narrowIfFits();
    }
}
