package dev.vonk.data.type;

/// An ANSI interval: a count of months (from YEAR or MONTH) or of microseconds (from DAY to SECOND).
public record IntervalType(Unit start, Unit end) implements DataType {
    public static final IntervalType YEAR_TO_MONTH = new IntervalType(Unit.YEAR, Unit.MONTH);
    public static final IntervalType DAY_TO_SECOND = new IntervalType(Unit.DAY, Unit.SECOND);

    public enum Unit {
        YEAR(12),
        MONTH(1),
        DAY(86_400_000_000L),
        HOUR(3_600_000_000L),
        MINUTE(60_000_000L),
        SECOND(1_000_000L);

        private final long length;

        Unit(long length) {
            this.length = length;
        }

        /// In months or in microseconds, as the unit's family counts.
        public long length() {
            return length;
        }

        public boolean countsMonths() {
            return this == YEAR || this == MONTH;
        }
    }

    public boolean countsMonths() {
        return start.countsMonths();
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String sql() {
        return "INTERVAL " + start + (start == end ? "" : " TO " + end);
    }
}
