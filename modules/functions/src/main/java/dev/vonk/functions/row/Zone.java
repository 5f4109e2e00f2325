package dev.vonk.functions.row;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.kernel.Site;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
/// The session's time zone, as a parameter of a function. It remembers the period between two changes of offset that
/// it last met, as neighbouring rows are mostly in the same one. All times are in microseconds.

public final class Zone {
    private static final long SECOND = 1_000_000;
    /// No offset changes by more than this many seconds.
    private static final long LARGEST_CHANGE = 36 * 3600;

    private final ZoneId id;
    private final ZoneRules rules;
    private long firstSecond;
    private long endSecond;
    private long offset;

    public Zone(ZoneId id) {
        this.id = id;
        this.rules = id.getRules();
    }

    public static Zone of(Site site) {
        return new Zone(site.mode().timeZone());
    }

    /// The clock of a call's timestamps: the session's, or for a TIMESTAMP_NTZ one that changes nothing.
    public static Zone of(Site site, DataType timestamps) {
        return timestamps == SimpleType.TIMESTAMP_NTZ ? new Zone(ZoneOffset.UTC) : of(site);
    }

    /// A zone as Spark reads its name: offsets may have one-digit hours and minutes.
    public static ZoneId parse(String name) {
        String padded = name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
        return ZoneId.of(padded, ZoneId.SHORT_IDS);
    }

    public ZoneId id() {
        return id;
    }

    /// What the clock shows at an instant.
    public long toLocal(long instant) {
        long second = Math.floorDiv(instant, SECOND);
        if (second < firstSecond || second >= endSecond) {
            enterPeriodOf(second);
        }
        return instant + offset;
    }

    /// When the clock shows `local`: the earlier time if it does so twice, and a time after the gap if it never
    /// does.
    public long toInstant(long local) {
        long second = Math.floorDiv(local - offset, SECOND);
        if (second - LARGEST_CHANGE >= firstSecond && second + LARGEST_CHANGE < endSecond) {
            return local - offset;
        }
        LocalDateTime clock = LocalDateTime.ofEpochSecond(Math.floorDiv(local, SECOND), 0, ZoneOffset.UTC);
        second = clock.atZone(id).toEpochSecond();
        enterPeriodOf(second);
        return second * SECOND + Math.floorMod(local, SECOND);
    }

    /// As [#toInstant], but a time that the clock shows twice keeps the offset of the instant that it was worked
    /// out from.
    public long toInstantLike(long local, long origin) {
        long sameOffset = local - (toLocal(origin) - origin);
        return toLocal(sameOffset) == local ? sameOffset : toInstant(local);
    }

    private void enterPeriodOf(long second) {
        Instant instant = Instant.ofEpochSecond(second);
        ZoneOffsetTransition before = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition after = rules.nextTransition(instant);
        firstSecond = before == null ? Long.MIN_VALUE : before.toEpochSecond();
        endSecond = after == null ? Long.MAX_VALUE : after.toEpochSecond();
        offset = rules.getOffset(instant).getTotalSeconds() * SECOND;
    }
}
