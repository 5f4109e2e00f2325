package dev.vonk.formats.cache;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.metric.HitRate;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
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
        Zone zone = Zones.encode(
                source.schema().fields().get(field).type(), values, found -> cache.share(use, found), scratch);
        scratch.release(mark);
        filling = cache.add(use, index, zone);
        return zone;
    }
}
