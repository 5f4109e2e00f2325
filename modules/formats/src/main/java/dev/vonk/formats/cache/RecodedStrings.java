package dev.vonk.formats.cache;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesBuilder;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.Interner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Some zones of strings, with a dictionary that the file did not have for them. Writers give one up early, while a
/// query that meets one runs its functions and hashes its keys once for each entry.
record RecodedStrings(BytesVector dictionary, List<Zone> zones) {
    /// So many zones get one dictionary. It may have an entry for every second row, so an id takes two bytes.
    static final int ZONES = 16;

    /// Nobody counts the memory that the work takes.
    private static final long MOST_BYTES = 32 << 20;

    /// Null if the zones have dictionaries already, or too many of their values differ.
    static @Nullable RecodedStrings of(List<Zone> zones, Scratch scratch) {
        int rows =
                zones.stream().mapToInt(zone -> (int) zone.statistics().rows()).sum();
        if (rows < Zone.ROWS
                || zones.stream().noneMatch(Zone.Plain.class::isInstance)
                || zones.stream().mapToLong(Zone::bytes).sum() > MOST_BYTES) {
            return null;
        }
        Interner interner = new Interner();
        List<int[]> ids = new ArrayList<>();
        long seen = 0;
        for (Zone zone : zones) {
            ids.add(intern(zone, interner, scratch));
            seen += zone.statistics().rows();
            // Even values that are drawn evenly from as many as there are rows repeat twice as often as this.
            if (interner.size() >= rows / 2 || seen - interner.size() < seen * seen / (4L * rows)) {
                return null;
            }
        }
        boolean nullable = zones.stream().anyMatch(zone -> zone.statistics().nulls() > 0);
        int nullId = interner.size();
        BytesBuilder entries = new BytesBuilder(nullId + 1);
        entries.reserveBytes(interner.stringBytes());
        if (nullId > 0) {
            entries.append(interner.values());
        }
        if (nullable) {
            entries.appendValue(null);
        }
        BytesVector dictionary = entries.build();
        List<Zone> recoded = new ArrayList<>();
        for (int[] own : ids) {
            Arrays.setAll(own, row -> own[row] < 0 ? nullId : own[row]);
            recoded.add(new Zone.Encoded(
                    dictionary,
                    Codes.of(own, own.length, nullId),
                    nullId * Codes.STRIPE / rows,
                    zones.get(recoded.size()).statistics()));
        }
        return new RecodedStrings(dictionary, recoded);
    }

    /// The id of each row, or -1 for a null.
    private static int[] intern(Zone zone, Interner interner, Scratch scratch) {
        int[] ids = new int[(int) zone.statistics().rows()];
        for (int first = 0; first < ids.length; first += Codes.STRIPE) {
            long mark = scratch.mark();
            Selection stripe = Selection.all(Math.min(Codes.STRIPE, ids.length - first));
            BytesVector strings =
                    (BytesVector) zone.read(first, stripe, scratch).flatten(scratch);
            for (int i = 0; i < stripe.count(); i++) {
                ids[first + i] = strings.isNull(i)
                        ? -1
                        : interner.idOf(strings.data(), strings.starts()[i], strings.lengths()[i]);
            }
            scratch.release(mark);
        }
        return ids;
    }

    long bytes() {
        return dictionary.bytes() + zones.stream().mapToLong(Zone::bytes).sum();
    }
}
