package dev.vonk.functions.datetime;

import java.time.Year;
/// The proleptic Gregorian calendar on plain numbers. A *civil* date is a year, a month and a day packed in a `long`.

public final class Calendar {
    /// In microseconds.
    public static final long SECOND = 1_000_000;

    public static final long DAY = 86_400 * SECOND;

    private static final int DAYS_IN_400_YEARS = 146_097;
    /// Years are counted from a 1 March this far back, so that no number is negative and a leap day comes last.
    private static final long SHIFT_YEARS = 400L * 1_000_000;

    private static final long SHIFT_DAYS = SHIFT_YEARS / 400 * DAYS_IN_400_YEARS + 719_468;

    private Calendar() {}

    /// By the formulas of Neri and Schneider, "Euclidean affine functions and their application to calendar
    /// algorithms".
    public static long civil(long days) {
        long quarterDays = 4 * (days + SHIFT_DAYS) + 3;
        long century = quarterDays / DAYS_IN_400_YEARS;
        int inCentury = (int) (quarterDays - century * DAYS_IN_400_YEARS) | 3;
        int yearOfCentury = inCentury / 1461;
        int dayOfYear = (inCentury - yearOfCentury * 1461) >>> 2;
        int monthAndDay = 2141 * dayOfYear + 197_913;
        int nextYear = 305 - dayOfYear >>> 31;
        long year = 100 * century + yearOfCentury + nextYear - SHIFT_YEARS;
        int monthAndDayBits = (monthAndDay >>> 16) - 12 * nextYear << 5 | (monthAndDay & 0xFFFF) / 2141 + 1;
        return year << 9 | monthAndDayBits;
    }

    public static int year(long civil) {
        return (int) (civil >> 9);
    }

    public static int month(long civil) {
        return (int) civil >>> 5 & 15;
    }

    public static int day(long civil) {
        return (int) civil & 31;
    }

    /// The days from 1970-01-01 to a valid date.
    public static long days(long year, int month, int day) {
        int early = month - 3 >>> 31;
        long years = year + SHIFT_YEARS - early;
        int dayOfYear = (979 * (month + 12 * early) - 2919 >> 5) + day - 1;
        return 1461 * years / 4 - years / 100 + years / 400 + dayOfYear - SHIFT_DAYS;
    }

    /// The microseconds from 1970-01-01 to a time of a day. Throws `ArithmeticException` if a `long` cannot hold
    /// them.
    public static long timestamp(long days, long time) {
        // The earliest timestamps lie in a day whose start is out of range.
        long early = days >> 63;
        return Math.addExact(Math.multiplyExact(days - early, DAY), time + early * DAY);
    }

    /// Whether the date exists, in a year that [#days] can take.
    public static boolean isValid(long year, int month, int day) {
        return Math.abs(year) < SHIFT_YEARS
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= lengthOfMonth(year, month);
    }

    public static int lengthOfMonth(long year, int month) {
        return month == 2 ? (Year.isLeap(year) ? 29 : 28) : 30 | month ^ month >> 3;
    }

    /// From 0 for Monday to 6 for Sunday.
    public static int weekday(long days) {
        return Math.floorMod(days + 3, 7);
    }

    /// The same day of another month, or that month's last day if it is too short.
    public static long addMonths(long days, long months) {
        long civil = civil(days);
        long total = year(civil) * 12L + month(civil) - 1 + months;
        long year = Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        return days(year, month, Math.min(day(civil), lengthOfMonth(year, month)));
    }
}
