package dev.vonk.formats.parquet;

import dev.vonk.formats.buffer.LittleEndian;
import java.util.concurrent.TimeUnit;

/// The old form of a timestamp: nanoseconds of the day, and then the Julian day.
public final class Int96 {
    public static final int BYTES = Long.BYTES + Integer.BYTES;

    private static final int JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);

    private Int96() {}

    /// The arithmetic wraps around as it did in Spark's writer.
    public static long getMicros(byte[] data, int at) {
        int day = LittleEndian.getInt(data, at + Long.BYTES);
        return (day - JULIAN_DAY_OF_EPOCH) * MICROS_PER_DAY + LittleEndian.getLong(data, at) / 1000;
    }

    public static void putMicros(byte[] data, int at, long micros) {
        LittleEndian.putLong(data, at, Math.floorMod(micros, MICROS_PER_DAY) * 1000);
        LittleEndian.putInt(data, at + Long.BYTES, (int) Math.floorDiv(micros, MICROS_PER_DAY) + JULIAN_DAY_OF_EPOCH);
    }
}
