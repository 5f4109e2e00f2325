package dev.vonk.formats.orc.bridge;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.plan.table.ColumnStatistics;
import java.math.RoundingMode;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.DecimalColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile.WriterVersion;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TimestampColumnStatistics;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/// Those of ORC's statistics that can be trusted, which depends on the writer's version.
final class Bounds {
    /// A timestamp moves with the writer's and the reader's zones, by less than this.
    private static final long ZONE_SLACK_MILLIS = 2 * 86_400_000L;

    private Bounds() {}

    static ColumnStatistics of(
            org.apache.orc.@Nullable ColumnStatistics given, TypeDescription type, long rows, WriterVersion writer) {
        // Statistics that were left out look like those of no values.
        if (given == null || given.getNumberOfValues() == 0 || !writer.includes(WriterVersion.HIVE_8732)) {
            return ColumnStatistics.UNKNOWN;
        }
        Object min = null;
        Object max = null;
        switch (given) {
            case IntegerColumnStatistics integers -> {
                min = integers.getMinimum();
                max = integers.getMaximum();
            }
            // The bounds ignore NaN, and the sum does not.
            case DoubleColumnStatistics doubles
            when Double.isFinite(doubles.getSum()) && doubles.getSum() != 0 -> {
                min = doubles.getMinimum();
                max = doubles.getMaximum();
            }
            case StringColumnStatistics strings
            when type.getCategory() != TypeDescription.Category.CHAR -> {
                min = text(strings.getLowerBound());
                max = text(strings.getUpperBound());
            }
            case DateColumnStatistics dates
            when dates.getMinimumDayOfEpoch() >= HybridCalendar.FIRST_COMMON_DAY -> {
                min = dates.getMinimumDayOfEpoch();
                max = dates.getMaximumDayOfEpoch();
            }
            case DecimalColumnStatistics decimals
            when writer.includes(WriterVersion.ORC_517)
                    && decimals.getMinimum() != null
                    && decimals.getMaximum() != null -> {
                min = decimals.getMinimum().bigDecimalValue().setScale(type.getScale(), RoundingMode.FLOOR);
                max = decimals.getMaximum().bigDecimalValue().setScale(type.getScale(), RoundingMode.CEILING);
            }
            case TimestampColumnStatistics times
            when writer.includes(WriterVersion.ORC_135)
                    && times.getMinimumUTC() != null
                    && times.getMinimumUTC().getTime() > HybridCalendar.FIRST_COMMON_MICROS / 1000
                    && times.getMaximumUTC().getTime() < Long.MAX_VALUE / 2000 -> {
                min = (times.getMinimumUTC().getTime() - ZONE_SLACK_MILLIS) * 1000;
                max = (times.getMaximumUTC().getTime() + ZONE_SLACK_MILLIS) * 1000;
            }
            default -> {}
        }
        boolean sound = min == null || max == null || Values.compare(min, max) <= 0;
        return sound
                ? new ColumnStatistics(min, max, rows, rows - given.getNumberOfValues(), -1)
                : ColumnStatistics.UNKNOWN;
    }

    /// A bound that was not UTF-8 has been changed on its way here.
    private static @Nullable Bytes text(@Nullable String bound) {
        return bound == null || bound.indexOf('\uFFFD') >= 0 ? null : Bytes.of(bound);
    }
}
