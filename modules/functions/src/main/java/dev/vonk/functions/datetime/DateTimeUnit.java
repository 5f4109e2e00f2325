package dev.vonk.functions.datetime;

import dev.vonk.data.type.IntervalType.Unit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The units that functions name, from the shortest up.
enum DateTimeUnit {
    MICROSECOND(1),
    MILLISECOND(1000),
    SECOND(Calendar.SECOND),
    MINUTE(Unit.MINUTE.length()),
    HOUR(Unit.HOUR.length()),
    DAY(Calendar.DAY),
    WEEK(7 * Calendar.DAY),
    MONTH(1),
    QUARTER(3),
    YEAR(12);

    private final long length;

    DateTimeUnit(long length) {
        this.length = length;
    }

    static @Nullable DateTimeUnit named(String name) {
        return Arrays.stream(values())
                .filter(unit -> unit.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    boolean countsMonths() {
        return compareTo(MONTH) >= 0;
    }

    /// In months or in microseconds.
    long length() {
        return length;
    }
}
