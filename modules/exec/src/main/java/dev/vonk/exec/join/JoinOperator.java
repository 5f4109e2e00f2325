package dev.vonk.exec.join;

import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Picker;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.DictionaryMemo;
import dev.vonk.exec.key.KeyLookup;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.key.WholeDictionary;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The probe side of a hash join. This class finds candidate rows and tests pairs; its subclasses decide what to emit.
abstract sealed class JoinOperator extends Transform permits PairingJoin, ExistenceJoin {
    final HashJoin plan;
    final JoinTable table;
    /// Present if the table is one piece of the build side.
    final @Nullable Passes passes;

    private final boolean ownsTable;
    private final List<DataType> probeTypes;
    private final int buildWidth;
    private final RangeIndex.@Nullable Search search;
    /// The one row of a scalar subquery, whose values are constants for all probe rows.
    private final @Nullable List<FlatVector> scalars;
    private final List<Integer> keyPositions;
    private final KeyLookup slots;
    private final @Nullable PairExpression residual;

    /// Rows of a probe batch, each beside a row of the table. The probe rows never descend.
    record Pairs(int[] probeRows, int[] buildRows, int count) {}

    JoinOperator(
            HashJoin plan,
            JoinTable table,
            boolean ownsTable,
            @Nullable Passes passes,
            TaskContext context,
            Operator next) {
        super(context, next);
        this.plan = plan;
        this.table = table;
        this.ownsTable = ownsTable;
        this.passes = passes;
        probeTypes = plan.probe().types();
        buildWidth = plan.build().types().size();
        RangeIndex ranges = table.ranges();
        search = ranges == null ? null : ranges.newSearch();
        scalars = plan.isScalarSubquery() && table.size() == 1 ? table.firstRow() : null;
        keyPositions = plan.keys().stream().map(JoinKey::probe).toList();
        List<DataType> keyTypes = Keys.pick(probeTypes, keyPositions);
        KeyLookup lookup =
                (keys, work) -> table.index().find(Keys.normalize(keyTypes, keys.columns(), work), keys.size(), work);
        slots = table.index() instanceof KeyIndex.Ranked ? new WholeDictionary(lookup) : new DictionaryMemo(lookup);
        residual = plan.residual() == null ? null : new PairExpression(plan.residual(), context.partition());
    }

    /// Unless the operator `ownsTable`, other tasks probe it too, and [#emitBuildRows] waits for a task of its
    /// own.
    static JoinOperator of(
            HashJoin plan,
            JoinTable table,
            boolean ownsTable,
            @Nullable Passes passes,
            TaskContext context,
            Operator next) {
        return plan.kind().outputsRight() || plan.buildsLeft()
                ? new PairingJoin(plan, table, ownsTable, passes, context, next)
                : new ExistenceJoin(plan, table, ownsTable, passes, context, next);
    }

    @Override
    public final void push(Batch probe) {
        probe(probe, slots.of(new Batch(Keys.pick(probe.columns(), keyPositions), probe.size()), scratch));
    }

    /// `slots` holds the slot of each probe row's key.
    abstract void probe(Batch probe, int[] slots);

    @Override
    public final boolean wantsMore() {
        return (table.size() > 0 || plan.keepsUnmatchedProbeRows()) && super.wantsMore();
    }

    @Override
    protected final void drain() {
        if (ownsTable && plan.emitsBuildRowsLast()) {
            emitBuildRows(0, table.size());
        }
    }

    /// For each probe row that was `found`, where its candidates start and end among the slots' rows.
    record Candidates(int[] starts, int[] ends) {}

    final Candidates candidates(Batch probe, Selection found, int[] slots) {
        SlotRows slotRows = table.slotRows();
        int[] starts = scratch.ints(probe.size());
        int[] ends = scratch.ints(probe.size());
        // A loop of its own lets the cache misses of many rows overlap.
        for (int i = 0; i < found.count(); i++) {
            int row = found.rows()[i];
            starts[row] = slotRows.start(slots[row]);
            ends[row] = slotRows.end(slots[row]);
        }
        if (search != null) {
            search.narrow(probe, starts, ends, scratch);
        }
        return new Candidates(starts, ends);
    }

    /// Emits what the join owes for the build rows `first..end`, once every probe row has been seen.
    final void emitBuildRows(int first, int end) {
        boolean[] matched = table.matched();
        Batch nulls = new Batch(
                probeTypes.stream()
                        .<Vector>map(type -> ConstantVector.of(type, null, 1))
                        .toList(),
                1);
        emitAll(end - first, context.batchSize(), (from, length) -> {
            int[] rows = scratch.ints(length);
            long[] marks = scratch.longs(length);
            int count = 0;
            for (int row = first + from; row < first + from + length; row++) {
                rows[count] = row;
                marks[count] = matched[row] ? 1 : 0;
                count += plan.kind() == JoinKind.MARK || matched[row] == (plan.kind() == JoinKind.SEMI) ? 1 : 0;
            }
            return output(nulls, new Pairs(rows, rows, count), false, new LongVector(marks, null, count));
        });
    }

    final boolean hasResidual() {
        return residual != null;
    }

    /// The pairs that meet the residual condition.
    final Pairs accepted(Batch probe, Pairs pairs) {
        if (residual == null || pairs.count == 0) {
            return pairs;
        }
        Selection kept =
                residual.evaluator.select(inputOf(residual, probe, pairs), Selection.all(pairs.count), scratch);
        return new Pairs(
                Gather.ints(pairs.probeRows, kept.rows(), kept.count(), scratch),
                Gather.ints(pairs.buildRows, kept.rows(), kept.count(), scratch),
                kept.count());
    }

    /// The pairs as a batch of probe and build columns. Those that `expression` does not read are left without
    /// rows.
    final Batch inputOf(PairExpression expression, Batch probe, Pairs pairs) {
        List<Vector> columns = new ArrayList<>();
        Picker picker = new Picker(pairs.probeRows, pairs.count, scratch);
        for (int position = 0; position < probeTypes.size() + buildWidth; position++) {
            columns.add(
                    expression.reads.get(position) ? column(position, probe, pairs, picker) : PairExpression.UNREAD);
        }
        return new Batch(columns, pairs.count);
    }

    /// With `wholeProbe`, the pairs' probe rows are all of the batch's, once each, and its vectors pass on as they
    /// are.
    final Batch output(Batch probe, Pairs pairs, boolean wholeProbe, @Nullable Vector mark) {
        List<Vector> columns = new ArrayList<>(plan.outputs().size());
        Picker picker = wholeProbe ? null : new Picker(pairs.probeRows, pairs.count, scratch);
        for (int position : plan.outputs()) {
            boolean isMark = mark != null && position == probeTypes.size() + buildWidth;
            columns.add(isMark ? mark : column(position, probe, pairs, picker));
        }
        if (passes != null && passes.numbered) {
            columns.add(probe.columns().getLast().take(pairs.probeRows, pairs.count, scratch));
        }
        return new Batch(columns, pairs.count);
    }

    private Vector column(int position, Batch probe, Pairs pairs, @Nullable Picker picker) {
        if (position >= probeTypes.size()) {
            int own = position - probeTypes.size();
            return scalars == null
                    ? table.column(own, pairs.buildRows, pairs.count)
                    : new ConstantVector(scalars.get(own), pairs.count);
        }
        return picker == null ? probe.column(position) : picker.of(probe.column(position));
    }

    /// An expression over the columns of both sides.
    static final class PairExpression {
        private static final Vector UNREAD = new LongVector(new long[0], null, 0);

        final Evaluator evaluator;
        private final BitSet reads;

        PairExpression(Expression expression, int partition) {
            evaluator = Evaluator.of(expression, partition);
            reads = Expressions.inputs(expression);
        }
    }
}
