package dev.vonk.functions.row;

import dev.vonk.data.ZoneNames;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.kernel.Site;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/// A time zone. As a parameter of a function, it is the session's. All times are in microseconds.
public final class Zone {
    public static final Zone UTC = new Zone(ZoneOffset.UTC);

    private final ZoneId id;
    /// Null if the offset never changes.
    private final @Nullable Offsets changing;

    private final long fixed;

    public Zone(ZoneId id) {
        this.id = id;
        ZoneOffset only = id.normalized() instanceof ZoneOffset offset ? offset : null;
        changing = only == null ? Offsets.of(id) : null;
        fixed = only == null ? 0 : Offsets.micros(only);
    }

    public static Zone of(Site site) {
        return new Zone(site.mode().timeZone());
    }

    /// The clock of a call's timestamps: the session's, or for a TIMESTAMP_NTZ one that changes nothing.
    public static Zone of(Site site, DataType timestamps) {
        return timestamps == SimpleType.TIMESTAMP_NTZ ? UTC : of(site);
    }

    /// The zone that a function's argument or an option names.
    public static Zone named(String name) {
        try {
            return new Zone(ZoneNames.parse(name));
        } catch (DateTimeException e) {
            throw new VonkException(
                    VonkException.Kind.DATE_TIME,
                    "INVALID_TIMEZONE",
                    "'" + name + "' is not a time zone. Name a region, as in 'Europe/Paris', or an offset of up to 18"
                            + " hours, as in '-08:00'.",
                    e);
        }
    }

    public ZoneId id() {
        return id;
    }

    /// What the clock shows at an instant.
    public long toLocal(long instant) {
        return instant + (changing == null ? fixed : changing.atInstant(instant));
    }

    /// When the clock shows `local`: the earlier time if it does so twice, and a time after the gap if it never
    /// does.
    public long toInstant(long local) {
        return local - (changing == null ? fixed : changing.onClock(local));
    }

    /// As [#toInstant], but a time that the clock shows twice keeps the offset of the instant that it was worked
    /// out from.
    public long toInstantLike(long local, long origin) {
        long sameOffset = local - (toLocal(origin) - origin);
        return toLocal(sameOffset) == local ? sameOffset : toInstant(local);
    }
}
