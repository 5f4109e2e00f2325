package dev.vonk.functions.row;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A zone's offsets from UTC, in microseconds. From 1900 to beyond 2180 they are in a table, so that rows cost the
/// same in any order.
final class Offsets {
    private static final long SECOND = 1_000_000;
    private static final long DAY = 86_400 * SECOND;
    private static final long START = -25_567 * DAY;
    /// A slot spans 25 days, and so seldom more than one change.
    private static final int SLOT_BITS = 41;

    private static final int SLOTS = 4096;
    private static final Map<ZoneId, Offsets> KNOWN = new ConcurrentHashMap<>();

    private final ZoneRules rules;
    /// The period, between two changes of offset, in which each slot starts.
    private final short[] periods = new short[SLOTS];

    private final long[] offsets;
    private final long[] ends;
    /// The first time on the clock that belongs to the next period alone.
    private final long[] localEnds;

    private Offsets(ZoneId id) {
        rules = id.getRules();
        List<ZoneOffsetTransition> changes = new ArrayList<>();
        Instant first = Instant.ofEpochSecond(START / SECOND);
        long lastSecond = (START + ((SLOTS + 1L) << SLOT_BITS)) / SECOND;
        for (ZoneOffsetTransition change = rules.nextTransition(first);
                change != null && change.toEpochSecond() < lastSecond;
                change = rules.nextTransition(change.getInstant())) {
            changes.add(change);
        }
        offsets = new long[changes.size() + 1];
        ends = new long[offsets.length];
        localEnds = new long[offsets.length];
        offsets[0] = micros(rules.getOffset(first));
        for (int i = 0; i < changes.size(); i++) {
            offsets[i + 1] = micros(changes.get(i).getOffsetAfter());
            ends[i] = changes.get(i).toEpochSecond() * SECOND;
            localEnds[i] = ends[i] + Math.max(offsets[i], offsets[i + 1]);
        }
        ends[changes.size()] = Long.MAX_VALUE;
        localEnds[changes.size()] = Long.MAX_VALUE;
        short period = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            while (ends[period] <= START + ((long) slot << SLOT_BITS)) {
                period++;
            }
            periods[slot] = period;
        }
    }

    /// For a zone whose offset changes. There are some hundreds of those.
    static Offsets of(ZoneId id) {
        return KNOWN.computeIfAbsent(id, Offsets::new);
    }

    long atInstant(long instant) {
        long slot = instant - START >>> SLOT_BITS;
        if (slot >= SLOTS) {
            return micros(rules.getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, SECOND))));
        }
        int period = periods[(int) slot];
        while (instant >= ends[period]) {
            period++;
        }
        return offsets[period];
    }

    /// For a time that the clock shows twice or never, the offset before the change.
    long onClock(long local) {
        long slot = local - DAY - START >>> SLOT_BITS;
        if (slot >= SLOTS) {
            return micros(
                    rules.getOffset(LocalDateTime.ofEpochSecond(Math.floorDiv(local, SECOND), 0, ZoneOffset.UTC)));
        }
        int period = periods[(int) slot];
        while (local >= localEnds[period]) {
            period++;
        }
        return offsets[period];
    }

    static long micros(ZoneOffset offset) {
        return offset.getTotalSeconds() * SECOND;
    }
}
