package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BytesBuilder;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Functions;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.Arrays;
import java.util.List;

/// `approx_count_distinct`: HyperLogLog++ on the values' `xxhash64`, with the same registers and estimates as Spark's.
final class HyperLogLog extends ValueAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("approx_count_distinct"),
            "About how many distinct values there are, with a relative standard error of 0.05 unless one is given.",
            "SELECT approx_count_distinct(x) FROM VALUES (4), (NULL), (1), (4) AS t(x)",
            "2",
            HyperLogLog::bind,
            HyperLogLog::new));

    private static final double USUAL_ERROR = 0.05;
    private static final int FEWEST_BITS = 4;
    private static final int MOST_BITS = 26;
    /// For each number of index bits from 4 on, up to where counting empty registers is the better estimate. From
    /// the paper by Heule, Nunkesser and Hall, but for 14 bits, where it has 11,500 and Spark has more.
    private static final int[] LINEAR_LIMITS = {
        10, 20, 40, 80, 220, 400, 900, 1800, 3100, 6500, 15500, 20000, 50000, 120000, 350000
    };

    private final int indexBits;
    private final int width;
    /// A group's registers are made when it gets a value.
    private byte[][] registers = new byte[0][];
    private int groupCount;
    private long made;

    private HyperLogLog(AggregateCall call) {
        indexBits = ((Long) call.parameter(0)).intValue();
        width = 1 << indexBits;
    }

    /// A hash that is equal for values that SQL holds equal.
    static Expression hash(Expression value) {
        // `xxhash64` refuses maps, whose text will do.
        Expression key = Types.isOrdered(value.type())
                ? Collations.keyOf(value)
                : Functions.cast(value, StringType.STRING, Mode.NEUTRAL);
        return Functions.bind("xxhash64", List.of(key), Mode.NEUTRAL);
    }

    private static AggregateCall bind(Binding use) {
        use.expectArguments(1, 2);
        double error = USUAL_ERROR;
        if (use.arguments().size() == 2) {
            if (!(use.arguments().getLast() instanceof Literal(DataType type, Number given))
                    || type.isIntegral()
                    || !type.isNumeric()) {
                throw use.mismatch("NON_FOLDABLE_INPUT", 1, "must be a fraction, written out");
            }
            error = given.doubleValue();
        }
        double bits = Math.ceil(2 * Math.log(1.106 / error) / Math.log(2));
        if (!(bits >= FEWEST_BITS && bits <= MOST_BITS)) {
            throw VonkException.analysis(
                    "FAILED_FUNCTION_CALL",
                    "The error of `approx_count_distinct` must be from 0.00014 to 0.39, not " + error + ".");
        }
        Expression value = use.arguments().getFirst();
        Expression hash = hash(value);
        if (value.nullable()) {
            hash = Functions.bind(
                    "when", List.of(Functions.bind("isnotnull", List.of(value), use.mode()), hash), use.mode());
        }
        return use.call(List.of(hash), List.of(Constants.integer((long) bits)), SimpleType.LONG, false, false);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(SimpleType.BINARY);
    }

    @Override
    public void grow(int count) {
        groupCount = Math.max(groupCount, count);
        if (count > registers.length) {
            registers = Arrays.copyOf(registers, Groups.capacity(registers.length, count));
        }
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        long[] hashes = ((LongVector) values).values();
        for (int i = 0, rows = values.size(); i < rows; i++) {
            byte[] own = registersOf(groups[i]);
            int index = (int) (hashes[i] >>> -indexBits);
            int zeros = Long.numberOfLeadingZeros(hashes[i] << indexBits | 1L << (indexBits - 1));
            own[index] = (byte) Math.max(own[index], zeros + 1);
        }
    }

    private byte[] registersOf(int group) {
        if (registers[group] == null) {
            registers[group] = new byte[width];
            made++;
        }
        return registers[group];
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        BytesVector others = (BytesVector) state.getFirst().flatten(scratch);
        for (int i = 0; i < rows; i++) {
            byte[] own = registersOf(groups[i]);
            for (int index = 0, start = others.starts()[i]; index < others.lengths()[i]; index++) {
                own[index] = (byte) Math.max(own[index], others.data()[start + index]);
            }
        }
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        BytesBuilder states = new BytesBuilder(count);
        for (int group = from; group < from + count; group++) {
            states.appendBytes(registersOf(group), 0, width);
        }
        return List.of(states.build());
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        long[] estimates = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            estimates[i] = Math.round(estimate(registersOf(from + i)));
        }
        return new LongVector(estimates, null, count);
    }

    private double estimate(byte[] own) {
        double weights = 0;
        int empty = 0;
        for (byte register : own) {
            weights += 1.0 / (double) (1L << register);
            empty += register == 0 ? 1 : 0;
        }
        double raw = alpha() * width * width / weights;
        double linear = width * Math.log((double) width / empty);
        boolean tabled = indexBits - FEWEST_BITS < LINEAR_LIMITS.length;
        if (empty > 0 && (raw <= 2.5 * width || (tabled && linear <= LINEAR_LIMITS[indexBits - FEWEST_BITS]))) {
            return linear;
        }
        return tabled && raw < 5.0 * width ? raw - HyperLogLogBias.of(raw, indexBits - FEWEST_BITS) : raw;
    }

    private double alpha() {
        return switch (indexBits) {
            case 4 -> 0.673;
            case 5 -> 0.697;
            case 6 -> 0.709;
            default -> 0.7213 / (1 + 1.079 / width);
        };
    }

    @Override
    public void clear() {
        Arrays.fill(registers, 0, groupCount, null);
        groupCount = 0;
        made = 0;
    }

    @Override
    public long bytes() {
        return 4L * registers.length + made * (width + 16);
    }
}
