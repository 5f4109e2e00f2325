package dev.vonk.rdd;

public final class DoubleAccumulator extends AccumulatorV2<Double, Double> {
    private double sum;
    private long count;

    @Override
    public boolean isZero() {
        return count == 0;
    }

    @Override
    public DoubleAccumulator copy() {
        DoubleAccumulator copy = new DoubleAccumulator();
        copy.merge(this);
        return copy;
    }

    @Override
    public void reset() {
        sum = 0;
        count = 0;
    }

    @Override
    public void add(Double value) {
        add(value.doubleValue());
    }

    public void add(double value) {
        DoubleAccumulator own = target(this);
        own.sum += value;
        own.count++;
    }

    @Override
    public void merge(AccumulatorV2<Double, Double> other) {
        sum += other.value();
        count += ((DoubleAccumulator) other).count;
    }

    @Override
    public Double value() {
        return sum;
    }

    public double sum() {
        return sum;
    }

    public long count() {
        return count;
    }

    public double avg() {
        return sum / (double) count;
    }
}
