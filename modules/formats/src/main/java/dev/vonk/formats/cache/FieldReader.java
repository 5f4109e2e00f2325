package dev.vonk.formats.cache;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.HitRate;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One reader's way through the cached zones of a field. Zones that are missing, and were read before, are decoded
/// whole on the way, and offered to the cache.
final class FieldReader {
    /// Larger values cost little more to read than to copy, and a whole zone of them may not fit in memory.
    private static final int LARGEST_MEAN_VALUE = 2 << 10;

    private final ColumnSource source;
    private final int field;
    private final ColumnCache cache;
    private final ColumnCache.Use use;
    private boolean filling = true;
    private boolean weighed;
    private int currentIndex = -1;
    private @Nullable Zone current;

    FieldReader(ColumnSource source, int field, ColumnCache cache, int scan) {
        this.source = source;
        this.field = field;
        this.cache = cache;
        use = cache.use(source.key(field), Math.toIntExact(Math.ceilDiv(source.rows(), Zone.ROWS)), scan);
    }

    CachedColumn column() {
        return use.column();
    }

    /// The zone that holds `row`, or null if it is to be read from the file.
    @Nullable
    Zone zone(long row, Scratch scratch) {
        int index = (int) (row / Zone.ROWS);
        if (index != currentIndex) {
            CachedColumn column = use.column();
            currentIndex = index;
            current = column.zones[index];
            cache.budget.noteRead(current != null);
            HitRate.COLUMN_CACHE.note(current != null);
            if (current == null) {
                current = column.wasRead[index] && filling && (use.repeats() || cache.budget.spend())
                        ? fill(index, scratch)
                        : null;
                column.wasRead[index] = true;
            }
        }
        return current;
    }

    private @Nullable Zone fill(int index, Scratch scratch) {
        filling = cache.hasRoom(use) && (weighed || source.bytes(field) / source.rows() <= LARGEST_MEAN_VALUE);
        weighed = true;
        if (!filling) {
            return null;
        }
        long first = (long) index * Zone.ROWS;
        long mark = scratch.mark();
        Vector values;
        try {
            values =
                    source.read(field, first, Selection.all((int) Math.min(Zone.ROWS, source.rows() - first)), scratch);
        } catch (VonkException _) {
            // The fault may lie in a row that the query does not want. If it does not, reading that row says so.
            filling = false;
            return null;
        }
        DataType type = source.schema().fields().get(field).type();
        Zone zone = Zones.encode(type, values, this::share, scratch);
        scratch.release(mark);
        filling = filling && cache.add(use, index, zone);
        if (filling && type.layout() == Layout.BYTES) {
            recode(index - index % RecodedStrings.ZONES, scratch);
        }
        return zone;
    }

    /// A zone is not kept without its dictionaries.
    private FlatVector share(String path, FlatVector found) {
        FlatVector shared = cache.share(use, path, found);
        filling &= shared != null;
        return Objects.requireNonNullElse(shared, found);
    }

    /// Tries a dictionary for the zones from `first` on, once the last of them has come.
    private void recode(int first, Scratch scratch) {
        CachedColumn column = use.column();
        int end = Math.min(column.zones.length, first + RecodedStrings.ZONES);
        if (column.has(first, end)) {
            List<Zone> zones = IntStream.range(first, end)
                    .mapToObj(index -> Objects.requireNonNull(column.zones[index]))
                    .toList();
            RecodedStrings recoded = RecodedStrings.of(zones, scratch);
            if (recoded != null) {
                cache.replace(use, first, zones, recoded);
            }
        }
    }
}
