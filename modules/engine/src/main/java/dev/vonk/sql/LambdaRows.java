package dev.vonk.sql;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.function.BatchCode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The lambda of a typed operation that makes rows, with its encoders.
final class LambdaRows<K, T, R> implements BatchCode.Rows, Serializable {
    private static final long serialVersionUID = 1;

    private final Body<K, T, R> body;
    private final boolean rowByRow;
    private final @Nullable Encoder<K> keys;
    private final Encoder<T> values;
    private final Encoder<R> results;

    interface Body<K, T, R> extends Serializable {
        /// The key is null where there are no groups.
        Iterator<R> call(K key, Iterator<T> rows) throws Exception;
    }

    LambdaRows(Body<K, T, R> body, boolean rowByRow, @Nullable Encoder<K> keys, Encoder<T> values, Encoder<R> results) {
        this.body = body;
        this.rowByRow = rowByRow;
        this.keys = keys;
        this.values = values;
        this.results = results;
    }

    @Override
    public String name() {
        return "lambda";
    }

    @Override
    public DataType type() {
        return results.schema();
    }

    @Override
    public boolean rowByRow() {
        return rowByRow;
    }

    /// The input has the encoder's columns already.
    @Override
    public Bound bind(List<DataType> given) {
        return new Bound(this, given, false, false, true);
    }

    @Override
    public Instance open() {
        return new Run();
    }

    private final class Run implements Instance {
        private final List<List<?>> made = new ArrayList<>();

        @Override
        public @Nullable Object[] decode(int argument, Vector structs, Scratch scratch) {
            Encoder<?> encoder = argument == 0 ? values : Objects.requireNonNull(keys);
            DataType type = encoder.schema();
            Object[] objects = new Object[structs.size()];
            for (int row = 0; row < objects.length; row++) {
                objects[row] = encoder.decode((List<?>) Objects.requireNonNull(Values.get(type, structs, row)));
            }
            return objects;
        }

        @Override
        @SuppressWarnings({"unchecked", "NullAway"}) // The objects are those that decode made.
        public Iterator<?> call(@Nullable Object key, List<Iterator<@Nullable Object>> inputs) throws Exception {
            return body.call((K) key, (Iterator<T>) inputs.getFirst());
        }

        @Override
        @SuppressWarnings({"unchecked", "NullAway"}) // The result is one that call gave.
        public void write(@Nullable Object result) {
            made.add(results.encode((R) result));
        }

        @Override
        public Batch written() {
            StructVector rows = (StructVector) Values.toVector(results.schema(), made);
            made.clear();
            return new Batch(rows.fields(), rows.size());
        }

        @Override
        public ClassLoader loader() {
            return Thread.currentThread().getContextClassLoader();
        }
    }
}
