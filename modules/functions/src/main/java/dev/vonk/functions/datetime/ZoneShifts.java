package dev.vonk.functions.datetime;

import dev.vonk.data.ZoneNames;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Zone;
import dev.vonk.plan.expression.Expression;
import java.util.List;

/// Moving timestamps between the clocks of named zones.
final class ZoneShifts {
    private final LastRead<Zone> zones;

    ZoneShifts(Site site) {
        zones = new LastRead<>(site, 1, Zone::named);
    }

    @Scalar(
            names = {"from_utc_timestamp", "to_utc_timestamp"},
            types = "timestamp, string")
    static Expression bind(Binding call) {
        return checked(call, SimpleType.TIMESTAMP);
    }

    @Scalar(
            names = "from_utc_timestamp",
            types = "timestamp|timestamp_ntz, string -> timestamp|timestamp_ntz",
            fails = Fails.IN_ANY_MODE,
            about = "Takes a timestamp as a time in UTC, and gives what the clocks of a zone show then.",
            example = "from_utc_timestamp('2024-01-15 12:00', 'Asia/Tokyo') => 2024-01-15 21:00:00")
    static long fromUtc(ZoneShifts shifts, long timestamp, Text zone) {
        return shifts.zones.of(zone).toLocal(timestamp);
    }

    @Scalar(
            names = "to_utc_timestamp",
            types = "timestamp|timestamp_ntz, string -> timestamp|timestamp_ntz",
            fails = Fails.IN_ANY_MODE,
            about = "Takes a timestamp as a time in a zone, and gives what a clock in UTC shows then.",
            example = "to_utc_timestamp('2024-01-15 21:00', 'Asia/Tokyo') => 2024-01-15 12:00:00")
    static long toUtc(ZoneShifts shifts, long timestamp, Text zone) {
        return shifts.zones.of(zone).toInstant(timestamp);
    }

    @Scalar(
            names = "convert_timezone",
            types = {"string, timestamp_ntz", "string, string, timestamp_ntz"},
            about =
                    "What the clocks of the second zone show when those of the first, or else the session's, show a time.",
            example = "convert_timezone('Europe/Paris', 'Asia/Tokyo', '2024-01-15 12:00') => 2024-01-15 20:00:00")
    static Expression convert(Binding call) {
        Expression source = call.count() == 3
                ? call.argument(0)
                : Constants.string(call.mode().timeZone().getId());
        List<Expression> there =
                List.of(instant(call, call.arguments().getLast(), source), call.argument(call.count() - 2));
        return checked(new Binding("from_utc_timestamp", there, call.mode()), SimpleType.TIMESTAMP_NTZ);
    }

    record Validity(LastRead<Boolean> names) {
        static Validity of(Site site) {
            return new Validity(new LastRead<>(site, 0, ZoneNames::isValid));
        }
    }

    @Scalar(names = "zone_or_null", types = "string -> string", nulls = Scalar.Nulls.STRICT_AND_MORE, internal = true)
    static Text zoneOrNull(Row row, Validity validity, Text name) {
        return validity.names().of(name) ? name : name.narrow(0, row.returnNull());
    }

    /// The TIMESTAMP at which the clocks of `zone` show `local`.
    static Expression instant(Binding call, Expression local, Expression zone) {
        return checked(new Binding("to_utc_timestamp", List.of(local, zone), call.mode()), SimpleType.TIMESTAMP);
    }

    private static Expression checked(Binding call, SimpleType type) {
        return Arguments.checkingConstant(call, 1, type, Zone::named);
    }
}
