package dev.vonk.functions.sketch;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.functions.aggregate.Summary;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.datasketches.common.ArrayOfBooleansSerDe;
import org.apache.datasketches.common.ArrayOfDoublesSerDe;
import org.apache.datasketches.common.ArrayOfItemsSerDe;
import org.apache.datasketches.common.ArrayOfLongsSerDe;
import org.apache.datasketches.common.ArrayOfNumbersSerDe;
import org.apache.datasketches.common.ArrayOfStringsSerDe;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.FrequentItemsSketch;

/// A sketch of the most frequent values, and a count of the nulls. Values are kept as the Java classes that Spark
/// uses, since those decide the bytes.
final class TopItemsSummary implements Summary {
    private final DataType type;
    private final boolean ofSketches;
    private final boolean sizesMayDiffer;
    /// 0 if the result is the sketch itself.
    private final long k;
    private long tracked;
    private FrequentItemsSketch<Object> sketch;
    private long nulls;

    private TopItemsSummary(DataType type, boolean ofSketches, long tracked, long k) {
        this.type = type;
        this.ofSketches = ofSketches;
        this.tracked = tracked;
        this.k = k;
        sizesMayDiffer = tracked != TopItems.AS_THE_SKETCHES;
        sketch = empty();
    }

    static Summary of(AggregateCall call) {
        boolean ofSketches = call.function().endsWith("combine");
        DataType input = call.arguments().getFirst().type();
        long k = call.parameters().size() == 2 ? (Long) call.parameter(1) : 0;
        return new TopItemsSummary(
                ofSketches ? TopItems.itemTypeOf(input) : input, ofSketches, (Long) call.parameter(0), k);
    }

    static Object estimate(DataType type, List<?> members, long k) {
        long tracked = TopItems.tracked(members.get(1));
        TopItems.requireTracked(k, tracked);
        TopItemsSummary summary = new TopItemsSummary(type, true, tracked, k);
        summary.include(members);
        return summary.result();
    }

    /// The library's table is a power of two, and at most three quarters full.
    private FrequentItemsSketch<Object> empty() {
        int needed = Math.max(8, (int) Math.ceil((double) tracked / 0.75));
        return new FrequentItemsSketch<>(Integer.highestOneBit(needed - 1) << 1);
    }

    @Override
    public void add(FlatVector values, int row) {
        if (ofSketches) {
            StructVector struct = (StructVector) values;
            include(Arrays.asList(
                    Values.get(SimpleType.BINARY, struct.fields().getFirst(), row),
                    Values.get(SimpleType.INT, struct.fields().get(1), row)));
        } else {
            sketch.update(item(Objects.requireNonNull(Values.get(type, values, row))));
        }
    }

    @Override
    public void addNull() {
        nulls += ofSketches ? 0 : 1;
    }

    private void include(List<?> members) {
        if (members.getFirst() instanceof Bytes bytes) {
            include(bytes.array(), TopItems.tracked(members.get(1)));
        }
    }

    private void include(byte[] bytes, long otherTracked) {
        if (tracked == TopItems.AS_THE_SKETCHES) {
            tracked = otherTracked;
            sketch = empty();
        } else if (!sizesMayDiffer && tracked != otherTracked) {
            throw Sketches.failure(
                    "APPROX_TOP_K_SKETCH_SIZE_NOT_MATCH",
                    "The sketches track " + tracked + " and " + otherTracked
                            + " values. To combine them all the same, give a number to track.");
        }
        sketch.merge(Sketches.reading(
                "APPROX_TOP_K",
                () -> FrequentItemsSketch.getInstance(
                        MemorySegment.ofArray(bytes).asSlice(0, bytes.length - Long.BYTES), format())));
        nulls += ByteBuffer.wrap(bytes).getLong(bytes.length - Long.BYTES);
    }

    @Override
    public void merge(byte[] state) {
        int end = state.length - Long.BYTES;
        long otherTracked = ByteBuffer.wrap(state).getLong(end);
        if (otherTracked != TopItems.AS_THE_SKETCHES) {
            include(Arrays.copyOf(state, end), otherTracked);
        }
    }

    @Override
    public byte[] state() {
        return followedBy(written(), tracked);
    }

    private byte[] written() {
        return followedBy(sketch.toByteArray(format()), nulls);
    }

    private static byte[] followedBy(byte[] bytes, long number) {
        return ByteBuffer.allocate(bytes.length + Long.BYTES)
                .put(bytes)
                .putLong(number)
                .array();
    }

    @Override
    public Object result() {
        if (k == 0) {
            String definition =
                    type instanceof StringType ? "item string not null" : "item " + type.sql() + " NOT NULL";
            return Arrays.asList(new Bytes(written()), tracked, null, Bytes.of(definition));
        }
        List<Object> top = new ArrayList<>();
        int aboveNull = 0;
        for (FrequentItemsSketch.Row<Object> row : sketch.getFrequentItems(ErrorType.NO_FALSE_POSITIVES)) {
            top.add(List.of(value(row.getItem()), row.getEstimate()));
            aboveNull += row.getEstimate() >= nulls ? 1 : 0;
        }
        if (nulls > 0) {
            top.add(aboveNull, Arrays.asList(null, nulls));
        }
        return top.subList(0, (int) Math.min(k, top.size()));
    }

    private Object item(Object value) {
        if (value instanceof BigDecimal decimal) {
            BigInteger digits = decimal.unscaledValue();
            return type.layout() != Layout.LONG
                    ? digits.toString()
                    : isNarrow() ? (Object) digits.intValue() : (Object) digits.longValue();
        }
        return switch (type) {
            case SimpleType.BYTE -> ((Long) value).byteValue();
            case SimpleType.SHORT -> ((Long) value).shortValue();
            case SimpleType.INT, SimpleType.DATE -> ((Long) value).intValue();
            case SimpleType.FLOAT -> ((Double) value).floatValue();
            case StringType _ -> value.toString();
            default -> value;
        };
    }

    private Object value(Object item) {
        if (type instanceof DecimalType decimal) {
            return new BigDecimal(new BigInteger(item.toString()), decimal.scale());
        }
        return switch (item) {
            case String text -> Bytes.of(text);
            case Number number when type.isFloating() -> number.doubleValue();
            case Number number -> number.longValue();
            default -> item;
        };
    }

    /// Whether values take four bytes or fewer.
    private boolean isNarrow() {
        return type instanceof DecimalType decimal
                ? decimal.precision() <= 9
                : type == SimpleType.FLOAT || type == SimpleType.DATE || Types.bits(type) < Long.SIZE;
    }

    @SuppressWarnings("unchecked") // Each format gets just the class that `item` makes for the type.
    private ArrayOfItemsSerDe<Object> format() {
        ArrayOfItemsSerDe<?> format;
        if (type.layout() != Layout.LONG) {
            format = new ArrayOfStringsSerDe();
        } else if (type == SimpleType.BOOLEAN) {
            format = new ArrayOfBooleansSerDe();
        } else if (type == SimpleType.DOUBLE) {
            format = new ArrayOfDoublesSerDe();
        } else {
            format = isNarrow() ? new ArrayOfNumbersSerDe() : new ArrayOfLongsSerDe();
        }
        return (ArrayOfItemsSerDe<Object>) format;
    }

    @Override
    public long bytes() {
        return 48L * sketch.getCurrentMapCapacity();
    }
}
