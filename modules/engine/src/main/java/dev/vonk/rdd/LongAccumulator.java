package dev.vonk.rdd;

public final class LongAccumulator extends AccumulatorV2<Long, Long> {
    private long sum;
    private long count;

    @Override
    public boolean isZero() {
        return count == 0;
    }

    @Override
    public LongAccumulator copy() {
        LongAccumulator copy = new LongAccumulator();
        copy.merge(this);
        return copy;
    }

    @Override
    public void reset() {
        sum = 0;
        count = 0;
    }

    @Override
    public void add(Long value) {
        add(value.longValue());
    }

    public void add(long value) {
        LongAccumulator own = target(this);
        own.sum += value;
        own.count++;
    }

    @Override
    public void merge(AccumulatorV2<Long, Long> other) {
        sum += other.value();
        count += ((LongAccumulator) other).count;
    }

    @Override
    public Long value() {
        return sum;
    }

    public long sum() {
        return sum;
    }

    public long count() {
        return count;
    }

    public double avg() {
        return sum / (double) count;
    }
}
