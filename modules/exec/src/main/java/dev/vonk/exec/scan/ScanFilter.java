package dev.vonk.exec.scan;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.join.KeyBitmap;
import dev.vonk.exec.join.RuntimeFilter;
import dev.vonk.exec.key.WholeDictionary;
import dev.vonk.exec.sort.CutOff;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.eval.IntegerFilters;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.PhysicalPlan.FilterLink;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.table.IntegerFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One step by which a scan narrows its rows.
sealed interface ScanFilter {
    /// The positions that it reads.
    int[] columns();

    Selection select(Batch batch, Scratch scratch);

    /// The same filter in a form that readers know, if it has one.
    @Nullable
    IntegerFilter onIntegers();

    /// Whether it may run in any order with others of its kind: it can neither fail nor tell which rows it was
    /// spared.
    boolean isMovable();

    boolean isVolatile();

    /// A condition of the query.
    record Written(Expression condition, Evaluator evaluator, int[] columns, boolean isMovable, boolean isVolatile)
            implements ScanFilter {
        @Override
        public @Nullable IntegerFilter onIntegers() {
            return IntegerFilters.of(condition);
        }

        static Written of(Expression condition, int partition) {
            boolean isVolatile = Expressions.isVolatile(condition);
            int[] columns = Expressions.inputs(condition).stream().toArray();
            return new Written(
                    condition,
                    Evaluator.of(condition, partition),
                    columns,
                    !isVolatile && !Expressions.canFail(condition),
                    isVolatile);
        }

        @Override
        public Selection select(Batch batch, Scratch scratch) {
            return evaluator.select(batch, Selection.all(batch.size()), scratch);
        }
    }

    /// A filter that only saves a join work, and may be skipped.
    record FromJoin(RuntimeFilter filter, int position, WholeDictionary verdicts) implements ScanFilter {
        @Override
        public @Nullable IntegerFilter onIntegers() {
            KeyBitmap keys = filter.exact();
            if (keys == null) {
                return null;
            }
            boolean isRange = keys.isFull() && Optimization.FULL_KEY_RANGES.applies();
            return new IntegerFilter(keys.min(), keys.min() + keys.span() - 1, isRange ? null : keys.bits());
        }

        FromJoin(RuntimeFilter filter, int position) {
            this(filter, position, new WholeDictionary((keys, scratch) -> {
                Selection kept = filter.select(keys.column(0), scratch);
                int[] passes = scratch.ints(keys.size());
                Arrays.fill(passes, 0, keys.size(), 0);
                for (int i = 0; i < kept.count(); i++) {
                    passes[kept.rows()[i]] = 1;
                }
                return passes;
            }));
        }

        @Override
        public int[] columns() {
            return new int[] {position};
        }

        @Override
        public Selection select(Batch batch, Scratch scratch) {
            int size = batch.size();
            int[] passes = verdicts.answersFor(batch.column(position));
            if (passes == null) {
                return filter.select(batch.column(position), scratch);
            }
            int[] ids = ((DictionaryVector) batch.column(position)).ids();
            return Selection.ofFlags(Gather.ints(passes, ids, size, scratch), size);
        }

        @Override
        public boolean isMovable() {
            return true;
        }

        @Override
        public boolean isVolatile() {
            return false;
        }
    }

    /// Turns away what a top-K has no room for, and may be skipped.
    record FromTopK(CutOff cutOff, int position) implements ScanFilter {
        @Override
        public int[] columns() {
            return new int[] {position};
        }

        @Override
        public Selection select(Batch batch, Scratch scratch) {
            return cutOff.select(batch.column(position), scratch);
        }

        @Override
        public @Nullable IntegerFilter onIntegers() {
            return null;
        }

        /// It costs too much on strings to go before other filters.
        @Override
        public boolean isMovable() {
            return !cutOff.isOnStrings();
        }

        @Override
        public boolean isVolatile() {
            return false;
        }
    }

    /// The movable steps, then the rest in the order written. Conditions on the same columns make one step, so
    /// that a range is looked up in a dictionary once.
    static List<ScanFilter> allOf(Scan scan, Map<Integer, RuntimeFilter> runtimeFilters, int partition) {
        Map<BitSet, List<Expression>> movable = new LinkedHashMap<>();
        List<Expression> fixed = new ArrayList<>();
        boolean afterVolatile = false;
        for (Expression condition : scan.filters()) {
            afterVolatile |= Expressions.isVolatile(condition);
            if (afterVolatile || Expressions.canFail(condition)) {
                fixed.add(condition);
            } else {
                movable.computeIfAbsent(Expressions.inputs(condition), _ -> new ArrayList<>())
                        .add(condition);
            }
        }
        List<ScanFilter> filters = new ArrayList<>();
        movable.values().forEach(terms -> filters.add(Written.of(Expressions.and(terms), partition)));
        for (FilterLink link : scan.runtimeFilters()) {
            RuntimeFilter filter = runtimeFilters.get(link.filter());
            if (filter != null && link.key() == null) {
                filters.add(new FromJoin(filter, link.position()));
            }
        }
        fixed.forEach(condition -> filters.add(Written.of(condition, partition)));
        return filters;
    }
}
