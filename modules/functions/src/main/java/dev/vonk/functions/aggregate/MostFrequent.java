package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.function.OrderStatistic;
import java.util.List;

/// `mode`, from a count for each distinct value.
final class MostFrequent extends ValueAccumulator implements OrderStatistic {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("mode"),
            "The most frequent value. Of several, the least, or the first in the order of WITHIN GROUP.",
            "SELECT mode(x) FROM VALUES (4), (NULL), (1), (4) AS t(x)",
            "4",
            MostFrequent::bind,
            MostFrequent::new));

    private final DataType type;
    private final int direction;
    private final DistinctValues distinct;
    private final Counts counts = new Counts();

    private MostFrequent(AggregateCall call) {
        type = call.type();
        direction = (Boolean) call.parameter(0) ? 1 : -1;
        distinct = new DistinctValues(type);
    }

    private static AggregateCall bind(Binding use) {
        SortKey key;
        if (use.arguments().isEmpty()) {
            key = use.onlyKey();
        } else if (!use.order().isEmpty()) {
            throw use.withinGroup("WRONG_NUM_ORDERINGS", "takes an argument or WITHIN GROUP, and not both");
        } else {
            use.expectArguments(1, 2);
            // The flag asks for the least of tied values, which we always give.
            if (use.arguments().size() == 2 && !Constants.isFoldable(use.as(1, SimpleType.BOOLEAN))) {
                throw VonkException.analysis("NON_FOLDABLE_ARGUMENT", "The flag of `mode` must be a constant.");
            } else if (use.arguments().size() == 2) {
                var _ = use.required(1, SimpleType.BOOLEAN);
            }
            key = new SortKey(use.arguments().getFirst(), true, true);
        }
        Expression value = key.value();
        return use.call(
                List.of(value), List.of(new Literal(SimpleType.BOOLEAN, key.ascending())), value.type(), true, false);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(new ArrayType(type, false), new ArrayType(SimpleType.LONG, false));
    }

    @Override
    public void grow(int count) {
        distinct.kept().grow(count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        int[] numbers = distinct.numbersOf(groups, values, scratch);
        counts.grow(distinct.size());
        counts.addRows(numbers, values.size(), scratch);
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        GroupedValues.Elements values = GroupedValues.Elements.of(groups, rows, state.getFirst(), scratch);
        FlatVector more = GroupedValues.Elements.of(groups, rows, state.getLast(), scratch)
                .values();
        int[] numbers = distinct.numbersOf(values.groups(), values.values(), scratch);
        counts.grow(distinct.size());
        counts.addCounts(numbers, more.size(), Groups.longs(more, scratch));
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        GroupedValues.Places places = distinct.kept().places(from, count, scratch);
        return List.of(places.lists(distinct.kept().stored(), scratch), places.lists(counts.all(), scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        GroupedValues.Places places = distinct.kept().places(from, count, scratch);
        FlatVector stored = distinct.kept().stored();
        Ordering ordering = Ordering.of(type);
        int[] winners = Vectors.zeros(count, scratch);
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            long most = 0;
            for (int at = places.starts()[i], end = at + places.lengths()[i]; at < end; at++) {
                int position = places.positions()[at];
                long times = counts.get(position);
                if (times > most
                        || (times == most && direction * ordering.compare(stored, position, stored, winners[i]) < 0)) {
                    most = times;
                    winners[i] = position;
                }
            }
            if (most == 0) {
                nulls = Groups.withNull(nulls, i, count, scratch);
            }
        }
        return stored.size() == 0
                ? ConstantVector.of(type, null, count)
                : stored.take(winners, count, scratch).withNulls(nulls);
    }

    /// Equal values are neighbours. The best so far and the one being counted are carried over to each next batch.
    @Override
    public Vector resultOfSorted(Iterable<Batch> sorted, Scratch scratch) {
        Ordering ordering = Ordering.of(type);
        Vector carried = ConstantVector.of(type, null, 2);
        long most = 0;
        long times = 0;
        for (Batch batch : sorted) {
            VectorBuilder all = VectorBuilder.of(type, 2 + batch.size());
            all.append(carried);
            all.append(batch.column(0));
            FlatVector values = all.build();
            long[] weights = Groups.longs(batch.column(1), scratch);
            int best = 0;
            int current = 1;
            for (int row = 2; row < values.size(); row++) {
                if (times == 0 || ordering.compare(values, row, values, current) != 0) {
                    current = row;
                    times = 0;
                }
                times += weights[row - 2];
                if (times > most || (times == most && direction < 0)) {
                    most = times;
                    best = current;
                }
            }
            carried = values.take(new int[] {best, current}, 2, new Scratch());
        }
        return carried.take(new int[] {0}, 1, scratch);
    }

    @Override
    public void clear() {
        distinct.clear();
        counts.clear();
    }

    @Override
    public long bytes() {
        return distinct.bytes() + counts.bytes();
    }
}
