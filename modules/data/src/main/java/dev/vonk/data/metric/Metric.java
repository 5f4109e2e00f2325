package dev.vonk.data.metric;

/// Something that is measured while an operator runs. Those that several modules use stand here; any other is a
/// constant beside the code that counts it.
///
/// @param name as EXPLAIN ANALYZE prints it
public record Metric(String name, Unit unit) {
    public static final Metric ROWS = count("rows");
    /// Spent in the operator itself, by all tasks together.
    public static final Metric TIME = new Metric("time", Unit.NANOSECONDS);
    public static final Metric PEAK_MEMORY = new Metric("peak memory", Unit.PEAK_BYTES);
    public static final Metric SPILLED_BYTES = bytes("spilled");
    /// Spent on a table that all tasks share. It counts for the broadcast exchange.
    public static final Metric BUILD_TIME = new Metric("build time", Unit.NANOSECONDS);

    /// Offered to a scan's filters, which leaves out those that pruning skipped.
    public static final Metric ROWS_READ = count("rows read");
    public static final Metric ROWS_DROPPED_BY_RUNTIME_FILTERS = count("rows dropped by runtime filters");
    public static final Metric SPLITS_READ = count("splits read");
    public static final Metric PARTITIONS_PRUNED = count("partitions pruned");
    public static final Metric FILES_READ = count("files read");
    public static final Metric FILES_PRUNED = count("files pruned");
    public static final Metric ROW_GROUPS_PRUNED = count("row groups pruned");
    public static final Metric ROWS_PRUNED_BY_PAGE_INDEXES = count("rows pruned by page indexes");

    public enum Unit {
        COUNT,
        BYTES,
        NANOSECONDS,
        /// The most that any one task held.
        PEAK_BYTES
    }

    public static Metric count(String name) {
        return new Metric(name, Unit.COUNT);
    }

    public static Metric bytes(String name) {
        return new Metric(name, Unit.BYTES);
    }

    public long combine(long one, long other) {
        return unit == Unit.PEAK_BYTES ? Math.max(one, other) : one + other;
    }
}
