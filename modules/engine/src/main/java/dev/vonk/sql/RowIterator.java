package dev.vonk.sql;

import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Result;
import java.lang.ref.Cleaner;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/// The rows of a running query. Closing it stops the query, and so does dropping it, once the collector notices.
public final class RowIterator<T> implements Iterator<T>, AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Result result;
    private final Encoder<T> encoder;
    private final List<DataType> types;
    private final Cleaner.Cleanable stop;
    private Batch batch = new Batch(List.of(), 0);
    private int next;

    RowIterator(Result result, Encoder<T> encoder) {
        this.result = result;
        this.encoder = encoder;
        types = result.schema().types();
        stop = CLEANER.register(this, result::close);
    }

    @Override
    public boolean hasNext() {
        if (next == batch.size()) {
            Batch following = result.next();
            if (following == null) {
                close();
                return false;
            }
            batch = following;
            next = 0;
        }
        return true;
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return encoder.decode(batch.row(types, next++));
    }

    @Override
    public void close() {
        stop.clean();
    }
}
