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

    /// The years from 1900 to 2078 are looked up.
    private static final int FIRST_KNOWN_YEAR = 1900;

    private static final int FIRST_KNOWN_DAY = -25_567;
    private static final int DAY_OF_YEAR_BITS = 9;
    /// For each day, its civil date and then its day of the year. It is filled as days are met, and threads that
    /// race write the same value.
    private static final int[] KNOWN_DAYS = new int[1 << 16];

    private static final int[] MONTH_STARTS = new int[179 * 12];

    static {
        for (int i = 0; i < MONTH_STARTS.length; i++) {
            MONTH_STARTS[i] = (int) workOutDays(FIRST_KNOWN_YEAR + i / 12, i % 12 + 1);
        }
    }

    private Calendar() {}

    public static long civil(long days) {
        return lookUp(days) >> DAY_OF_YEAR_BITS;
    }

    /// From 1.
    static int dayOfYear(long days) {
        return (int) lookUp(days) & (1 << DAY_OF_YEAR_BITS) - 1;
    }

    private static long lookUp(long days) {
        long index = days - FIRST_KNOWN_DAY;
        int known = index >= 0 && index < KNOWN_DAYS.length ? KNOWN_DAYS[(int) index] : 0;
        return known != 0 ? known : learn(days);
    }

    private static long learn(long days) {
        long civil = workOutCivil(days);
        long entry = civil << DAY_OF_YEAR_BITS | days - workOutDays(year(civil), 1) + 1 & (1 << DAY_OF_YEAR_BITS) - 1;
        long index = days - FIRST_KNOWN_DAY;
        if (index >= 0 && index < KNOWN_DAYS.length) {
            KNOWN_DAYS[(int) index] = (int) entry;
        }
        return entry;
    }

    /// By the formulas of Neri and Schneider, "Euclidean affine functions and their application to calendar
    /// algorithms".
    private static long workOutCivil(long days) {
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
        long index = (year - FIRST_KNOWN_YEAR) * 12 + month - 1;
        boolean known = index >= 0 && index < MONTH_STARTS.length;
        return (known ? MONTH_STARTS[(int) index] : workOutDays(year, month)) + day - 1;
    }

    /// To the first of a month.
    private static long workOutDays(long year, int month) {
        int early = month - 3 >>> 31;
        long years = year + SHIFT_YEARS - early;
        int dayOfYear = 979 * (month + 12 * early) - 2919 >> 5;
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
