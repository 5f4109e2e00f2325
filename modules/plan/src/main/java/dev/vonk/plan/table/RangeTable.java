package dev.vonk.plan.table;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/// `range(start, end, step)`, cut into partitions where Spark cuts it.
public record RangeTable(long start, long end, long step, int partitions) implements Table {
    public RangeTable {
        if (step == 0 || partitions <= 0) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "FAILED_FUNCTION_CALL",
                    "A range needs a step other than zero and at least one partition.");
        }
    }

    @Override
    public String name() {
        return "range(" + start + ", " + end + ", " + step + ")";
    }

    @Override
    public StructType schema() {
        return new StructType(List.of(new Field("id", SimpleType.LONG, false)));
    }

    @Override
    public TableDescription describe() {
        return new TableDescription(
                "Range", "(" + start + ", " + end + ", step=" + step + ", splits=" + partitions + ")", schema());
    }

    @Override
    public long estimatedRows() {
        BigInteger[] steps = BigInteger.valueOf(end)
                .subtract(BigInteger.valueOf(start))
                .divideAndRemainder(BigInteger.valueOf(step));
        BigInteger rows = steps[1].signum() == Long.signum(step) ? steps[0].add(BigInteger.ONE) : steps[0];
        return rows.max(BigInteger.ZERO).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    }

    @Override
    public ColumnStatistics statistics(int field) {
        long rows = estimatedRows();
        long last = start + Math.max(0, rows - 1) * step;
        return new ColumnStatistics(Math.min(start, last), Math.max(start, last), rows, 0, rows);
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        return IntStream.range(0, partitions)
                .<Split>mapToObj(i -> new Slice(start + rowsBefore(i) * step, step, rowsBefore(i + 1) - rowsBefore(i)))
                .toList();
    }

    private long rowsBefore(int partition) {
        return BigInteger.valueOf(estimatedRows())
                .multiply(BigInteger.valueOf(partition))
                .divide(BigInteger.valueOf(partitions))
                .longValue();
    }

    public record Slice(long first, long step, long estimatedRows) implements Split {
        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return new SplitReader() {
                private long done;
                private int run;

                @Override
                public int next() {
                    done += run;
                    run = (int) Math.min(batchSize, estimatedRows - done);
                    return run;
                }

                @Override
                public Vector column(int field, Selection rows, Scratch scratch) {
                    return LongVector.progression(first + done * step, step, rows, scratch);
                }

                @Override
                public void close() {}
            };
        }
    }
}
