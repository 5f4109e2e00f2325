package dev.vonk.workers.python;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.window.Changes;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.physical.PhysicalPlan.Python;
import dev.vonk.workers.arrow.ArrowWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Streams the arguments of its calls to a worker, and goes on with the next rows while Python computes. Columns that
/// are only passed on stay here, and wait for their rows' results.
final class PythonOperator extends Transform {
    private static final long MOST_BATCH_BYTES = 16 << 20;
    /// So many batches are on their way when the worker keeps up. More wait only for a function that reads ahead.
    private static final int USUALLY_WAITING = 8;

    private final Python plan;
    private final int stage;
    private final boolean addsColumns;
    private final Evaluator.Projection arguments;
    private final @Nullable Changes groups;
    private final ArrowWriter writer;
    private final MemoryPool memory;
    private BatchBuilder unsent;
    private BatchBuilder unsentKept;
    private final Deque<Batch> waiting = new ArrayDeque<>();
    /// How many rows of the first waiting batch have had their results.
    private int answered;
    private @Nullable Conversation conversation;

    PythonOperator(Python plan, int stage, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        this.stage = stage;
        addsColumns = plan.calls().getFirst().addsColumn();
        List<Expression> values = plan.calls().stream()
                .flatMap(call -> call.arguments().stream())
                .filter(argument -> PythonCall.source(argument) < 0)
                .toList();
        arguments = Evaluator.ofAll(values, context.partition());
        List<DataType> types =
                new ArrayList<>(values.stream().map(Expression::type).toList());
        groups = plan.groupBy() == null
                ? null
                : new Changes(plan.groupBy(), plan.input().types());
        if (groups != null) {
            types.add(SimpleType.BOOLEAN);
        }
        writer = Conversation.writer(types);
        unsent = new BatchBuilder(types, 0);
        unsentKept = new BatchBuilder(Keys.pick(plan.input().types(), plan.kept()), 0);
        memory = context.newPool();
        context.onClose(this::release);
    }

    @Override
    public void push(Batch batch) {
        List<Vector> columns =
                new ArrayList<>(arguments.evaluate(batch, scratch).columns());
        if (groups != null) {
            columns.add(marks(groups.in(batch, scratch), batch.size()));
        }
        Batch sent = new Batch(columns, batch.size());
        Batch kept = new Batch(Keys.pick(batch.columns(), plan.kept()), batch.size());
        int most = plan.settings().batchRows();
        for (int from = 0; from < batch.size() && wantsMore(); ) {
            int count = Math.min(batch.size() - from, most - unsent.size());
            unsent.append(sent.slice(from, count, scratch));
            unsentKept.append(kept.slice(from, count, scratch));
            from += count;
            if (unsent.size() == most || (unsent.size() > 1 && unsentBytes() > MOST_BATCH_BYTES)) {
                flush();
            }
        }
    }

    private long unsentBytes() {
        return unsent.bytes() + unsentKept.bytes();
    }

    /// True in the first row of each group.
    private Vector marks(Selection starts, int rows) {
        long[] marks = scratch.longs(rows);
        Arrays.fill(marks, 0, rows, 0);
        for (int i = 0; i < starts.count(); i++) {
            marks[starts.rows()[i]] = 1;
        }
        return new LongVector(marks, null, rows);
    }

    private void flush() {
        Frame frame = Frame.data(writer, List.of(unsent.build()));
        if (addsColumns) {
            Batch kept = unsentKept.build();
            if (waiting.size() < USUALLY_WAITING) {
                memory.overdraw(kept.bytes());
            } else {
                memory.reserve(kept.bytes());
            }
            waiting.add(kept);
        }
        if (unsentBytes() > MOST_BATCH_BYTES) {
            unsent = new BatchBuilder(unsent.types(), 0);
        } else {
            unsent.clear();
        }
        unsentKept = new BatchBuilder(unsentKept.types(), 0);
        conversation().send(frame);
    }

    @Override
    protected void drain() {
        if (unsent.size() > 0 && wantsMore()) {
            flush();
        }
        // A function over a partition runs even if that is empty.
        if (conversation != null || (!addsColumns && groups == null && wantsMore())) {
            conversation().finish();
            if (wantsMore() && !waiting.isEmpty()) {
                throw new IllegalStateException("a Python worker left rows without a result");
            }
        }
        release();
    }

    private Conversation conversation() {
        if (conversation == null) {
            conversation = new Conversation(
                    plan.calls(),
                    addsColumns
                            ? Conversation.numbered(plan.types()
                                    .subList(plan.kept().size(), plan.types().size()))
                            : (StructType) plan.calls().getFirst().function().type(),
                    plan.settings(),
                    Map.of(
                            "stage",
                            String.valueOf(stage),
                            "partition",
                            String.valueOf(context.partition()),
                            "grouped",
                            String.valueOf(groups != null)),
                    new Results());
        }
        return conversation;
    }

    private void release() {
        if (conversation != null) {
            conversation.close();
            conversation = null;
        }
    }

    private final class Results implements Conversation.Listener {
        @Override
        public void accept(Batch results) {
            for (int from = 0; from < results.size() && wantsMore(); ) {
                long mark = scratch.mark();
                int count = Math.min(context.batchSize(), results.size() - from);
                List<Vector> columns = new ArrayList<>();
                if (addsColumns) {
                    Batch kept = waiting.getFirst();
                    count = Math.min(count, kept.size() - answered);
                    columns.addAll(kept.slice(answered, count, scratch).columns());
                    answered += count;
                    if (answered == kept.size()) {
                        memory.release(waiting.removeFirst().bytes());
                        answered = 0;
                    }
                }
                columns.addAll(results.slice(from, count, scratch).columns());
                emit(new Batch(columns, count));
                scratch.release(mark);
                from += count;
            }
        }

        @Override
        public boolean wantsMore() {
            return PythonOperator.this.wantsMore();
        }

        @Override
        public void checkCancelled() {
            context.checkCancelled();
        }
    }
}
