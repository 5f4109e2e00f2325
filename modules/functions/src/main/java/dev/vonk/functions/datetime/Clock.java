package dev.vonk.functions.datetime;

import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Zone;
/// The clock on which a call's first argument is read, so that one method serves both kinds of timestamp.

record Clock(Zone zone) {
    static Clock of(Site site) {
        return new Clock(Zone.of(site, site.type(0)));
    }

    long timeOfDay(long timestamp) {
        return Math.floorMod(zone.toLocal(timestamp), Calendar.DAY);
    }
}
