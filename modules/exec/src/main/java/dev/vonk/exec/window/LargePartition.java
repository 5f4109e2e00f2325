package dev.vonk.exec.window;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.spill.SpillFile;
import dev.vonk.exec.spill.SpilledRows;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.expression.WindowCall.Aggregated;
import dev.vonk.plan.expression.WindowCall.Bound;
import dev.vonk.plan.expression.WindowCall.Frame;
import dev.vonk.plan.expression.WindowCall.Pick;
import dev.vonk.plan.expression.WindowCall.Ranking;
import dev.vonk.plan.function.Accumulator;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan.Window;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One partition that is too large for memory. Its rows go to disk in order, and beside them each column that a
/// function reads from other rows than the current one. They then come back a page at a time, while the ends of each
/// frame move forward through those columns.
final class LargePartition {
    private final Window plan;
    private final TaskContext context;
    private final Scratch scratch;
    private final SpillFile file;
    private final SpilledRows rows;
    /// Each is given every batch before `rows` is.
    private final List<Consumer<Batch>> recorders = new ArrayList<>();
    private final List<Supplier<Function>> functions;
    private @Nullable RowNumbers peerStarts;

    /// Gives a result for each row of the pages, which come in order. `first` is the number of the page's first
    /// row.
    private interface Function {
        Vector of(Batch page, int first);
    }

    /// The same for one end of the frames, as [Partitions#positions] does.
    private interface Edge {
        int[] of(Batch page, int first);
    }

    LargePartition(Window plan, TaskContext context, MemoryPool memory) {
        this.plan = plan;
        this.context = context;
        scratch = context.scratch();
        file = context.newSpillFile(memory);
        rows = new SpilledRows(file, plan.input().types(), context.batchSize());
        functions = plan.calls().stream().map(this::function).toList();
    }

    void append(Batch batch) {
        if (rows.size() + batch.size() > Integer.MAX_VALUE) {
            throw VonkException.unsupported("more than 2 billion rows in one partition of a window");
        }
        long mark = scratch.mark();
        recorders.forEach(recorder -> recorder.accept(batch));
        rows.append(batch);
        scratch.release(mark);
    }

    void emit(Operator target) {
        rows.flush();
        List<Function> started = functions.stream().map(Supplier::get).toList();
        for (Iterator<SpilledRows.Page> pages = rows.pages().iterator(); pages.hasNext() && target.wantsMore(); ) {
            context.checkCancelled();
            SpilledRows.Page next = pages.next();
            long mark = scratch.mark();
            Batch page = rows.read(next);
            List<Vector> columns = new ArrayList<>(page.columns());
            started.forEach(function -> columns.add(function.of(page, (int) next.firstRow())));
            target.push(new Batch(columns, page.size()));
            scratch.release(mark);
        }
        file.close();
    }

    private int size() {
        return (int) rows.size();
    }

    /// Sets up the recording of what `call` needs. The supplier is for when all rows are there.
    private Supplier<Function> function(WindowCall call) {
        return switch (call) {
            case Ranking ranking -> ranking(ranking);
            case Pick pick -> pick(pick);
            case Aggregated(var aggregate, Frame frame) -> aggregate(aggregate, frame);
        };
    }

    private Supplier<Function> ranking(Ranking call) {
        RowNumbers starts = peerStarts();
        return () -> {
            RowNumbers.Cursor peers = starts.cursor();
            return (page, first) -> {
                long[] results = scratch.longs(page.size());
                for (int i = 0; i < page.size(); i++) {
                    int runs = peers.passBelow(first + i + 1);
                    results[i] = Rankings.of(call, first + i, size(), runs - 1, peers.previous(), peers.next());
                }
                return new LongVector(results, null, page.size());
            };
        };
    }

    private Supplier<Function> pick(Pick call) {
        Evaluator value = Evaluator.of(call.value(), 0);
        Evaluator otherwise = Evaluator.of(call.otherwise(), 0);
        // A plain column is read from the rows themselves, which is cheaper than writing it again.
        int own = !call.skipsNulls() && call.value() instanceof Expression.Input input ? input.position() : -1;
        SpilledRows values = own >= 0 ? rows : rows.sibling(List.of(call.type()));
        RowNumbers candidates = new RowNumbers(rows);
        if (own < 0) {
            recorders.add(batch -> {
                FlatVector column = value.evaluate(batch, Selection.all(batch.size()), scratch)
                        .flatten(scratch);
                Selection kept = Selection.notNull(call.skipsNulls() ? column.nulls() : null, batch.size(), scratch);
                values.append(new Batch(List.of(column), batch.size()), kept.rows(), 0, kept.count());
                if (call.skipsNulls()) {
                    candidates.add(kept, scratch);
                }
            });
        }
        Supplier<Edge> lower = edge(call.frame().lower(), 0);
        Supplier<Edge> upper = edge(call.frame().upper(), 1);
        return () -> {
            Edge starts = call.skipsNulls() ? among(candidates.cursor(), lower.get()) : lower.get();
            Edge ends = call.skipsNulls() ? among(candidates.cursor(), upper.get()) : upper.get();
            PagedRows source = new PagedRows(values);
            return (page, first) -> picked(
                    call,
                    (found, count) -> source.take(found, count, scratch).column(Math.max(0, own)),
                    starts.of(page, first),
                    ends.of(page, first),
                    page,
                    otherwise);
        };
    }

    /// Turns positions among all rows into positions among the candidates.
    private static Edge among(RowNumbers.Cursor candidates, Edge edge) {
        return (page, first) -> {
            int[] positions = edge.of(page, first);
            for (int i = 0; i < page.size(); i++) {
                positions[i] = candidates.passBelow(positions[i]);
            }
            return positions;
        };
    }

    private Vector picked(
            Pick call,
            BiFunction<int[], Integer, Vector> values,
            int[] starts,
            int[] ends,
            Batch page,
            Evaluator otherwise) {
        int size = page.size();
        int[] found = scratch.ints(size);
        int[] lacking = scratch.ints(size);
        int[] resultOfRow = scratch.ints(size);
        int foundCount = 0;
        for (int row = 0; row < size; row++) {
            int at = Picks.position(call, starts[row], ends[row]);
            if (at >= 0) {
                found[foundCount++] = at;
            } else {
                lacking[row - foundCount] = row;
            }
            // The defaults come first, and how many there are is known only in the end.
            resultOfRow[row] = at >= 0 ? -foundCount : row - foundCount;
        }
        if (foundCount == size) {
            return values.apply(found, size);
        }
        VectorBuilder both = VectorBuilder.of(call.type(), size);
        both.append(otherwise.evaluate(page, new Selection(lacking, size - foundCount), scratch));
        if (foundCount > 0) {
            both.append(values.apply(found, foundCount));
        }
        for (int row = 0; row < size; row++) {
            resultOfRow[row] = resultOfRow[row] < 0 ? size - foundCount - 1 - resultOfRow[row] : resultOfRow[row];
        }
        return both.build().take(resultOfRow, size, scratch);
    }

    private Supplier<Function> aggregate(AggregateCall call, Frame frame) {
        SpilledRows arguments = recorded(call.arguments());
        Supplier<Edge> lower = edge(frame.lower(), 0);
        Supplier<Edge> upper = edge(frame.upper(), 1);
        return () -> {
            Edge ends = upper.get();
            if (frame.lower() instanceof Bound.Unbounded) {
                return growing(call, new PagedRows(arguments), ends);
            }
            Edge starts = lower.get();
            SlidingFrames frames = new SlidingFrames(call, new PagedRows(arguments), context);
            return (page, first) -> frames.aggregate(starts.of(page, first), ends.of(page, first), page.size());
        };
    }

    /// Adds every row once and in order, as [GrowingFrames] does.
    private Function growing(AggregateCall call, PagedRows arguments, Edge upper) {
        Accumulator accumulator = Aggregates.accumulator(call);
        accumulator.grow(1);
        RangeFeeder feeder = new RangeFeeder(arguments, accumulator::add, context);
        int[] fedUpTo = {0};
        return (page, first) -> {
            int[] ends = upper.of(page, first);
            int[] resultOfRow = scratch.ints(page.size());
            VectorBuilder results = VectorBuilder.of(call.type(), 1);
            for (int row = 0; row < page.size(); row++) {
                if (row == 0 || ends[row] != ends[row - 1]) {
                    feeder.feed(fedUpTo, new int[] {ends[row]}, 1);
                    fedUpTo[0] = ends[row];
                    long mark = scratch.mark();
                    results.append(accumulator.result(0, 1, scratch));
                    scratch.release(mark);
                }
                resultOfRow[row] = results.size() - 1;
            }
            return results.build().take(resultOfRow, page.size(), scratch);
        };
    }

    /// `shift` is 0 for the first row of each frame, and 1 for the row after its last.
    private Supplier<Edge> edge(Bound bound, int shift) {
        return switch (bound) {
            case Bound.Unbounded _ -> () -> byRow(_ -> shift * size());
            case Bound.Rows(long offset) -> () -> byRow(row -> Math.clamp(row + offset + shift, 0, size()));
            case Bound.Peers _ -> {
                RowNumbers starts = peerStarts();
                yield () -> {
                    RowNumbers.Cursor peers = starts.cursor();
                    return byRow(row -> {
                        peers.passBelow(row + 1);
                        return shift == 0 ? peers.previous() : peers.next();
                    });
                };
            }
            case Bound.Value value -> {
                SpilledRows keys = recorded(List.of(value.key()));
                yield () -> new ValueEdge(value, shift, keys.flush().iterator());
            }
        };
    }

    private Edge byRow(IntUnaryOperator position) {
        return (page, first) -> {
            int[] positions = scratch.ints(page.size());
            for (int i = 0; i < page.size(); i++) {
                positions[i] = position.applyAsInt(first + i);
            }
            return positions;
        };
    }

    private final class ValueEdge implements Edge {
        private final KeyOrder order;
        private final Evaluator limit;
        private final int shift;
        private final Iterator<Batch> keyPages;
        private List<FlatVector> keys = List.of();
        /// The rows that `keys` are of, and the row that the edge has reached.
        private int keysStart;

        private int keysEnd;
        private int at;

        ValueEdge(Bound.Value bound, int shift, Iterator<Batch> keyPages) {
            this.shift = shift;
            this.keyPages = keyPages;
            order = Partitions.orderOf(bound, plan.orderBy());
            limit = Evaluator.of(bound.limit(), 0);
        }

        @Override
        public int[] of(Batch page, int first) {
            List<FlatVector> limits =
                    order.normalize(List.of(limit.evaluate(page, Selection.all(page.size()), scratch)), scratch);
            int[] positions = scratch.ints(page.size());
            for (int row = 0; row < page.size(); row++) {
                while (hasKey() && order.compare(keys, at - keysStart, limits, row, 0) < shift) {
                    at++;
                }
                positions[row] = at;
            }
            return positions;
        }

        private boolean hasKey() {
            if (at == keysEnd && keyPages.hasNext()) {
                Batch next = keyPages.next();
                keys = order.normalize(next.columns(), new Scratch());
                keysStart = keysEnd;
                keysEnd += next.size();
            }
            return at < keysEnd;
        }
    }

    private SpilledRows recorded(List<Expression> expressions) {
        SpilledRows columns =
                rows.sibling(expressions.stream().map(Expression::type).toList());
        Evaluator.Projection projection = Evaluator.ofAll(expressions, 0);
        recorders.add(batch -> columns.append(projection.evaluate(batch, scratch)));
        return columns;
    }

    private RowNumbers peerStarts() {
        if (peerStarts == null) {
            RowNumbers starts = new RowNumbers(rows);
            Changes changes = new Changes(
                    plan.orderBy().stream().map(Ordering::position).toList(),
                    plan.input().types());
            recorders.add(batch -> starts.add(changes.in(batch, scratch), scratch));
            peerStarts = starts;
        }
        return peerStarts;
    }
}
