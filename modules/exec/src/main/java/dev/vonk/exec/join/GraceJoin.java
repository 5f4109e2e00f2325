package dev.vonk.exec.join;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.join.BuildSide.Use;
import dev.vonk.exec.join.SpilledBuild.Piece;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.sort.SortOperator;
import dev.vonk.exec.spill.HashPartitions;
import dev.vonk.exec.spill.SpillFile;
import dev.vonk.exec.spill.SpilledRows;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.JoinKey;
import java.util.ArrayList;
import java.util.List;

/// The probe side of a join with a [SpilledBuild]. Its rows go to disk in the same partitions, and in the end each
/// partition passes the tables of its counterpart. Where order matters, rows are numbered on the way in and sorted by
/// their numbers on the way out.
final class GraceJoin extends Transform {
    private final HashJoin plan;
    private final SpilledBuild build;
    private final Use use;
    private final List<Integer> keys;
    private final List<DataType> keyTypes;
    private final SpillFile file;
    private final HashPartitions partitions;
    private long rows;

    GraceJoin(HashJoin plan, SpilledBuild build, Use use, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        this.build = build;
        this.use = use;
        keys = plan.keys().stream().map(JoinKey::probe).toList();
        keyTypes = Keys.pick(plan.probe().types(), keys);
        MemoryPool memory = context.newPool();
        file = context.newSpillFile(memory);
        partitions = new HashPartitions(
                file, withNumber(plan.probe().types()), build.partitions().size(), 0, context.batchSize(), memory);
    }

    private boolean numbersRows() {
        return use == Use.SHARED_IN_ORDER;
    }

    private List<DataType> withNumber(List<DataType> types) {
        List<DataType> all = new ArrayList<>(types);
        if (numbersRows()) {
            all.add(SimpleType.LONG);
        }
        return all;
    }

    @Override
    public void push(Batch probe) {
        List<Vector> columns = new ArrayList<>(probe.columns());
        if (numbersRows()) {
            long[] numbers = scratch.longs(probe.size());
            for (int i = 0; i < probe.size(); i++) {
                numbers[i] = rows++;
            }
            columns.add(new LongVector(numbers, null, probe.size()));
        }
        partitions.append(
                new Batch(columns, probe.size()), Keys.normalize(keyTypes, Keys.pick(columns, keys), scratch), scratch);
    }

    @Override
    protected void drain() {
        Operator target = numbersRows() ? orderRestorer() : downstream();
        List<SpilledRows> probes = partitions.flush();
        for (int i = 0; i < probes.size(); i++) {
            if (probes.get(i).size() > 0 || (use == Use.ALONE && plan.emitsBuildRowsLast())) {
                join(probes.get(i), build.partitions().get(i), target);
            }
        }
        file.close();
        target.finish();
    }

    private Operator orderRestorer() {
        int width = plan.types().size();
        Operator unnumbered =
                Operator.of(batch -> emit(new Batch(batch.columns().subList(0, width), batch.size())), this::wantsMore);
        return new SortOperator(
                withNumber(plan.types()),
                List.of(new Ordering(width, true, true)),
                Long.MAX_VALUE,
                0,
                context,
                unnumbered);
    }

    private void join(SpilledRows probe, List<Piece> pieces, Operator target) {
        Passes passes = new Passes(build.hasNullKey(), numbersRows());
        for (int i = 0; i < pieces.size() && target.wantsMore(); i++) {
            JoinTable table = pieces.get(i).table();
            JoinOperator operator = JoinOperator.of(plan, table, false, passes, context, target);
            for (SpilledRows.Page page : probe.pages()) {
                if (operator.wantsMore()) {
                    context.checkCancelled();
                    long mark = scratch.mark();
                    passes.moveTo(page.firstRow(), i == pieces.size() - 1);
                    operator.push(probe.read(page));
                    scratch.release(mark);
                }
            }
            if (use == Use.ALONE && plan.emitsBuildRowsLast()) {
                operator.emitBuildRows(0, table.size());
            }
        }
    }
}
