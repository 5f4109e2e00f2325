package dev.vonk.formats.cache;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.IntegerFilter;
import dev.vonk.plan.table.Pruner;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Rows of a file whose columns can be read one by one, such as a Parquet row group. It belongs to one thread.
public interface ColumnSource extends AutoCloseable {
    /// The rows `start..end`.
    record Range(long start, long end) {}

    StructType schema();

    long rows();

    /// The index in the file of row 0.
    long firstRow();

    /// What the cache knows a field by. Equal keys must stand for equal values: a key holds the identity of the
    /// file, and every type and option that has a say in what is read from it.
    Object key(int field);

    /// About how many bytes a field's rows take when they are not compressed.
    long bytes(int field);

    /// The rows that `pruner` leaves, in order. The file need not be read to learn about the fields that are
    /// `cached`.
    List<Range> ranges(Pruner pruner, IntPredicate cached);

    /// The rows `first + rows` of a field, of which there is at least one. Each call asks for later rows than the
    /// last, unless that failed. All dictionary vectors that a field ever gives have equal dictionaries.
    Vector read(int field, long first, Selection rows, Scratch scratch);

    /// As [dev.vonk.plan.table.SplitReader#select], for the rows `first + rows`.
    default @Nullable Selection select(int field, long first, IntegerFilter filter, Selection rows, Scratch scratch) {
        return null;
    }

    /// Fails if what has been read may be a mixture of two versions of the file.
    void checkUnchanged();

    @Override
    void close();
}
