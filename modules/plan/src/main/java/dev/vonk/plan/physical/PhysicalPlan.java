package dev.vonk.plan.physical;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.table.TableWrite;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How a query runs. Columns are positions, and every node is plain data, so a stage can be sent to an executor and
/// two subplans that do the same work are equal.
public sealed interface PhysicalPlan {
    List<DataType> types();

    /// A node with one input, whose columns it passes on unless it says otherwise.
    sealed interface Unary extends PhysicalPlan {
        PhysicalPlan input();

        @Override
        default List<DataType> types() {
            return input().types();
        }
    }

    /// Reads `fields` of the query's table number `table`. Filters and `outputs` refer to positions among those
    /// fields.
    record Scan(
            int table,
            List<Integer> fields,
            List<DataType> fieldTypes,
            List<Expression> filters,
            List<FilterLink> runtimeFilters,
            List<Integer> outputs)
            implements PhysicalPlan {
        @Override
        public List<DataType> types() {
            return outputs.stream().map(fieldTypes::get).toList();
        }
    }

    /// One end of a runtime filter: the key of the join that makes it, or the column of a scan that applies it.
    ///
    /// @param key where the join's key is computed from a partition column: how, with that column as input 0
    record FilterLink(int filter, int position, @Nullable Expression key) {
        public FilterLink(int filter, int position) {
            this(filter, position, null);
        }
    }

    record Filter(PhysicalPlan input, Expression condition) implements Unary {}

    record Project(PhysicalPlan input, List<Expression> expressions) implements Unary {
        @Override
        public List<DataType> types() {
            return expressions.stream().map(Expression::type).toList();
        }
    }

    /// Makes a row from each input row for each of `projections`. Unless `ordered`, a row's copies need not be
    /// neighbours.
    record Expand(PhysicalPlan input, List<List<Expression>> projections, boolean ordered) implements Unary {
        @Override
        public List<DataType> types() {
            return projections.getFirst().stream().map(Expression::type).toList();
        }
    }

    /// Outputs the keys, then each call's state (PARTIAL) or result. The input of a FINAL step is a PARTIAL one's
    /// output.
    record Aggregate(PhysicalPlan input, Step step, List<Integer> keys, List<AggregateCall> calls, List<DataType> types)
            implements Unary {}

    enum Step {
        /// Rows to states. A key may come out many times.
        PARTIAL,
        /// States to fewer states. A key may still come out many times.
        COMBINE,
        /// States to results.
        FINAL,
        /// Rows to results.
        COMPLETE;

        public boolean readsStates() {
            return this == COMBINE || this == FINAL;
        }

        public boolean writesStates() {
            return this == PARTIAL || this == COMBINE;
        }
    }

    /// Looks each probe row up in a table of the build rows. With no keys, every pair is a candidate.
    ///
    /// @param build an exchange. Unless `strategy` broadcasts it, `probe` is one too.
    /// @param residual what a pair must meet besides equal keys, over the probe columns and then the build columns
    /// @param outputs positions among the probe columns, then the build columns, then the mark
    record HashJoin(
            JoinStrategy strategy,
            JoinKind kind,
            boolean buildsLeft,
            PhysicalPlan probe,
            PhysicalPlan build,
            List<JoinKey> keys,
            @Nullable Expression residual,
            @Nullable NullAware nullAware,
            List<FilterLink> runtimeFilters,
            List<Integer> outputs,
            List<DataType> types)
            implements PhysicalPlan {
        public boolean isScalarSubquery() {
            return kind == JoinKind.SINGLE && keys.isEmpty() && residual == null;
        }

        /// Whether a probe row with no match still affects the output.
        public boolean keepsUnmatchedProbeRows() {
            return keepsUnmatched(kind, !buildsLeft);
        }

        /// Whether some output can only be made once every probe row has been seen.
        public boolean emitsBuildRowsLast() {
            return keepsUnmatched(kind, buildsLeft) || (buildsLeft && kind == JoinKind.SEMI);
        }

        public static boolean keepsUnmatched(JoinKind kind, boolean ofLeftSide) {
            return ofLeftSide ? kind.padsRight() || kind == JoinKind.ANTI || kind == JoinKind.MARK : kind.padsLeft();
        }
    }

    record JoinKey(int probe, int build, boolean nullSafe) {}

    /// The comparison of an IN subquery, whose null results count: see [dev.vonk.plan.logical.LogicalPlan.Join].
    sealed interface NullAware {
        /// It is the join's one key, and there is no residual.
        record OnKey() implements NullAware {}

        /// It is evaluated for each pair that meets the keys and the residual.
        record OnPairs(Expression comparison) implements NullAware {}
    }

    /// Sorts each partition, stably, and keeps its first `limit` rows.
    ///
    /// @param partial whether only the first `limit` rows of all partitions together are wanted
    record Sort(PhysicalPlan input, List<Ordering> keys, long limit, boolean partial) implements Unary {
        public Sort(PhysicalPlan input, List<Ordering> keys, long limit) {
            this(input, keys, limit, false);
        }
    }

    /// Sorts each task's rows by `partitionBy` and `orderBy`, and adds a column for each call.
    record Window(PhysicalPlan input, List<Integer> partitionBy, List<Ordering> orderBy, List<WindowCall> calls)
            implements Unary {
        @Override
        public List<DataType> types() {
            return Stream.concat(input.types().stream(), calls.stream().map(WindowCall::type))
                    .toList();
        }
    }

    /// Drops some or all of the rows whose rank in their group is beyond `limit`, and may change the order of
    /// those that do not tie.
    record WindowGroupLimit(
            PhysicalPlan input, List<Integer> partitionBy, List<Ordering> orderBy, WindowCall.Rank kind, int limit)
            implements Unary {}

    /// Applies to each partition.
    record Limit(PhysicalPlan input, long offset, long count) implements Unary {}

    /// As the logical node of this name, where only the input's columns at `kept` are passed on.
    record Generate(
            PhysicalPlan input,
            List<Integer> kept,
            Expression rows,
            boolean numbered,
            boolean outer,
            List<DataType> types)
            implements Unary {}

    /// As the logical node of this name, where only the input's columns at `kept` are passed on.
    ///
    /// @param groupBy the keys by which the input is sorted, if the calls see groups
    record Python(
            PhysicalPlan input,
            List<Integer> kept,
            List<PythonCall> calls,
            @Nullable List<Integer> groupBy,
            PythonSettings settings,
            List<DataType> types)
            implements Unary {
        public Python with(PhysicalPlan newInput) {
            return new Python(newInput, kept, calls, groupBy, settings, types);
        }
    }

    /// As the logical node of this name.
    ///
    /// @param key the position by which the input is sorted, if the code sees groups
    record UserRows(
            PhysicalPlan input,
            BatchCode.Rows code,
            List<Expression> rows,
            @Nullable Integer key) implements Unary {
        @Override
        public List<DataType> types() {
            return ((StructType) code.type()).types();
        }
    }

    /// Keeps one row in `step`.
    record Sample(PhysicalPlan input, int step) implements Unary {}

    /// The partitions of each input in turn.
    record Union(List<PhysicalPlan> inputs) implements PhysicalPlan {
        @Override
        public List<DataType> types() {
            return inputs.getFirst().types();
        }
    }

    /// Gives neighbouring partitions to one task, so that there are at most `partitions`.
    record Coalesce(PhysicalPlan input, int partitions) implements Unary {}

    /// The end of a stage. Unless `ordered`, nothing above depends on the order or the partitions of the rows
    /// below.
    record Exchange(PhysicalPlan input, Partitioning partitioning, boolean ordered) implements Unary {}

    /// What the scheduler puts in the place of an exchange once its stage has run.
    record ShuffleRead(int shuffle, Partitioning partitioning, List<DataType> types) implements PhysicalPlan {}

    /// One partition with no rows: what the scheduler puts in the place of a join that turns out to have none.
    record Empty(List<DataType> types) implements PhysicalPlan {}

    record Write(PhysicalPlan input, TableWrite.Target target) implements Unary {
        /// The writers' reports.
        @Override
        public List<DataType> types() {
            return List.of(SimpleType.BINARY);
        }
    }
}
